import { plural } from "../../core/base/text";
import { OLDEST_FOR_ANSWERS } from "../../core/queue/answers/protocol";
import { obstacleIn, ping, socketsIn } from "../../system/sockets";
import type { Line } from "./line";

const FIND_OWNER = "Find its program with lsof, end that, and delete the socket.";

/** Calls each window's socket as the companion would. `isOn` says whether the user has opted in. */
export async function channelLines(configDir: string, live: number, isOn: boolean): Promise<Line[]> {
  const obstacle = obstacleIn(configDir);
  if (obstacle) return [[`Answering from the panel is unavailable: ${obstacle}`, isOn && "Answer in the terminal."]];
  const results = await Promise.all(
    socketsIn(configDir).map(async (socket) => ({ socket, reply: await ping(socket) })),
  );
  const open = results.filter(({ reply }) => reply !== "stale");
  if (!isOn)
    return [
      ["Answering from the panel is off"],
      ...open.map(
        ({ socket }): Line => [
          `A stray socket listens at ${socket}`,
          `If answering is on in an editor, install the companion. Otherwise the socket is not Waypoint's. ${FIND_OWNER}`,
        ],
      ),
    ];
  const windows = open.flatMap(({ reply }) => (Array.isArray(reply) ? [reply] : []));
  const connected = new Set(windows.flat()).size;
  const lines: Line[] = [
    windows.length === 0
      ? [
          "Answering from the panel: no window listens",
          `Trust the workspace. If it is trusted, "Show Log" in the panel's menu says why.`,
        ]
      : [
          `Answering from the panel: ${plural(windows.length, "window")} listening, ${plural(connected, "session")} connected`,
          connected === 0 &&
            live > 0 &&
            `Install the companion, and restart the sessions in a terminal on Claude Code ${OLDEST_FOR_ANSWERS} or later.`,
        ],
  ];
  for (const { socket } of open.filter(({ reply }) => reply === "silent"))
    lines.push([
      `A stray socket gave no valid response at ${socket}`,
      `Reload your other windows. If it stays, it is not Waypoint's. ${FIND_OWNER}`,
    ]);
  return lines;
}
