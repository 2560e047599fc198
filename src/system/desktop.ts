import { outputOf } from "./run";

const TITLE = "Waypoint";
const APPLE_SCRIPT = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"];
const BALLOON = [
  "Add-Type -AssemblyName System.Windows.Forms, System.Drawing",
  "$icon = New-Object System.Windows.Forms.NotifyIcon",
  "$icon.Icon = [System.Drawing.SystemIcons]::Information",
  "$icon.Visible = $true",
  `$icon.ShowBalloonTip(8000, '${TITLE}', $env:WAYPOINT_TEXT, 'None')`,
  "Start-Sleep 8",
  "$icon.Dispose()",
];
/** notify-send reads backslash escapes in the body, and the desktop reads markup in it. */
const BODY_ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\\": "\\\\" };

interface Notifier {
  program: string;
  args: string[];
  env: Record<string, string>;
}

/** The platform's own command. The text is never part of a script. Tests check the arguments, and run none. */
export function notifierFor(platform: NodeJS.Platform, text: string): Notifier {
  if (platform === "darwin")
    return { program: "osascript", args: [...APPLE_SCRIPT.flatMap((line) => ["-e", line]), TITLE, text], env: {} };
  // PowerShell joins every argument after -Command into the script, so the text goes in a variable.
  if (platform === "win32")
    return {
      program: "powershell.exe",
      args: ["-NoProfile", "-Command", BALLOON.join("; ")],
      env: { WAYPOINT_TEXT: text },
    };
  const body = text.replace(/[&<>\\]/g, (sign) => BODY_ESCAPES[sign] ?? sign);
  return { program: "notify-send", args: [`--app-name=${TITLE}`, "--", TITLE, body], env: {} };
}

export async function notifyDesktop(text: string): Promise<void> {
  const { program, args, env } = notifierFor(process.platform, text);
  await outputOf([program, ...args], { env: { ...process.env, ...env }, timeout: 20_000 });
}
