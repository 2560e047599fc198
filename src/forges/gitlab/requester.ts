import {
  type DefaultRequestOptions,
  type FormattedResponse,
  formatQuery,
  type RequesterType,
  type ResponseBodyTypes,
} from "@gitbeaker/requester-utils";
import { forgeFailure, httpFailure } from "../failure";
import type { Connection, ForgeFailure } from "../forge";
import { send } from "../send";

/** Carries a failure out through Gitbeaker. It holds no request, and so no token. */
export class RequestFailed extends Error {
  constructor(readonly failure: ForgeFailure) {
    super(failure.problem.message);
  }
}

/**
 * Stands in for Gitbeaker's transport, which answers a 429 with ten more requests, keeps the token in its errors,
 * and sends it in a header that follows redirects to other hosts. `fetch` drops `Authorization` on those.
 */
export function requester(connection: Connection): RequesterType {
  const { host, token } = connection;

  async function get<Body extends ResponseBodyTypes>(
    path: string,
    options?: DefaultRequestOptions,
  ): Promise<FormattedResponse<Body>> {
    const response = await send(connection, `${host.api}/${path}?${formatQuery(options?.searchParams)}`, {
      headers: { authorization: `Bearer ${token}` },
    }).catch(() => Promise.reject(new RequestFailed(forgeFailure("unreachable", host.host))));
    const headers = Object.fromEntries(response.headers);
    if (response.ok) return { status: response.status, headers, body: (await response.json()) as Body };
    await response.body?.cancel();
    throw new RequestFailed(httpFailure(connection, response.status, headers));
  }

  const refuse = (): Promise<never> => Promise.reject(new Error("Waypoint only reads."));
  return { get, post: refuse, put: refuse, patch: refuse, delete: refuse };
}
