import { duration, fromNow } from "../../core/base/time";
import { CONVENTIONS } from "../../core/pulls/conventions";
import { signInMayHelp } from "../../core/pulls/pollFailure";
import { pullLabel } from "../../core/pulls/reference";
import { FORGES } from "../../forges";
import type { Access } from "../../forges/access";
import { tokenFailure } from "../../forges/failure";
import type { Line } from "./line";

const LOW_LIMIT = "Wait for the limit to renew, or raise waypoint.pulls.pollSeconds.";

function answerLines({ host: { host, kind }, answer, hidden }: Access, now: number): Line[] {
  const signIn = `If you use it, choose "Sign In to a Forge…" in the panel's menu, or run "${CONVENTIONS[kind].cli.program} auth login".`;
  if (answer.kind === "failure") {
    const { problem, retryAt } = answer;
    if (problem.cause === "rate-limited")
      return [[`${problem.message}${retryAt ? ` Polling resumes ${fromNow(retryAt - now)}.` : ""}`, LOW_LIMIT]];
    return [[problem.message, signInMayHelp(problem) ? signIn : "Check the network, the proxy and the API's address."]];
  }
  const { limit, source, lacksScope } = answer;
  const left = limit
    ? `${limit.remaining} of ${limit.limit} left, renewed in ${duration(Math.max(0, limit.reset * 1000 - now))}`
    : "it states no rate limit";
  const scope = `The token lacks the ${FORGES[kind].tokenScope} scope, so ${host} hides private repositories.`;
  return [
    [
      `${host}: signed in with the token from ${source}; ${left}`,
      !!limit && limit.remaining < limit.limit / 10 && LOW_LIMIT,
    ],
    ...(lacksScope ? [[scope, signIn] satisfies Line] : []),
    ...hidden.map(
      ({ pull, seenWith }): Line => [
        `The token from ${source} cannot see ${pull.repository}${pullLabel(pull)}${seenWith ? "" : ", if that exists"}.`,
        seenWith ? `Waypoint uses the one from ${seenWith} there. Replace or remove this one.` : signIn,
      ],
    ),
  ];
}

export function accessLines(access: Access, now: number): Line[] {
  const { host, passedOver } = access;
  const rejection: Line = [
    tokenFailure(host.host, passedOver).problem.message,
    "Waypoint uses the next one. Replace or remove this one.",
  ];
  return [...(passedOver.length > 0 ? [rejection] : []), ...answerLines(access, now)];
}
