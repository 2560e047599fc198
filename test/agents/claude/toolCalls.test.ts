import { expect, test } from "vitest";
import { readCall } from "../../../src/agents/claude/transcript/toolCalls";

test.each([
  ["mcp__github__create_pull_request", "created"],
  ["mcp__GitKraken__pull_request_create", "created"],
  ["mcp__composio__GITHUB_CREATE_A_PULL_REQUEST", "created"],
  ["mcp__forge__createDraftPullRequest", "created"],
  ["mcp__gitlab__mr_update", "changed"],
  ["mcp__github__create_pull_request_review", undefined],
  ["mcp__GitKraken__pull_request_create_review", undefined],
  ["mcp__forge__pull_request_comment_create", undefined],
  ["mcp__composio__GITHUB_CREATE_A_REVIEW_FOR_A_PULL_REQUEST", undefined],
])("the effect of %s on a pull request is %s", (tool, effect) => {
  expect(readCall(tool, {}).effect).toBe(effect);
});
