/** What a tracker looks at. */
export interface Scope {
  /** The first holds Waypoint's own files. */
  configDirs: [string, ...string[]];
  /** The workspace's folders, or null for every folder. */
  folders: string[] | null;
  /** Whether the live sessions of other folders count too. */
  elsewhere: boolean;
  /** Null for every age. */
  recentDays: number | null;
  /** How long a finished plan is kept. 0 prunes none. */
  keepFinishedDays: number;
  /** Whether git may be run in the folders. */
  trusted: boolean;
  /** The build that cached readings belong to. Null caches nothing. */
  build: string | null;
}
