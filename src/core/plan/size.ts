/** In UTF-16 code units. Past it, a plan is more than a person reviews with care. */
export const DEFAULT_SIZE_LIMIT = 10_000;

const METER_FROM_PERCENT = 90;

/** A line end counts once and a BOM not at all, so the way that a file is saved makes no difference. */
export const sizeOf = (text: string): number => text.replace(/^\ufeff+|\r(?=\n)/g, "").length;

/** Such as `9.4k` and 94, both rounded down. Null while the plan is well under the limit. */
export function meterOf(size: number, limit: number): { thousands: string; percent: number } | null {
  const percent = Math.floor((100 * size) / limit);
  return percent < METER_FROM_PERCENT ? null : { thousands: `${(Math.floor(size / 100) / 10).toFixed(1)}k`, percent };
}
