// The sections that the user has collapsed.
import { useSyncExternalStore } from "react";
import type { Part } from "./fold";

/** In local storage, since the editor saves a view's own state too late for a browser's reload. */
const KEY = "waypoint.collapsed";
const listeners = new Set<() => void>();
let collapsed = (localStorage.getItem(KEY)?.split(",") ?? []) as Part[];

function subscribe(notify: () => void): () => void {
  listeners.add(notify);
  return () => listeners.delete(notify);
}

export const useCollapsed = (): Part[] => useSyncExternalStore(subscribe, () => collapsed);

export function setCollapsed(part: Part, isCollapsed: boolean): void {
  collapsed = [...collapsed.filter((one) => one !== part), ...(isCollapsed ? [part] : [])];
  localStorage.setItem(KEY, collapsed.join());
  for (const notify of listeners) notify();
}
