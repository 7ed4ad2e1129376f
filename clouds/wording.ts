import { listOf } from "../core/text";
import type { NodePool } from "./pool";
import type { KnownSize } from "./size";

/** The numbers in a finding on a pool that no size goes into. */
export const PLAIN_KEYS = ["zones", "quota"];

/** "maxSize is 2 (the default of ...)". Users cannot find a number that they never wrote. */
export function describe({ path, value, isIgnored, origin }: KnownSize): string {
  const source = isIgnored ? "under ignoreChanges, so taken from state once the resource exists" : origin;
  return `${path} is ${value}${source === undefined ? "" : ` (${source})`}`;
}

/** A count for each zone is added up where the bounds are for all zones together. */
export function describeCount({ hasTotalBounds, zones = 1 }: NodePool, count: KnownSize): string {
  const spread =
    hasTotalBounds && zones > 1 ? ` in each of ${zones} zones, ${count.value * zones} in all` : "";
  return describe(count) + spread;
}

/** The values alone, whatever their origin. */
export function listSizes(sizes: readonly KnownSize[]): string {
  return listOf(sizes.map(({ path, value }) => `${path} is ${value}`));
}

export function nodes(count: number): string {
  return count === 1 ? "1 node" : `${count} nodes`;
}

export function figure(number: number): string {
  return number.toLocaleString("en");
}

const MOST_PATHS = 5;

export function listPaths(paths: readonly string[]): string {
  const rest = paths.length - MOST_PATHS;
  return listOf(rest > 1 ? [...paths.slice(0, MOST_PATHS), `${rest} more`] : paths);
}

/** "minSize is", or "minSize and maxSize are". */
export function subjectOf(paths: readonly string[]): string {
  return `${listOf(paths)} ${paths.length > 1 ? "are" : "is"}`;
}
