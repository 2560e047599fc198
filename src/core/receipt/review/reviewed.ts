import { pathKey } from "../../base/paths";
import type { ChangedFile } from "../../changes/changedFiles";
import type { ReceiptFile } from "../receipt";

/** A file or a step as of its last change. Once the user has ticked it, this is what is stored. */
export interface Reviewable {
  key: string;
  /** The id of the plan or session that it belongs to. */
  owner: string;
  changedAt: number;
  /** The changes up to this time were not shown. Without it, all were. */
  earlierChangeAt?: number;
  /** A digest of the file on the disk. A step has none, and neither has a tick from before files had one. */
  version?: string;
}

/** The user's ticks, by key. */
export type Reviewed = ReadonlyMap<string, Reviewable>;

export const reviewableFile = ({ session, path, changedAt, earlierChangeAt, version }: ReceiptFile): Reviewable => ({
  key: `file ${session} ${pathKey(path)}`,
  owner: session,
  changedAt,
  earlierChangeAt,
  ...(version !== undefined && { version }),
});

/** `step` is its id. */
export const reviewableStep = (plan: string, step: string, files: readonly ChangedFile[]): Reviewable => ({
  key: `step ${plan} ${step}`,
  owner: plan,
  changedAt: files.reduce((last, { changedAt }) => Math.max(last, changedAt), 0),
});

const startOf = ({ earlierChangeAt = 0 }: Reviewable): number => earlierChangeAt;

export function isReviewed(reviewed: Reviewed, item: Reviewable): boolean {
  const tick = reviewed.get(item.key);
  if (tick === undefined || (tick.version ?? item.version) !== item.version) return false;
  return startOf(tick) <= startOf(item) && item.changedAt <= tick.changedAt;
}

/** The tick to store for an item. Ticks on turns that follow each other add up, if no change lies between them. */
export function tickFor(reviewed: Reviewed, item: Reviewable): Reviewable {
  const tick = reviewed.get(item.key);
  if (tick === undefined || tick.changedAt < startOf(item) || item.changedAt < startOf(tick)) return item;
  return {
    ...item,
    changedAt: Math.max(tick.changedAt, item.changedAt),
    earlierChangeAt: Math.min(startOf(tick), startOf(item)),
  };
}
