import { unescape } from "node:querystring";
import { isMachinePath, normalize } from "./machine-path";
import { scanPaths } from "./path-scanner";

/** A string that a resource holds. */
export interface HeldText {
  readonly text: string;
  /** The variable or property that holds it. Asked for only if the text has a path. */
  holder(): string | undefined;
  /** Set when it is joined to the end of something else, so that a slash at its start is no root. */
  readonly isContinuation?: boolean;
  /** Set when it is known to be a path that is read on the machine that runs Pulumi. */
  readonly isLocalPath?: boolean;
}

export interface FoundPath {
  readonly path: string;
  readonly holder: string | undefined;
}

/** The machine paths in a text. `projectFolders` are the names of the project's own folder, if it is distinctive. */
export function* findPaths(held: HeldText, projectFolders: readonly string[]): Iterable<FoundPath> {
  const { text } = held;
  let holder: string | undefined;
  for (const candidate of scanPaths(text, projectFolders)) {
    const { start, isFileUrl } = candidate;
    if (start === 0 && held.isContinuation) continue;
    const path = isFileUrl ? unescape(candidate.path).replace(/^\/+(?=\/|[a-z]:)/i, "") : candidate.path;
    const normalized = normalize(path);
    holder ??= held.holder();
    const evidence = {
      label: start === 0 ? (holder ?? "") : candidate.label,
      standsAlone: start + candidate.path.length === text.length && (start === 0 || isFileUrl),
      isLocal: start === 0 && held.isLocalPath === true,
      isFileUrl,
    };
    if (
      projectFolders.some((folder) => isWithin(normalized, normalize(folder))) ||
      isMachinePath(normalized, evidence)
    ) {
      yield { path, holder };
    }
  }
}

/** Both normalized. Windows ignores case. */
export function isWithin(path: string, folder: string): boolean {
  const [inner, outer] = /^([a-z]:|\/\/)/.test(folder)
    ? [path.toLowerCase(), folder.toLowerCase()]
    : [path, folder];
  return inner === outer || inner.startsWith(outer.endsWith("/") ? outer : `${outer}/`);
}

/** Each path once, with its first holder. They are copies, since a piece of a string keeps all of it in memory. */
export function distinct<T extends FoundPath>(paths: Iterable<T>): T[] {
  const byPath = new Map<string, T>();
  for (const found of paths) if (!byPath.has(found.path)) byPath.set(found.path, found);
  return byPath.size === 0 ? [] : structuredClone([...byPath.values()]);
}
