import { fields } from "../fields";

/** A prompt that the user wrote in the panel. The companion submits its own, for `/waypoint`, without `asUser`. */
export function isReplyFromPanel(origin: unknown): boolean {
  const { kind, name, asUser } = fields(origin);
  return kind === "plugin" && name === "waypoint" && asUser === true;
}
