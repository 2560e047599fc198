import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { asLabel } from "../../core/base/escape";
import { clip } from "../../core/base/text";
import { day } from "../../core/base/time";
import type { SearchResult } from "../../core/history/searchIndex";
import { type PlanListEntry, search } from "../../core/view/planList";
import { attempt, registerCommands } from "../commands";
import type { Model } from "../model/model";
import { offerPlanActions, readPlanList } from "../plans/planList";

const SESSIONS_SHOWN = 25;
/** A longer title would push the date and the turn out of the box. */
const LONGEST_TITLE = 56;
const PLANS_SHOWN = 200;
/** An open box asks again, to follow the index as it grows and the sessions as they work. */
const ASK_AGAIN_MS = { indexing: 250, indexed: 2000 };

type Filter = "repository" | "everywhere" | "plans";
type Choice = { filter: Filter } | { result: SearchResult } | { plan: PlanListEntry };
type Item = vscode.QuickPickItem & { id: string; choice: Choice };

const SESSIONS_PLACEHOLDER = "Search by words, path, branch, commit or pull request number";
const FILTERS: Record<Filter, { title: string; icon: string; placeholder: string }> = {
  repository: { title: "Sessions of This Repository", icon: "repo", placeholder: SESSIONS_PLACEHOLDER },
  everywhere: { title: "Sessions of All Repositories", icon: "globe", placeholder: SESSIONS_PLACEHOLDER },
  plans: { title: "Plans", icon: "checklist", placeholder: "Search plans by title, project, date, progress or text" },
};

const WIDEN: Item = {
  id: "everywhere",
  label: "$(globe) Search All Repositories",
  description: "No session of this one matches",
  alwaysShow: true,
  choice: { filter: "everywhere" },
};

function sessionItem(result: SearchResult, filter: Filter): Item {
  const { session, title, project, turn, at, excerpt } = result;
  const facts = [filter === "everywhere" && project, day(at), turn !== null && `turn ${turn}`];
  return {
    id: session,
    label: asLabel(clip(title, LONGEST_TITLE)),
    description: asLabel(facts.filter(Boolean).join(" · ")),
    detail: asLabel(excerpt),
    alwaysShow: true,
    choice: { result },
  };
}

function planItems(plans: readonly PlanListEntry[], query: string): Item[] {
  return search(plans, query, day)
    .slice(0, PLANS_SHOWN)
    .map(({ entry, description, excerpt }) => ({
      id: entry.id,
      label: asLabel(entry.title),
      description: asLabel(entry.onDisk ? description : `${description} · file gone`),
      detail: asLabel(excerpt ?? ""),
      alwaysShow: true,
      choice: { plan: entry },
    }));
}

/** VS Code's own filter sees only what is drawn, so the box chooses its items itself, and always shows them. */
class SearchBox {
  private readonly picker = vscode.window.createQuickPick<Item>();
  private readonly buttons = Object.entries(FILTERS).map(([filter, { title, icon }]) => ({
    filter: filter as Filter,
    iconPath: new vscode.ThemeIcon(icon),
    tooltip: `Search ${title}`,
  }));
  private plans: Promise<PlanListEntry[]> | undefined;
  private nextAsk: NodeJS.Timeout | undefined;
  /** Counts the questions, so that a late answer to an earlier one is dropped. */
  private asked = 0;
  private drawnQuery = "";

  constructor(
    private readonly model: Model,
    private readonly workerScript: string,
    private filter: Filter,
  ) {
    const { picker } = this;
    picker.onDidChangeValue(() => this.update());
    picker.onDidTriggerButton((button) => this.show(this.buttons.find((one) => one === button)?.filter));
    picker.onDidAccept(() => attempt(() => picker.selectedItems[0] && this.accept(picker.selectedItems[0].choice)));
    picker.onDidHide(() => {
      this.asked++;
      clearTimeout(this.nextAsk);
      picker.dispose();
    });
  }

  show(filter = this.filter): void {
    const { picker } = this;
    this.filter = filter;
    picker.title = FILTERS[filter].title;
    picker.placeholder = FILTERS[filter].placeholder;
    picker.buttons = this.buttons.filter((button) => button.filter !== filter);
    picker.items = [];
    picker.busy = true;
    picker.show();
    this.update();
  }

  private update(): void {
    clearTimeout(this.nextAsk);
    const question = ++this.asked;
    const isLatest = (): boolean => question === this.asked;
    void attempt(() =>
      (this.filter === "plans" ? this.listPlans(isLatest) : this.listSessions(isLatest)).catch((error) => {
        if (!isLatest()) return;
        this.picker.hide();
        throw error;
      }),
    );
  }

  private async listPlans(isLatest: () => boolean): Promise<void> {
    this.plans ??= readPlanList(this.workerScript);
    const plans = await this.plans;
    if (!isLatest()) return;
    this.picker.busy = false;
    if (plans.length === 0) this.picker.placeholder = "Waypoint knows of no plan yet";
    this.draw(planItems(plans, this.picker.value));
  }

  private async listSessions(isLatest: () => boolean): Promise<void> {
    const { picker, filter } = this;
    const query = { text: picker.value, everywhere: filter === "everywhere", limit: SESSIONS_SHOWN };
    const { results, indexing } = await this.model.reader.search(query);
    if (!isLatest()) return;
    const isDone = indexing === null;
    const isEmpty = isDone && results.length === 0;
    const note = isDone ? isEmpty && query.everywhere && "No session matches" : `Indexing… ${indexing}%`;
    picker.title = [FILTERS[filter].title, note].filter(Boolean).join(" · ");
    picker.busy = !isDone;
    this.draw(isEmpty && !query.everywhere ? [WIDEN] : results.map((result) => sessionItem(result, filter)));
    this.nextAsk = setTimeout(() => this.update(), isDone ? ASK_AGAIN_MS.indexed : ASK_AGAIN_MS.indexing);
  }

  /** Results that come in unasked must not take the user off the item that they moved to. */
  private draw(items: Item[]): void {
    const { picker } = this;
    const [active] = picker.activeItems;
    const hasMoved = picker.value === this.drawnQuery && active !== picker.items[0];
    this.drawnQuery = picker.value;
    if (isDeepStrictEqual(items, picker.items)) return;
    picker.items = items;
    const same = hasMoved && items.find(({ id }) => id === active?.id);
    if (same) picker.activeItems = [same];
  }

  private async accept(choice: Choice): Promise<void> {
    if ("filter" in choice) return this.show(choice.filter);
    this.picker.hide();
    if ("plan" in choice) return offerPlanActions(choice.plan, this.model);
    const { session, turn } = choice.result;
    await vscode.commands.executeCommand("waypoint.openSessionPage", { session, turn: turn ?? undefined });
  }
}

export function registerSearch(model: Model, workerScript: string): vscode.Disposable {
  const open = (filter: Filter): void => new SearchBox(model, workerScript, filter).show();
  return registerCommands({
    search: () => open(vscode.workspace.workspaceFolders?.length ? "repository" : "everywhere"),
    openPlan: () => open("plans"),
  });
}
