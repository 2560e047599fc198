import { isDeepStrictEqual } from "node:util";
import { effect, signal, untracked } from "@preact/signals-core";
import * as vscode from "vscode";

/** Something outside the model that a view also depends on, such as one of VS Code's events. */
type Trigger = (listener: () => void) => vscode.Disposable;

/** Runs `react` now, and again whenever a signal that `view` reads changes, or a trigger fires. */
export function watch<View>(
  view: () => View,
  react: (view: View) => unknown,
  ...triggers: Trigger[]
): vscode.Disposable {
  const firings = signal(0);
  const dispose = effect(() => {
    // An effect that throws is stopped for good, and its error would reach whoever changed the model.
    try {
      void firings.value;
      const value = view();
      untracked(() => react(value));
    } catch (error) {
      console.error(error);
    }
  });
  const fire = (): void => {
    firings.value = firings.peek() + 1;
  };
  return vscode.Disposable.from({ dispose }, ...triggers.map((trigger) => trigger(fire)));
}

/** Like `watch`, for a view of plain data, which is drawn only when it differs from the last. */
export function render<View>(
  view: () => View,
  draw: (view: View) => unknown,
  ...triggers: Trigger[]
): vscode.Disposable {
  let last: { drawn: View } | undefined;
  return watch(
    view,
    (drawn) => {
      if (isDeepStrictEqual(last, { drawn })) return;
      last = { drawn };
      draw(drawn);
    },
    ...triggers,
  );
}

/** Keeps a key for the manifest's `when` clauses in step with the model. */
export const contextKey = (key: string, view: () => unknown, ...triggers: Trigger[]): vscode.Disposable =>
  render(view, (value) => vscode.commands.executeCommand("setContext", key, value), ...triggers);
