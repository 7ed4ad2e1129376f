/** Files each item under each of its keys, in the order given. */
export function grouped<Item, Key>(
  items: Iterable<Item>,
  keysOf: (item: Item) => Iterable<Key>,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items)
    for (const key of keysOf(item)) if (groups.get(key)?.push(item) === undefined) groups.set(key, [item]);
  return groups;
}
