// HTTP over Unix sockets, in a folder that only the user can open.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, lstatSync, rmSync } from "node:fs";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import { join } from "node:path";
import {
  decode,
  MESSAGE_BYTES,
  Message,
  PROTOCOL_PATH,
  Response,
  SOCKET_NAME,
  SOCKETS_FOLDER,
} from "../core/queue/answers/protocol";
import { codeOf, fail, ignore } from "./errors";
import { makeFolderIn, namesIn } from "./files";

/** macOS's limit, which is the lower. A longer path may be cut short, and so name a file in another folder. */
const PATH_BYTES = 103;
const MOST_CONNECTIONS = 500;
const PING_TIMEOUT_MS = 2000;

const folderIn = (configDir: string): string => join(configDir, "waypoint", SOCKETS_FOLDER);
const newSocketIn = (configDir: string): string => join(folderIn(configDir), randomBytes(4).toString("hex"));

export const socketsIn = (configDir: string): string[] =>
  namesIn(folderIn(configDir), ignore)
    .filter((name) => SOCKET_NAME.test(name))
    .map((name) => join(folderIn(configDir), name));

/** Why no window can listen for this config dir, as a phrase for the user. */
export function obstacleIn(configDir: string, platform: string = process.platform): string | null {
  if (platform !== "linux" && platform !== "darwin") return "it needs Linux or macOS";
  const excess = Buffer.byteLength(newSocketIn(configDir)) - PATH_BYTES;
  return excess > 0 ? `the config dir's path is too long for a socket, by ${excess} bytes` : null;
}

/** Null past the limit. */
async function bodyOf(stream: IncomingMessage): Promise<string | null> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MESSAGE_BYTES) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** The sessions that are connected to a socket's window. `stale`: the window has crashed. */
export async function ping(socketPath: string): Promise<string[] | "stale" | "silent"> {
  try {
    const signal = AbortSignal.timeout(PING_TIMEOUT_MS);
    const outgoing = request({ socketPath, path: PROTOCOL_PATH, method: "POST", agent: false, signal });
    const [incoming] = await once(outgoing.on("error", ignore).end(JSON.stringify({ kind: "ping" })), "response");
    const response = decode(Response, (await bodyOf(incoming)) ?? "");
    return response?.kind === "pong" ? response.sessions : "silent";
  } catch (error) {
    return codeOf(error) === "ECONNREFUSED" ? "stale" : "silent";
  }
}

export async function removeStaleSockets(configDir: string): Promise<void> {
  const remove = async (socket: string): Promise<void> => {
    if ((await ping(socket)) === "stale") rmSync(socket, { force: true });
  };
  await Promise.all(socketsIn(configDir).map(remove));
}

/** A request that waits for its response. */
export interface Exchange {
  respond(response: Response): void;
  /** Calls back if the other side goes away first. */
  onAbort(listener: () => void): void;
}

export interface SocketServer {
  path: string;
  close(): void;
}

/** Hands on valid messages only. It throws if the socket cannot be the user's alone. */
export async function serve(
  configDir: string,
  receive: (message: Message, exchange: Exchange) => void,
): Promise<SocketServer> {
  const obstacle = obstacleIn(configDir);
  if (obstacle) fail(obstacle);
  const folder = folderIn(configDir);
  makeFolderIn(configDir, folder);
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.()) fail(`${folder} is not a folder of your own`);
  chmodSync(folder, 0o700);

  const handle = async (incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> => {
    const isKnown = incoming.method === "POST" && incoming.url === PROTOCOL_PATH;
    const message = isKnown ? decode(Message, (await bodyOf(incoming)) ?? "") : null;
    outgoing.setHeader("connection", "close");
    if (message === null || outgoing.destroyed) return void outgoing.writeHead(isKnown ? 400 : 404).end();
    receive(message, {
      respond: (response) => void outgoing.end(JSON.stringify(response)),
      onAbort: (listener) => void outgoing.on("close", () => outgoing.writableEnded || listener()),
    });
  };
  const server = createServer((incoming, outgoing) => handle(incoming, outgoing).catch(() => outgoing.destroy()));
  server.maxConnections = MOST_CONNECTIONS;
  const path = newSocketIn(configDir);
  const close = (): void => server.close().closeAllConnections();
  try {
    await once(server.on("error", ignore).listen(path), "listening");
    chmodSync(path, 0o600);
  } catch (error) {
    close();
    throw error;
  }
  return { path, close };
}
