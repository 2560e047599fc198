import guide from "../../../docs/plan-style-guide.md";
import { codeFencesIn } from "../base/codeFences";

export const STYLE_GUIDE: string = guide.replaceAll("\r\n", "\n");

const lines = STYLE_GUIDE.split("\n");
const [example] = codeFencesIn(lines);

/** The guide's example, which is also what a new plan starts from. */
export const SKELETON: string = example?.end ? `${lines.slice(example.start + 1, example.end).join("\n")}\n` : "";
