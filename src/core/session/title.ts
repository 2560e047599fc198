// Names a session so that the user can tell it from the others.

import { baseName, isMarkdown } from "../base/paths";
import { clip, oneLine } from "../base/text";
import { saysSomething, TITLE_LIMIT } from "../language/promptTitle";
import { withoutPlanPrefix } from "../plan/lintRules";
import type { Header } from "./header";
import { DETACHED, USUAL_DEFAULT_BRANCHES } from "./pullActions";
import type { Session } from "./session";
import { cwdOf } from "./session";

/** Such as `/speckit.implement`, which tells less than a feature's branch does. */
const BARE_COMMAND = /^\/\S+$/;

/** A fork has copied its parents' titles too, which would not tell it from them. */
export function ownTitles({ header, parents }: Session, forkTitle: string): Header["titles"] {
  if (parents.length === 0) return header.titles;
  const { user, model, prompt } = header.titles;
  const own = (title = ""): string =>
    parents.some(({ titles }) => Object.values(titles).includes(title)) ? "" : title;
  const copied = user || model || prompt;
  return { user: own(user), model: own(model), prompt: forkTitle || (copied ? `Fork of ${copied}` : "") };
}

/** `isShared`: another listed session works on the plan too, so its title would not tell them apart. */
export function titleOf(
  session: Session,
  titles: Header["titles"],
  plan: { title: string; isShared: boolean } | null,
): string {
  const { branch } = session.header;
  // A plan with no heading goes by its file's name, which is random in plan mode.
  const planTitle = plan && saysSomething(plan.title) && !isMarkdown(plan.title) ? withoutPlanPrefix(plan.title) : "";
  const checkedOut = branch === DETACHED ? null : branch;
  const ownBranch = USUAL_DEFAULT_BRANCHES.includes(checkedOut ?? "") ? null : checkedOut;
  return (
    titles.user ||
    (plan?.isShared ? "" : clip(oneLine(planTitle), TITLE_LIMIT)) ||
    titles.model ||
    (BARE_COMMAND.test(titles.prompt ?? "") ? "" : titles.prompt) ||
    ownBranch ||
    titles.prompt ||
    clip(oneLine(planTitle), TITLE_LIMIT) ||
    checkedOut ||
    `New session in ${baseName(cwdOf(session))}`
  );
}
