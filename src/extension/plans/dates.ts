import * as vscode from "vscode";

/** Such as `Mar 2, 14:05`, in the editor's language. */
export const clock = (at: number): string =>
  new Date(at).toLocaleString(vscode.env.language, {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  });

/** The local date, as `2026-12-25`. */
export const day = (at: number): string => new Date(at).toLocaleDateString("sv");
