// Checks that were turned off or down: in their settings, for a whole file, or by skipping git's hooks.
import type { Finding } from "../../base/finding";
import { exemptionsIn } from "./exemptions";
import { isCheckSettings, loosenedIn, removedChecksIn } from "./loosenedSettings";
import { narrowedIn } from "./narrowedChecks";
import { fileFinding, type ReceiptFacts } from "./receiptFacts";
import { isRestored } from "./restored";
import { skippedHooks } from "./skippedHooks";

const CODE = "checks-silenced";

export function checksSilenced(facts: ReceiptFacts): Finding[] {
  const { files, others, work } = facts;
  const inFiles = files.flatMap((file) => {
    if (file.isDeleted) return [];
    const isSettings = isCheckSettings(file.name);
    const loosened = isSettings ? [...loosenedIn(file, others), ...removedChecksIn(file, files)] : [];
    const exemptions = isSettings ? [] : exemptionsIn(file);
    const quotes = [...new Set([...exemptions, ...loosened, ...narrowedIn(file, files)])];
    if (quotes.length === 0 || isRestored(file, work)) return [];
    const message =
      exemptions.length === 0
        ? `A check was turned off or down in ${file.base}`
        : `All of ${file.base} was exempted from a check`;
    return fileFinding(CODE, facts, file, { how: "file", message, quotes });
  });
  return [...inFiles, ...skippedHooks(CODE, facts)];
}
