import type { OtherTexts } from "../../core/changes/changedFiles";

export const otherTexts = (_configDirs: readonly string[]): OtherTexts => ({ current: () => null, backups: () => [] });
