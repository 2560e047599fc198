// The sections that the user has collapsed.
import { useSyncExternalStore } from "react";
import type { Part } from "./fold";
import { savedState, saveState } from "./host";

const listeners = new Set<() => void>();
let collapsed = savedState()?.collapsed ?? [];

function subscribe(notify: () => void): () => void {
  listeners.add(notify);
  return () => listeners.delete(notify);
}

export const useCollapsed = (): Part[] => useSyncExternalStore(subscribe, () => collapsed);

export function setCollapsed(part: Part, isCollapsed: boolean): void {
  collapsed = [...collapsed.filter((one) => one !== part), ...(isCollapsed ? [part] : [])];
  saveState({ collapsed });
  for (const notify of listeners) notify();
}
