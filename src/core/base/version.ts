/** A numeric collator would do, but the first one takes tens of milliseconds to set up. */
const sortable = (version: string): string => version.replace(/\d+/g, (digits) => digits.padStart(9, "0"));

export const isOlder = (version: string, than: string): boolean => sortable(version) < sortable(than);
