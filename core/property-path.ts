const SEGMENT = /\["([^"]*)"\]|[^.[\]]+/g;

/** Splits a Pulumi property path, such as `nodePools[0]["nodeCount"]`, into its keys. */
export function segmentsOf(path: string): string[] {
  return Array.from(path.matchAll(SEGMENT), (match) => match[1] ?? match[0]);
}

export function leafOf(path: string): string {
  return segmentsOf(path).at(-1) ?? "";
}

/** Whether an `ignoreChanges` entry names the property at `path`, or one that holds it. */
export function covers(entry: string, path: string): boolean {
  const wanted = segmentsOf(entry);
  const actual = segmentsOf(path);
  return (
    wanted.length > 0 &&
    wanted.length <= actual.length &&
    wanted.every((key, index) => key === "*" || key === actual[index])
  );
}
