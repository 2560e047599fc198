import {
  decode,
  type Message,
  PROTOCOL_PATH,
  Response,
  SOCKET_NAME,
  SOCKETS_FOLDER,
} from "../../core/answers/protocol";
import type { Host } from "../host";
import { waypointFolder } from "../settings";

/** What the channel reaches besides the host. `register.ts` provides it from Claude Code's engine. */
export interface Link extends Host {
  /** The names in a folder, or none if it is missing. */
  list(folder: string): Promise<string[]>;
  /** Over a Unix socket, never the network. */
  post(socket: string, url: string, body: string): Promise<{ ok: boolean; text: string }>;
  /** False if a hook dropped the prompt. */
  submit(text: string): Promise<boolean>;
  /** Takes none of a hook's own time, as a timer would. */
  waitSecond(): Promise<unknown>;
  after(ms: number, run: () => void): void;
}

/** The sockets of the windows that listen, or did until they crashed. */
export async function findSockets(link: Link): Promise<string[]> {
  const folder = `${await waypointFolder(link)}/${SOCKETS_FOLDER}`;
  return (await link.list(folder)).filter((name) => SOCKET_NAME.test(name)).map((name) => `${folder}/${name}`);
}

/** Never rejects: null stands for any failure, which is no news for the terminal. */
export async function post(link: Link, socket: string, message: Message): Promise<Response | null> {
  try {
    const { ok, text } = await link.post(socket, `http://localhost${PROTOCOL_PATH}`, JSON.stringify(message));
    return ok ? decode(Response, text) : null;
  } catch {
    return null;
  }
}
