import { type ReactNode, useSyncExternalStore } from "react";
import { age, fromNow } from "../src/core/base/time";

function everySecond(notify: () => void): () => void {
  const timer = setInterval(notify, 1000);
  return () => clearInterval(timer);
}

/** The time since a moment, which keeps counting without word from the host. */
export function Age({ since }: { since: number }): ReactNode {
  const text = useSyncExternalStore(everySecond, () => age(Date.now() - since));
  return <time title={new Date(since).toLocaleString()}>{text}</time>;
}

/** How old something is that could not be brought up to date. */
export function AsOf({ since }: { since: number }): ReactNode {
  return (
    <span className="muted">
      {" as of "}
      <Age since={since} /> ago
    </span>
  );
}

/** The time until a moment, counted down likewise. */
export function Countdown({ until }: { until: number }): ReactNode {
  const text = useSyncExternalStore(everySecond, () => fromNow(until - Date.now()));
  return <time title={new Date(until).toLocaleString()}>{text}</time>;
}
