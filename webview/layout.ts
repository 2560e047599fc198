import type { Layout, PanelView } from "../src/core/view/viewModel";

export interface Size {
  width: number;
  height: number;
}

const COMPACT_BELOW = 240;
const TWO_COLUMNS_FROM = 500;

export function chooseLayout(setting: PanelView["layout"], { width, height }: Size): Layout {
  if (setting !== "auto") return setting;
  if (width < COMPACT_BELOW) return "compact";
  if (width >= TWO_COLUMNS_FROM && width > height) return "wide";
  return height < COMPACT_BELOW ? "compact" : "sidebar";
}
