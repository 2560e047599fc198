import { join } from "node:path";

/** What the model can know from the conversation so far. */
export interface Conversation {
  planPath(): string;
}

export type Content = { type: "text"; text: string } | { type: "tool_use"; name: string; input: object };
export type Block = (conversation: Conversation) => Content;

/** A point in a script at which the next reply is kept back until the test releases it. */
export class Hold {
  release: () => void = () => {};
  readonly released = new Promise<void>((resolve) => {
    this.release = resolve;
  });
}

/** The model's replies to one prompt, in order. An inner list is one reply of several blocks. */
export type Script = (Block | Block[] | Hold)[];

export const say =
  (text: string): Block =>
  () => ({ type: "text", text });

export const call =
  (name: string, input: object = {}): Block =>
  () => ({ type: "tool_use", name, input });

const callOnPlan =
  (name: string, input: object): Block =>
  ({ planPath }) => ({ type: "tool_use", name, input: { file_path: planPath(), ...input } });

export const writePlan = (content: string): Block => callOnPlan("Write", { content });

export const editPlan = (from: string, to: string): Block => callOnPlan("Edit", { old_string: from, new_string: to });

export const presentPlan = (): Block => call("ExitPlanMode");

/** The agent's work on a step, where only the file's name matters. */
export const createFile = (folder: string, name: string): Block =>
  call("Write", { file_path: join(folder, name), content: "export {};\n" });

export const bash = (description: string, command: string): Block => call("Bash", { description, command });

/** `options` maps each label to its description. */
export function ask(header: string, question: string, options: Record<string, string>): Block {
  const choices = Object.entries(options).map(([label, description]) => ({ label, description }));
  return call("AskUserQuestion", { questions: [{ header, question, multiSelect: false, options: choices }] });
}
