import type { Connection } from "./forge";
import { reservedUntil } from "./rateLimit";

const TIMEOUT_MS = 15_000;

function deadline({ signal }: Connection): AbortSignal {
  // Not `AbortSignal.timeout`: `any` holds its sources weakly, and Node 20 may collect that one before it fires.
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS).unref();
  return AbortSignal.any([signal, timeout.signal]);
}

/** Every request to a forge goes through here, to be timed out and to have its rate limit noted. */
export async function send(connection: Connection, url: string, request: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...request, signal: deadline(connection) });
  const until = reservedUntil(Object.fromEntries(response.headers), connection.now());
  if (until !== undefined) connection.cache.reservedUntil = until;
  return response;
}
