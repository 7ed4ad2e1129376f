import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { isState, LARGEST_STATE, TOO_LARGE } from "../../hosts/state/saved-state";
import { reasonOf } from "../failure";
import type { Skipped } from "../result";
import type { Source } from "./source";

export interface StateFiles {
  readonly sources: Source[];
  readonly skipped: Skipped[];
}

const STATE_FILE = /\.json(\.gz|\.zst)?$/i;
/** What lies beside states in a project. A file of such a name is read only if it is a state. */
const SELDOM_A_STATE = /^(\..*|(package(-lock)?|tsconfig(\..+)?|Pulumi(\..+)?)\.json)$/;
const BESIDE_STACKS = ["history", "backups", "locks"];
/** Pulumi puts the time, in nanoseconds, into the name of each earlier state. */
const EARLIER_STATE = /[.-]\d{19}(\.(checkpoint|history))?\.json(\.gz|\.zst)?$/;

/**
 * The states at some paths. A file that is named is always read, and in a folder each JSON file is. No file
 * counts twice, and one that cannot be reached becomes a source that says why.
 *
 * @param ours The command's own files, such as its config, which may lie in one of the folders.
 */
export function stateFiles(paths: readonly string[], ours: readonly string[]): StateFiles {
  const seen = new Set<string>();
  const own = new Set(
    ours
      .filter((file) => existsSync(file) && statSync(file).isFile())
      .map((file) => realpathSync.native(file)),
  );
  const skipped = new Map<string, Skipped>();

  function visit(path: string, isNamed: boolean): Source[] {
    try {
      const stats = statSync(path);
      // A pipe, such as /dev/stdin, has no real path.
      const real = stats.isFile() || stats.isDirectory() ? realpathSync.native(path) : path;
      if (seen.has(real)) return [];
      const reason = isNamed
        ? undefined
        : own.has(real)
          ? "the command's own file"
          : stats.isDirectory()
            ? whySkipFolder(path)
            : whySkipFile(path);
      if (reason !== undefined) return (skipped.set(real, { path: path.replaceAll(sep, "/"), reason }), []);
      seen.add(real);
      skipped.delete(real);
      if (!stats.isDirectory()) return [sourceOf(path, () => readWithin(path, stats.size))];
      return readdirSync(path)
        .sort()
        .flatMap((name) => visit(join(path, name), false));
    } catch (error) {
      const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
      if (isMissing && !isNamed && !STATE_FILE.test(path)) return [];
      const reason = isMissing ? "There is no such file or folder." : reasonOf(error);
      return [sourceOf(path, () => fail(reason))];
    }
  }
  return { sources: paths.flatMap((path) => visit(path, true)), skipped: [...skipped.values()] };
}

function whySkipFolder(folder: string): string | undefined {
  const name = basename(folder);
  if (isAmongStacks(folder)) return undefined;
  if (BESIDE_STACKS.includes(name) && isBackend(dirname(folder)))
    return "a backend's history, backups or locks";
  if (name === "node_modules" || existsSync(join(folder, "pyvenv.cfg"))) return "installed packages";
  if (name.startsWith(".") && name !== ".pulumi") return "a hidden folder";
  return basename(realpathSync(dirname(folder))) === ".pulumi" && name !== "stacks"
    ? "Pulumi's own files"
    : undefined;
}

function whySkipFile(file: string): string | undefined {
  const stats = statSync(file);
  if (!stats.isFile() || !STATE_FILE.test(file)) return "not named .json";
  if (isAmongStacks(file))
    return hasNewerTwin(file) ? "a state that Pulumi has since saved with other compression" : undefined;
  if (EARLIER_STATE.test(file) && /(^|[\\/])(history|backups)[\\/]/.test(file))
    return "a backend's history, backups or locks";
  const isDoubtful =
    SELDOM_A_STATE.test(basename(file)) || basename(realpathSync(dirname(file))) === ".pulumi";
  return isDoubtful && !isState(readWithin(file, stats.size)) ? "no state" : undefined;
}

/** A copy of a backend's bucket may have another name. */
function isBackend(folder: string): boolean {
  return (
    basename(realpathSync(folder)) === ".pulumi" ||
    ["stacks", "meta.yaml"].every((name) => existsSync(join(folder, name)))
  );
}

/** There, every name is a project's or a stack's. */
function isAmongStacks(path: string): boolean {
  const folder = realpathSync(dirname(path));
  return [folder, dirname(folder)].some((each) => basename(each) === "stacks" && isBackend(dirname(each)));
}

/** After a change of compression a stack has two files, and Pulumi reads the newer. */
function hasNewerTwin(file: string): boolean {
  const timeOf = (each: string): number => statSync(each, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
  const twins = [".json", ".json.gz", ".json.zst"].map((ending) => file.replace(STATE_FILE, ending));
  return twins.some((twin) => timeOf(twin) > timeOf(file) || (timeOf(twin) === timeOf(file) && twin > file));
}

function sourceOf(path: string, read: () => Buffer): Source {
  const file = path.replaceAll(sep, "/");
  return { name: file, file, read };
}

function readWithin(path: string, size: number): Buffer {
  return size > LARGEST_STATE ? fail(TOO_LARGE) : readFileSync(path);
}

function fail(reason: string): never {
  throw new Error(reason);
}
