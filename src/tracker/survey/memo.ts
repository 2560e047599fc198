/** Remembers results for as long as each round asks for them again, so it holds no more than one round needs. */
export class Memo<T> {
  private current = new Map<string, T>();
  private previous = new Map<string, T>();

  constructor(private readonly compute: (key: string) => T) {}

  readonly get = (key: string): T => {
    const value = this.current.get(key) ?? this.previous.get(key) ?? this.compute(key);
    this.current.set(key, value);
    return value;
  };

  nextRound(): void {
    this.previous = this.current;
    this.current = new Map();
  }

  clear(): void {
    this.previous.clear();
    this.current.clear();
  }
}
