import type { Appended } from "../../agents/claude/appended";
import { readAppended } from "../../agents/claude/appended";
import type { ConfigDirCheck } from "../../agents/claude/configDirCheck";
import { checkConfigDir } from "../../agents/claude/configDirCheck";
import type { Subject } from "../../core/base/subject";
import type { SearchAnswer, SearchQuery } from "../../core/history/searchIndex";
import type { TrailTitle } from "../../core/history/trail";
import type { Why, WhyQuery } from "../../core/history/why";
import type { PlanRecord } from "../../core/progress/record";
import type { Receipt, ReceiptDiff, ReceiptQuery } from "../../core/receipt/receipt";
import type { Registration } from "../../core/session/registry";
import type { CommandText } from "../../core/session/work";
import type { PlanListEntry } from "../../core/view/planList";
import { planListOf } from "../../core/view/planList";
import type { SessionView, TurnText } from "../../core/view/sessionPage";
import { claimIncidents } from "../../store/incidents";
import type { UserWrites } from "../../store/store";
import { causeOf, fail } from "../../system/errors";
import { processTable } from "../../system/processes";
import type { FileHint } from "../git/gitQueue";
import { SessionSearch } from "../history/sessionSearch";
import { Tracer } from "../history/why";
import type { Candidate } from "./candidates";
import { candidatesOf } from "./candidates";
import type { Shown } from "./inHand";
import { Receipts } from "./receipts";
import { ScanLoop } from "./scanLoop";
import { Scanner } from "./scanner";
import type { ScanListener, ScanService } from "./scanService";
import type { Scope } from "./scope";
import { SessionViews } from "./sessionViews";

export interface ScanServiceOptions {
  scope: Scope;
  now: () => number;
  /** `once`: it scans when it is asked to. `watch`: also at each change. */
  mode: "once" | "watch";
  /** Whether idle time goes into the trails of all sessions, as it does in a window. */
  makesTrails?: boolean;
}

/** Scans on this thread. */
export class LocalScanService implements ScanService {
  private readonly scanner: Scanner;
  private readonly loop: ScanLoop;
  private readonly receipts: Receipts;
  private readonly sessionViews: SessionViews;
  private readonly sessionSearch: SessionSearch;

  constructor(
    private readonly options: ScanServiceOptions,
    listener: ScanListener,
  ) {
    this.scanner = new Scanner(options.scope, options.now);
    this.loop = new ScanLoop(this.scanner, options.mode, listener, options.makesTrails);
    this.receipts = new Receipts(this.scanner);
    this.sessionViews = new SessionViews(this.scanner);
    this.sessionSearch = new SessionSearch(this.scanner, (error) =>
      listener.onFailure(`Indexing a session failed: ${causeOf(error)}.`),
    );
  }

  async refresh(): Promise<void> {
    await this.loop.scanAll();
    // A scan believes each new pid until the system has said whose it is.
    if (processTable.pending === null) return;
    await processTable.pending;
    this.loop.scanNow();
  }

  async write<Name extends keyof UserWrites>(name: Name, ...args: Parameters<UserWrites[Name]>): Promise<void> {
    Reflect.apply(this.scanner.writes[name], undefined, args);
    this.sessionSearch.invalidate();
    this.loop.scanNow();
  }

  async show(shown: Shown): Promise<void> {
    this.scanner.inHand.show(shown);
    this.loop.scanNow();
  }

  async hint(files: readonly FileHint[]): Promise<void> {
    this.scanner.git.hint(files);
    await this.loop.askGit();
  }

  async candidates(repositoryPlans: readonly string[]): Promise<Candidate[]> {
    return candidatesOf(this.options.scope.configDirs[0], repositoryPlans);
  }

  async listPlans(): Promise<PlanListEntry[]> {
    return planListOf(this.scanner.scan());
  }

  async search(query: SearchQuery): Promise<SearchAnswer> {
    return this.sessionSearch.answer(query);
  }

  async sessionTitles(): Promise<TrailTitle[]> {
    return this.scanner.trails.titles();
  }

  async recordOf(plan: string): Promise<PlanRecord | null> {
    return this.scanner.records.planRecord(plan, fail);
  }

  async receipt(query: ReceiptQuery): Promise<Receipt> {
    await this.askGitAbout(query.subject);
    return this.receipts.receipt(query);
  }

  async diffs(query: ReceiptQuery, path: string | null): Promise<ReceiptDiff[]> {
    await this.askGitAbout(query.subject);
    return this.receipts.diffs(query, path);
  }

  async output(session: string, call: string): Promise<CommandText | null> {
    return this.receipts.output(session, call);
  }

  why(query: WhyQuery): Promise<Why> {
    return new Tracer(this.scanner, this.options.scope.trusted).why(query);
  }

  async sessionView(session: string, near: number): Promise<SessionView | null> {
    await this.askGitAbout({ kind: "session", id: session });
    return this.sessionViews.of(session, near);
  }

  turnText(session: string, text: TurnText): Promise<string> {
    return this.sessionViews.textOf(session, text);
  }

  async checkConfigDirs(): Promise<ConfigDirCheck[]> {
    const sessions = [...this.scanner.sessions.listed.value.values()].map(({ session, digest }) => ({
      ...session.value,
      lineCounts: digest.value.lineCounts,
    }));
    return this.options.scope.configDirs.map((configDir) => checkConfigDir(configDir, sessions));
  }

  appended(session: string, offset: number | null): Promise<Appended> {
    // No watcher tells of a new session's first line.
    if (this.scanner.transcriptOf(session) === null) this.scanner.lookAtLive();
    return readAppended(this.scanner.transcriptOf(session), offset);
  }

  async registrationOf(session: string): Promise<Registration | null> {
    return this.scanner.registrationOf(session);
  }

  async ancestryOf(pid: number, time: number): Promise<number[]> {
    return (await processTable.ancestryOf(pid, time)).map((one) => one.pid);
  }

  async claim(incidents: readonly string[][]): Promise<boolean[]> {
    return claimIncidents(this.options.scope.configDirs[0], incidents, this.options.now());
  }

  dispose(): void {
    this.loop.dispose();
    this.sessionSearch.dispose();
  }

  /** The scans ask about live sessions as they go, and a receipt must not wait for that. */
  private async askGitAbout({ kind, id }: Subject): Promise<void> {
    const { git, sessions, plans } = this.scanner;
    const ids = kind === "session" ? [id] : (plans.node(id).derived.value?.plan.sessions ?? []);
    const ended = ids
      .flatMap((one) => sessions.listed.value.get(one) ?? [])
      .filter(({ registration }) => !registration.value);
    if (ended.length > 0) await this.loop.askGit(git.catchUp(() => ended));
  }
}
