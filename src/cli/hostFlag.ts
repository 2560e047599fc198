/** Reads `HOST=KIND[,API]` into an entry for `allowedHosts`, which says what is wrong with it. */
export function parseHostFlag(text: string): unknown {
  const [, host, kind, api] = /^([^=]*)=?([^,]*)(?:,(.*))?$/s.exec(text) ?? [];
  return api === undefined ? { host, kind } : { host, kind, api };
}
