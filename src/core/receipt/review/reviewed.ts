import { pathKey } from "../../base/paths";
import type { ChangedFile } from "../../changes/changedFiles";

/** A file or a step as of its last change. Once the user has ticked it, this is what is stored. */
export interface Reviewable {
  key: string;
  /** The id of the plan or session that it belongs to. */
  owner: string;
  changedAt: number;
}

/** For each key, the last change that the user has reviewed. */
export type Reviewed = ReadonlyMap<string, number>;

export const reviewableFile = ({ session, path, changedAt }: ChangedFile): Reviewable => ({
  key: `file ${session} ${pathKey(path)}`,
  owner: session,
  changedAt,
});

/** `step` is its id. */
export const reviewableStep = (plan: string, step: string, files: readonly ChangedFile[]): Reviewable => ({
  key: `step ${plan} ${step}`,
  owner: plan,
  changedAt: files.reduce((last, { changedAt }) => Math.max(last, changedAt), 0),
});

export const isReviewed = (reviewed: Reviewed, { key, changedAt }: Reviewable): boolean =>
  changedAt <= (reviewed.get(key) ?? Number.NEGATIVE_INFINITY);
