/** What the panel shows, or a receipt is about: a plan with its sessions, or a session in its own right. */
export type Subject = { kind: "plan"; id: string } | { kind: "session"; id: string };
