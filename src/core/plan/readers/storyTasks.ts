import { enclosing, type Heading, type Outline } from "../outline";
import { isBox } from "./checkboxes";
import { entryStep } from "./lists";
import { headingSeries } from "./numberedHeadings";
import type { FoundStep } from "./reader";

const inTasks = (section: Heading | null): boolean =>
  enclosing(section).some(({ text }) => /^tasks ?(?:\/|&|and) ?sub-?tasks$/i.test(text));

/** A BMAD story keeps all its work, a review's follow-ups too, under `Tasks / Subtasks`. The rest is notes. */
export function storyTasks(outline: Outline): FoundStep[] {
  const boxes = outline.entries.filter((entry) => isBox(entry) && inTasks(entry.section));
  if (boxes.length === 0) return [];
  const [series] = headingSeries({ ...outline, headings: outline.headings.filter(inTasks) });
  const tasks = series?.steps ?? [];
  const others = boxes.filter(({ line }) => !tasks.some((task) => task.line < line && line <= task.endLine));
  return [...tasks, ...others.map(entryStep)].sort((a, b) => a.line - b.line);
}
