import * as v from "valibot";
import {
  COMPANION_FOLDER,
  decode,
  INSTALL_MARKER,
  type Message,
  PROTOCOL_PATH,
  Response,
  SOCKET_NAME,
  SOCKETS_FOLDER,
} from "../../core/queue/answers/protocol";
import type { Host } from "../host";
import { inConfigDir, waypointFolder } from "../settings";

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

const WithoutAnswering = v.object({ answering: v.literal(false) });

/** Claude Code does not reload a mod in mid-turn, so this bundle can outlive the opt-in by a whole turn. */
async function isTurnedOff(link: Link): Promise<boolean> {
  const marker = await link.read(await inConfigDir(link, `${COMPANION_FOLDER}/${INSTALL_MARKER}`));
  return marker !== null && decode(WithoutAnswering, marker) !== null;
}

/** The sockets of the windows that listen, or did until they crashed. */
export async function findSockets(link: Link): Promise<string[]> {
  const folder = `${await waypointFolder(link)}/${SOCKETS_FOLDER}`;
  const names = (await link.list(folder)).filter((name) => SOCKET_NAME.test(name));
  return names.length === 0 || (await isTurnedOff(link)) ? [] : names.map((name) => `${folder}/${name}`);
}

/** Never rejects: null stands for any failure, which is no news for the terminal. */
export async function post(link: Link, socket: string, message: Message): Promise<Response | null> {
  try {
    const { ok, text } = await link.post(socket, `http://localhost${PROTOCOL_PATH}`, JSON.stringify(message));
    return ok && !(await isTurnedOff(link)) ? decode(Response, text) : null;
  } catch {
    return null;
  }
}
