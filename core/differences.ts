import type { Field } from "./field";
import { covers, segmentsOf } from "./property-path";

// Compares two versions of a resource's properties.

export interface Difference {
  readonly path: string;
  readonly before: Field;
  readonly after: Field;
}

/** Their keys are the user's data, and no properties. */
const MAP = /(labels|tags|metadata|parameters|sysctls)$/i;
const EMPTY: readonly unknown[] = ["", 0, false];

/**
 * The innermost properties that differ, apart from those that `after` ignores. A map, a list of plain values, and
 * an item that only one list has each count as one property. Two masked secrets count as equal.
 */
export function* differences(before: Field, after: Field): Iterable<Difference> {
  const { path } = after;
  if (after.isIgnored) return;
  if (before.isUnknown || after.isUnknown) {
    if (!before.isEncrypted || !after.isEncrypted) yield { path, before, after };
  } else if ((before.isObject || after.isObject) && !MAP.test(path)) {
    for (const key of new Set([...publicKeys(after), ...publicKeys(before)]))
      yield* differences(before.at(key), after.at(key));
  } else if (!MAP.test(path) && [before, after].some(({ items }) => items[0]?.isObject)) {
    yield* differingItems(before, after);
  } else if (before.isAbsent !== after.isAbsent || !isAlike(before, after)) {
    yield { path, before, after };
  }
}

/** As Terraform's providers see it: an empty value equals a missing one, and most lists are sets. */
export function isAlike(one: Field, other: Field): boolean {
  return signatureOf(one) === signatureOf(other);
}

/** Text that is the same for values that are alike, and empty for an empty one. */
export function signatureOf(field: Field): string {
  if (field.isUnknown) return field.isEncrypted ? "masked" : "unknown";
  const named = publicKeys(field).map((key) => [key, signatureOf(field.at(key))]);
  const parts = [
    ...named.filter(([, value]) => value !== "").map((pair) => pair.join("=")),
    ...field.items.map(signatureOf),
  ];
  if (parts.length > 0) return `{${parts.sort().join()}}`;
  const value = field.string ?? field.number ?? field.flag ?? "";
  return EMPTY.includes(value) ? "" : JSON.stringify(String(value));
}

/** The field at a property path, which may go through lists. */
export function fieldAt(root: Field, path: string): Field {
  return segmentsOf(path).reduce((field, key) => {
    if (!/^\d+$/.test(key) || field.isObject || field.isUnknown) return field.at(key);
    return field.items[Number(key)] ?? field.holding(undefined);
  }, root);
}

/** Whether one of two property paths holds the other. */
export function overlaps(one: string, other: string): boolean {
  return covers(one, other) || covers(other, one);
}

function* differingItems(before: Field, after: Field): Iterable<Difference> {
  const [olds, news] = [before.items, after.items];
  for (const [index, item] of news.entries()) {
    const old = olds[index];
    if (old !== undefined) yield* differences(old, item);
    else yield { path: item.path, before: item.holding(undefined), after: item };
  }
  for (const old of olds.slice(news.length))
    yield { path: old.path, before: old, after: old.holding(undefined) };
}

/** Providers keep notes of their own under keys such as `__defaults`. */
function publicKeys({ keys }: Field): string[] {
  return keys.filter((key) => !key.startsWith("__"));
}
