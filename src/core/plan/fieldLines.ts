// The lines that give a step's field, and so say nothing of what the step is.

export const STATUS_LINE = /^[*_]*(?:status|state of work|状態|ステータス|状态|상태|статус)[*_]* ?[:：]/i;
export const PULL_LINE = /^(?:\[.\] +)?[*_]*(?:PR|MR|pull request|merge request)s?[*_]* ?[:：]/i;
