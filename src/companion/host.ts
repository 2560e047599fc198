/** All that the companion can reach. `register.ts` provides it from Claude Code's engine. */
export interface Host {
  sessionId(): Promise<string>;
  model(): Promise<string>;
  /** The variables that locate the config dir. */
  folders(): Promise<{ home: string | undefined; config: string | undefined }>;
  /** Null when there is no such file. */
  read(path: string): Promise<string | null>;
  /** The plugin's own storage, whose keys are listed oldest first. */
  store: {
    get(key: string): Promise<unknown>;
    set(key: string, value: object): Promise<void>;
    delete(key: string): Promise<void>;
    keys(): Promise<string[]>;
  };
  showStatus(text: string | undefined): void;
  /** A line for the user, which the model does not see. */
  log(text: string): void;
}
