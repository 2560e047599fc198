import { type ReactNode, useState } from "react";

/** Clipped to a few lines, until it is clicked or has the keyboard's focus. */
export function Command({ text }: { text: string }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  return (
    <button type="button" className="command" title={text} aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
      <span className={isWhole ? undefined : "clipped"}>{text}</span>
    </button>
  );
}
