import { groupsOf } from "../../base/groups";
import type { Outline } from "../outline";
import { kindWithin } from "../sections";
import { stepRows } from "../tables";
import type { FoundStep } from "./reader";

/** The first table of several steps and their statuses. */
export function tableRows({ prose }: Outline): FoundStep[] {
  const rows = stepRows(prose).filter(
    ({ section, label, title }) => kindWithin(section) !== "checks" && (label || title),
  );
  const [steps = []] = groupsOf(rows, ({ table }) => table).filter((group) => group.length > 1);
  return steps.map(({ line, label, title, status }) => ({ line, endLine: line, label, title, status }));
}
