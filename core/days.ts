// A day is written YYYY-MM-DD, and counted in UTC.

export const DAY_IN_MS = 24 * 60 * 60 * 1000;

export function dayOf(time: Date): string {
  return time.toISOString().slice(0, "YYYY-MM-DD".length);
}

/** False for a day that the calendar does not have, such as 30 February. */
export function isDay(text: unknown): text is string {
  if (typeof text !== "string" || !/^\d{4}-\d\d-\d\d$/.test(text)) return false;
  return !Number.isNaN(Date.parse(text)) && dayOf(new Date(text)) === text;
}

/** 0 for today, and negative for a day that has passed. */
export function daysUntil(day: string, now: Date): number {
  return (Date.parse(day) - Date.parse(dayOf(now))) / DAY_IN_MS;
}
