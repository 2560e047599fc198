// Every field that `events.ts` and `calls.ts` read. A property test holds the two sides together.
import { isMarkdown } from "../paths";
import { isIgnored } from "./events";
import { mayDeal } from "./pullNotes";
import type { OpenCall, Session } from "./session";
import { type Condition, type Shape, type Sieve, sieveOf } from "./skim";

const whole = (keys: string, condition: true | Condition = true): Shape =>
  Object.fromEntries(keys.split(" ").map((key) => [key, condition]));

const isHeard: Condition = ({ type }) => !isIgnored(type);
const mayBePlan: Condition = ({ file_path }) => typeof file_path !== "string" || isMarkdown(file_path);

const INPUT: Shape = {
  ...whole("file_path notebook_path replace_all command description url path query skill"),
  ...whole("questions plan planFilePath subject taskId status todos summary items clear"),
  ...whole("content old_string new_string edits", mayBePlan),
};

const entryWith = (block: Shape, more: Shape = {}): Sieve =>
  sieveOf({
    ...whole("type subtype origin permissionMode planContent isMeta isCompactSummary isApiErrorMessage"),
    ...whole("uuid timestamp cwd gitBranch slug version content", isHeard),
    ...whole("toolDenialKind userFeedback pendingBackgroundAgentCount pendingWorkflowCount"),
    ...whole("toolUseId prUrl customTitle aiTitle summary relocatedCwd"),
    message: {
      ...whole("id model stop_reason"),
      content: { ...whole("type text id name tool_use_id is_error"), input: INPUT, ...block },
    },
    attachment: whole("type planFilePath planContent isSubAgent prompt origin"),
    toolUseResult: whole("success task plan filePath gitOperation"),
    ...more,
  });

const WITH_OUTPUT = entryWith(whole("content"));
const WITHOUT_OUTPUT = entryWith({});

/** With what tells a record from an object inside one. */
export const ANY_RECORD = entryWith(whole("content"), whole("sessionId parentUuid"));

/** What the session needs of its next entry. Of all output, only a plan's verdict and some commands' matters. */
export function sieveFor({ openCalls, logsWork }: Session): Sieve {
  // An edit of Markdown may start the log of work, for the results that share its entry.
  const needsOutput = ({ call }: OpenCall): boolean =>
    call.kind === "run"
      ? logsWork || mayDeal(call.command)
      : call.kind === "present" || ("path" in call && isMarkdown(call.path ?? ""));
  return openCalls.some(needsOutput) ? WITH_OUTPUT : WITHOUT_OUTPUT;
}
