import guide from "../../../docs/plan-style-guide.md";

export const STYLE_GUIDE: string = guide.replaceAll("\r\n", "\n");

/** The guide's example, which is also what a new plan starts from. */
export const SKELETON: string = /^```markdown\n(.*?)^```/ms.exec(STYLE_GUIDE)?.[1] ?? "";
