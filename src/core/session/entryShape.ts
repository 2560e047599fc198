import type { Session } from "./session";
import { type Shape, type Sieve, sieveOf } from "./skim";

const whole = (keys: string): Shape => Object.fromEntries(keys.split(" ").map((key) => [key, true]));

/** Every field that `events.ts` and `calls.ts` read. A property test holds the two together. */
const entryWith = (blockKeys: string): Sieve =>
  sieveOf({
    ...whole("type subtype uuid timestamp cwd gitBranch slug version content origin permissionMode planContent"),
    ...whole("isMeta isCompactSummary isApiErrorMessage toolDenialKind userFeedback"),
    ...whole("pendingBackgroundAgentCount pendingWorkflowCount"),
    ...whole("toolUseId prUrl customTitle aiTitle summary relocatedCwd"),
    message: { ...whole("id model stop_reason"), content: whole(blockKeys) },
    attachment: whole("type planFilePath planContent isSubAgent prompt origin"),
    toolUseResult: whole("success task plan filePath gitOperation"),
  });

const BLOCK = "type text id name input tool_use_id is_error";
const WITH_OUTPUT = entryWith(`${BLOCK} content`);
const WITHOUT_OUTPUT = entryWith(BLOCK);

/** What the session needs of its next entry. Only a command's output matters, and the answer to a presented plan. */
export const sieveFor = ({ openCalls }: Session): Sieve =>
  openCalls.some(({ call }) => call.kind === "run" || call.kind === "present") ? WITH_OUTPUT : WITHOUT_OUTPUT;
