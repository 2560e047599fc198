// What the companion and a window say to each other. The companion posts JSON, and the window answers it.
import * as v from "valibot";
import { type Answer, type Delivery, type DialogRequest, TEXT_LIMIT } from "./held";

/** The first Claude Code on which the channel is tested. */
export const OLDEST_FOR_ANSWERS = "2.1.296";

/** The sockets lie in Waypoint's folder. A window announces itself by its socket alone. */
export const SOCKETS_FOLDER = "sockets";
export const SOCKET_NAME = /^[\da-f]{8}$/;

/** The path changes with the messages, so that two releases that would misread each other do not talk. */
export const PROTOCOL_PATH = "/v2";

export const MESSAGE_BYTES = 2_000_000;
/** A UTF-16 unit takes three bytes at most. */
export const MESSAGE_LENGTH = Math.floor(MESSAGE_BYTES / 3);

const Id = v.pipe(v.string(), v.regex(/^[\w.:-]{1,200}$/));
const Text = v.pipe(v.string(), v.maxLength(TEXT_LIMIT));
const Index = v.pipe(v.number(), v.integer(), v.minValue(0));

export const Questions = v.pipe(
  v.array(
    v.object({
      question: v.string(),
      header: v.optional(v.string(), ""),
      multiSelect: v.optional(v.boolean(), false),
      options: v.array(v.object({ label: v.string(), description: v.optional(v.string(), "") })),
    }),
  ),
  v.minLength(1),
);

const RequestSchema: v.GenericSchema<unknown, DialogRequest> = v.variant("kind", [
  v.object({ kind: v.literal("question"), questions: Questions }),
  v.object({
    kind: v.literal("permission"),
    tool: v.string(),
    reason: v.string(),
    format: v.picklist(["command", "diff", "json"]),
    text: v.string(),
    details: v.array(v.object({ name: v.string(), value: v.string() })),
  }),
  v.object({ kind: v.literal("approval"), plan: v.string(), path: v.nullable(v.string()) }),
]);

export const AnswerSchema: v.GenericSchema<unknown, Answer> = v.variant("kind", [
  v.strictObject({
    kind: v.literal("choices"),
    choices: v.array(v.strictObject({ options: v.array(Index), text: Text })),
  }),
  v.strictObject({ kind: v.literal("allow") }),
  v.strictObject({ kind: v.literal("deny"), reason: Text }),
  v.strictObject({ kind: v.literal("approve"), mode: v.picklist(["default", "acceptEdits"]) }),
  v.strictObject({ kind: v.literal("feedback"), text: Text }),
]);

const REASONS = {
  gone: "That dialog has been answered or closed, or may not be the one on screen, so nothing was sent.",
  changed: "The text has changed since it was shown, so nothing was sent.",
  invalid: "That does not answer this dialog, so nothing was sent.",
  empty: "There is nothing to send.",
  tooLong: `The text has more than ${TEXT_LIMIT} characters, so nothing was sent.`,
  unreachable: "The session cannot be reached, so nothing was sent.",
  refused: "Claude Code did not take the prompt. After Esc, it may take its next one only from its terminal.",
  unconfirmed: "The session did not confirm that it arrived. Check the session.",
  off: "Answering from the panel is off.",
};

export type Outcome = "arrived" | keyof typeof REASONS;

export const deliveryOf = (outcome: Outcome): Delivery =>
  outcome === "arrived" ? { arrived: true } : { arrived: false, reason: REASONS[outcome] };

export const Message = v.variant("kind", [
  // The window keeps these two open until it has something to send, or it is time to renew them.
  v.object({ kind: v.literal("dialog"), id: Id, session: Id, call: Id, request: RequestSchema }),
  v.object({ kind: v.literal("inbox"), session: Id }),
  v.object({
    kind: v.literal("outcome"),
    ticket: Id,
    outcome: v.picklist(["arrived", "gone", "changed", "invalid", "unreachable", "refused"]),
  }),
  v.object({ kind: v.literal("closed"), id: Id }),
  v.object({ kind: v.literal("ping") }),
]);
export type Message = v.InferOutput<typeof Message>;
export type MessageOf<Kind extends Message["kind"]> = Extract<Message, { kind: Kind }>;

/** A response names what it is for, and the ticket by which the companion reports its outcome. */
export const Response = v.variant("kind", [
  v.strictObject({ kind: v.literal("none") }),
  v.strictObject({ kind: v.literal("taken") }),
  v.strictObject({ kind: v.literal("answer"), ticket: Id, id: Id, answer: AnswerSchema }),
  v.strictObject({ kind: v.literal("reply"), ticket: Id, session: Id, text: Text }),
  v.strictObject({ kind: v.literal("pong"), sessions: v.array(Id) }),
]);
export type Response = v.InferOutput<typeof Response>;

/** Null for anything but the JSON of such a value. */
export function decode<T>(schema: v.GenericSchema<unknown, T>, json: string): T | null {
  try {
    return json.length > MESSAGE_BYTES ? null : v.parse(schema, JSON.parse(json));
  } catch {
    return null;
  }
}

// Where the companion is installed. The installer writes the marker, and the companion reads it.

/** The companion's folder, relative to the config dir. */
export const COMPANION_FOLDER = "skills/waypoint";

/** Marks a folder as one that Waypoint made. A plugin's name would not do: another plugin is called "waypoint" too. */
export const INSTALL_MARKER = ".installed-by-waypoint.json";
