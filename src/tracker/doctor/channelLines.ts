import { OLDEST_FOR_ANSWERS } from "../../core/answers/protocol";
import { plural } from "../../core/text";
import { obstacleIn, ping, socketsIn } from "../../system/sockets";
import type { Line } from "./line";

/** Calls each window's socket as the companion would. `isOn` is the editor's setting, if there is an editor. */
export async function channelLines(configDir: string, live: number, isOn: boolean): Promise<Line[]> {
  const obstacle = obstacleIn(configDir);
  if (obstacle) return [[`Answering from the panel is unavailable: ${obstacle}`, isOn && "Answer in the terminal."]];
  const results = await Promise.all(socketsIn(configDir).map(ping));
  const windows = results.filter((result) => Array.isArray(result));
  const silent = results.filter((result) => result === "silent").length;
  const connected = new Set(windows.flat()).size;
  const lines: Line[] = [
    windows.length === 0
      ? [
          "Answering from the panel: no window listens",
          isOn && 'Trust the workspace. If it is trusted, "Waypoint: Show Log" says why.',
        ]
      : [
          `Answering from the panel: ${plural(windows.length, "window")} listening, ${plural(connected, "session")} connected`,
          connected === 0 &&
            live > 0 &&
            `Install the companion, and restart the sessions in a terminal on Claude Code ${OLDEST_FOR_ANSWERS} or later.`,
        ],
  ];
  if (silent > 0) lines.push([`${plural(silent, "socket")} gave no valid response`, "Reload your other windows."]);
  return lines;
}
