import { unescape } from "node:querystring";
import { ENCRYPTED } from "../../core/wire";
import { isMachinePath, normalize } from "./machine-path";
import { scanPaths } from "./path-scanner";
import { shownPath } from "./shown-path";

/** The name of what holds a string, such as `cfg.tls.ca`. */
export interface Holder {
  /** Evidence of whose path it is. Never for a message, as it may have a key of a secret map. */
  readonly exact: string;
  /** Undefined if no part of it is known to be safe. */
  readonly shown: string | undefined;
}

/** A string that a resource holds. */
export interface HeldText {
  readonly text: string;
  /** The variable or property that holds it. Asked for only if the text has a path. */
  holder(): Holder | undefined;
  /** Set when it is joined to the end of something else, so that a slash at its start is no root. */
  readonly isContinuation?: boolean;
  /** Set when it is known to be a path that is read on the machine that runs Pulumi. */
  readonly isLocalPath?: boolean;
  readonly isSecret?: boolean;
}

export interface FoundPath {
  readonly path: string;
  /** The text after the path, which may be more of it or a secret. */
  readonly sequel: string;
  /** As much of the path as a message may show. */
  readonly shown: string;
  readonly holder: Holder | undefined;
  readonly standsAlone: boolean;
  /** Set when it cannot be another machine's, whatever holds it. */
  readonly isCertain: boolean;
}

/** The machine paths in a text. `projectFolders` are the names of the project's own folder, if it is distinctive. */
export function* findPaths(held: HeldText, projectFolders: readonly string[]): Iterable<FoundPath> {
  const { text } = held;
  let holder: Holder | undefined;
  for (const candidate of scanPaths(text, projectFolders)) {
    const { start, isFileUrl } = candidate;
    if (start === 0 && held.isContinuation) continue;
    const path = isFileUrl ? unescape(candidate.path).replace(/^\/+(?=\/|[a-z]:)/i, "") : candidate.path;
    const normalized = normalize(path);
    holder ??= held.holder();
    const evidence = {
      label: start === 0 ? (holder?.exact ?? "") : candidate.label,
      standsAlone: start + candidate.path.length === text.length && (start === 0 || isFileUrl),
      isLocal: start === 0 && held.isLocalPath === true,
      isFileUrl,
    };
    const project = projectFolders.find((folder) => isWithin(normalized, normalize(folder)));
    if (project === undefined && !isMachinePath(normalized, evidence)) continue;
    yield {
      path,
      sequel: isFileUrl ? unescape(candidate.sequel) : candidate.sequel,
      shown: held.isSecret ? ENCRYPTED : shownPath(path, project),
      holder,
      standsAlone: evidence.standsAlone,
      isCertain: project !== undefined || normalized.includes("/node_modules/@pulumi/"),
    };
  }
}

/** A name that a runtime gave to one of its own files, so that nothing is joined to it. */
export function runtimeFile(path: string): FoundPath {
  return { path, sequel: "", shown: path, holder: undefined, standsAlone: true, isCertain: true };
}

/** Both normalized. Windows ignores case. */
export function isWithin(path: string, folder: string): boolean {
  const [inner, outer] = /^([a-z]:|\/\/)/.test(folder)
    ? [path.toLowerCase(), folder.toLowerCase()]
    : [path, folder];
  return inner === outer || inner.startsWith(outer.endsWith("/") ? outer : `${outer}/`);
}

/** Each finding once, up to `most`. They are copies, since a piece of a string keeps all of it in memory. */
export function distinct<T extends FoundPath>(paths: Iterable<T>, most = Infinity): T[] {
  const kept = firstOfEach(
    paths,
    ({ path, sequel, holder }) => `${path}${sequel}\n${holder?.exact ?? ""}`,
    most,
  );
  return kept.length === 0 ? [] : structuredClone(kept);
}

export function firstOfEach<T>(items: Iterable<T>, keyOf: (item: T) => string, most = Infinity): T[] {
  const byKey = new Map<string, T>();
  for (const item of items) {
    const key = keyOf(item);
    if (!byKey.has(key)) byKey.set(key, item);
    if (byKey.size === most) break;
  }
  return [...byKey.values()];
}
