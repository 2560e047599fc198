/** A fact, and what to do about it if it is a problem. */
export type Line = [fact: string, remedy?: string | false];
