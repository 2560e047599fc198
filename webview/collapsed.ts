// The sections and groups that the user has collapsed.
import { useSyncExternalStore } from "react";
import type { Part } from "./fold";

/** The list is kept in local storage, since the editor saves a view's own state too late for a browser's reload. */
const KEY = "waypoint.collapsed";
const listeners = new Set<() => void>();
let collapsed = localStorage.getItem(KEY)?.split(",") ?? [];

function subscribe(notify: () => void): () => void {
  listeners.add(notify);
  return () => listeners.delete(notify);
}

export const useCollapsed = <Name extends string = Part>(): Name[] =>
  useSyncExternalStore(subscribe, () => collapsed as Name[]);

export function setCollapsed(part: string, isCollapsed: boolean): void {
  collapsed = [...collapsed.filter((one) => one !== part), ...(isCollapsed ? [part] : [])];
  localStorage.setItem(KEY, collapsed.join());
  for (const notify of listeners) notify();
}
