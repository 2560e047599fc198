import { isDeepStrictEqual } from "node:util";
import { pathKey } from "../../core/base/paths";
import { messageOf } from "../../core/base/text";
import type { Receipt, ReceiptQuery } from "../../core/receipt/receipt";
import type { PanelQueries, PanelReceipts } from "../../core/view/panel/spans";

interface Answer {
  revision: string;
  receipt: Receipt | null;
  problem: string | null;
}

const keyOf = (query: ReceiptQuery): string => JSON.stringify(query);

/** Reads the panel's receipts, one at a time, so that a burst of appends builds no queue. No paint waits for it. */
export class ReceiptReader {
  private readonly answers = new Map<string, Answer>();
  private wanted = new Map<string, ReceiptQuery>();
  private logRevision = "";
  private changesOnDisk = 0;
  private isReading = false;

  constructor(
    private readonly read: (query: ReceiptQuery) => Promise<Receipt>,
    private readonly onChange: () => void,
  ) {}

  /** The last answers to these very queries. Those of an earlier revision are read again. */
  receiptsFor(queries: PanelQueries, revision: string): PanelReceipts {
    this.wanted = new Map([queries.whole, queries.inSpan].map((query) => [keyOf(query), query]));
    this.logRevision = revision;
    for (const key of this.answers.keys()) if (!this.wanted.has(key)) this.answers.delete(key);
    if (!this.isReading) void this.catchUp();
    const [whole, inSpan] = [this.answers.get(keyOf(queries.whole)), this.answers.get(keyOf(queries.inSpan))];
    return {
      queries,
      whole: whole?.receipt ?? null,
      inSpan: inSpan?.receipt ?? null,
      problem: whole?.problem ?? inSpan?.problem ?? null,
    };
  }

  /** Reads the receipts that list a file again, since its change may show in no transcript. */
  noteChange(path: string): void {
    const key = pathKey(path);
    const isListed = ({ receipt }: Answer): boolean =>
      receipt?.files.some((file) => pathKey(file.path) === key) ?? false;
    if (this.wanted.size === 0 || ![...this.answers.values()].some(isListed)) return;
    this.changesOnDisk++;
    if (!this.isReading) void this.catchUp();
  }

  /** Reads no more until receipts are wanted again, and then reads them anew. */
  pause(): void {
    this.wanted = new Map();
    for (const answer of this.answers.values()) answer.revision = "";
  }

  private get revision(): string {
    return `${this.logRevision} ${this.changesOnDisk}`;
  }

  private async catchUp(): Promise<void> {
    const isBehind = ([key]: [string, ReceiptQuery]): boolean => this.answers.get(key)?.revision !== this.revision;
    this.isReading = true;
    // The queries are read in rounds, or a busy session's first query would keep the second from being read.
    while ([...this.wanted].some(isBehind)) {
      for (const [key, query] of [...this.wanted].filter(isBehind)) {
        if (this.wanted.has(key)) this.keep(key, await this.answerTo(query));
      }
    }
    this.isReading = false;
  }

  private async answerTo(query: ReceiptQuery): Promise<Answer> {
    const { revision } = this;
    try {
      return { revision, receipt: await this.read(query), problem: null };
    } catch (error) {
      return { revision, receipt: null, problem: `The receipt could not be read: ${messageOf(error)}` };
    }
  }

  private keep(key: string, answer: Answer): void {
    if (!this.wanted.has(key)) return;
    const isNews = !isDeepStrictEqual({ ...this.answers.get(key), revision: answer.revision }, answer);
    this.answers.set(key, answer);
    if (isNews) this.onChange();
  }
}
