import { randomUUID } from "node:crypto";
import type { Content } from "./script";

export interface Message {
  role: string;
  content: string | { type: string; text?: string }[];
}

export interface ModelRequest {
  model: string;
  system?: Message["content"];
  messages: Message[];
  tools?: { name: string }[];
}

/** The words of a message or system prompt, without tool calls and their results. */
export const textOf = (content: Message["content"]): string =>
  typeof content === "string" ? content : content.map(({ text }) => text ?? "").join("\n");

const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll("-", "")}`;

function blockEvents(content: Content, index: number): { type: string; [field: string]: unknown }[] {
  const [start, delta] =
    content.type === "text"
      ? [
          { ...content, text: "" },
          { type: "text_delta", text: content.text },
        ]
      : [
          { ...content, id: newId("toolu"), input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(content.input) },
        ];
  return [
    { type: "content_block_start", index, content_block: start },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}

/** One reply as the Messages API streams it. */
export function eventStream(model: string, reply: Content[]): string {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const stop_reason = reply.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn";
  return [
    {
      type: "message_start",
      message: { id: newId("msg"), type: "message", role: "assistant", model, content: [], usage },
    },
    ...reply.flatMap(blockEvents),
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join("");
}
