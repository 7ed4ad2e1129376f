/** A program reads the clock a little before or after the pack does. */
const NEARBY = 15 * 60_000;

const EPOCH = /(?<![\d.])(?:\d{13}|\d{10})(?!\d)/.source;
const ISO = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:\d\d)/.source;
/** As `toString()` and `toUTCString()` write it. */
const PRINTED = /(?:[A-Z][a-z]{2} \d\d|\d\d [A-Z][a-z]{2}) \d{4} \d\d:\d\d:\d\d GMT(?:[+-]\d{4})?/.source;
const TIME = new RegExp([EPOCH, ISO, PRINTED].join("|"), "g");

/** Whether a text has the time of this run. One on a whole minute was more likely written than read from the clock. */
export function holdsTimeOfRun(text: string, now: Date): boolean {
  if (text.length < 10) return false;
  for (const [written] of text.matchAll(TIME)) {
    const time = /^\d+$/.test(written) ? Number(written.padEnd(13, "0")) : Date.parse(written);
    if (Math.abs(time - now.getTime()) <= NEARBY && time % 60_000 !== 0) return true;
  }
  return false;
}
