import { posix } from "node:path";
import { exemptIf } from "../../clouds/fixes";
import type { OptionSchema } from "../../core/exemption-schema";
import type { Wording } from "../../core/fix";
import { ENCRYPTED } from "../../core/wire";
import { firstOfEach, type FoundPath, isWithin } from "../../state/paths/find-paths";
import { normalize } from "../../state/paths/machine-path";
import { leadingPart } from "../../state/paths/path-scanner";

const allowedPaths: OptionSchema<readonly string[]> = {
  type: "array",
  description:
    "Absolute folders that are the same on every machine that deploys, such as a fixed CI workspace.",
  items: { type: "string", pattern: "^(/|[A-Za-z]:[\\\\/]|\\\\\\\\)[^*]*$" },
};

export const pathOptions = { allowedPaths };

/** What a finding may show of a path. The rest of what was found may be a secret. */
export interface ShownPath {
  readonly path: string;
  readonly holder: string | undefined;
  /** Set when `ignoreChanges` keeps the old value. */
  readonly isIgnored: boolean;
}

export const morePaths = ({ count }: { count: number }): Wording => [
  `The resource holds more paths of one machine, not shown: ${count}.`,
  exemptIf("every machine that deploys has them"),
];

const MOST_REPORTED = 20;

/** Each path outside the allowed folders once for each cause, up to a number that a person will read. */
export function pathsToReport<Path extends FoundPath & { readonly cause: string }>(
  paths: readonly Path[],
  allowed: readonly string[] = [],
): { shown: Path[]; rest: number } {
  const folders = allowed.map(normalize);
  const reported = firstOfEach(
    paths.filter((found) => !folders.some((folder) => liesIn(found, folder))),
    ({ shown, cause, holder }) => `${cause} ${shown === ENCRYPTED ? holder?.shown : shown}`,
  );
  return { shown: reported.slice(0, MOST_REPORTED), rest: Math.max(0, reported.length - MOST_REPORTED) };
}

function liesIn({ path, sequel }: FoundPath, folder: string): boolean {
  const normalized = normalize(path);
  if (normalized.length >= folder.length) return isWithin(resolved(normalized), folder);
  // The scanner stops at a character such as & or a space, which the folder's name may have.
  const longer = normalize(path + sequel);
  return isWithin(
    resolved(longer.slice(0, folder.length) + leadingPart(longer.slice(folder.length))),
    folder,
  );
}

/** A ".." must not lead out of an allowed folder. */
function resolved(path: string): string {
  return (path.startsWith("//") ? "/" : "") + posix.normalize(path);
}
