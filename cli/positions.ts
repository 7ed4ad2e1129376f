import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, normalize, relative, sep } from "node:path";
import { unescape } from "node:querystring";
import { Ancestry } from "../core/ancestry";
import { shorten } from "../core/text";
import type { Placement, Position } from "./result";

/** What a state, or a preview's step, says of where a resource was made. */
export interface Located {
  readonly urn: string;
  readonly parent?: string;
  readonly custom?: unknown;
  /** Such as `project:///index.ts#7,16`, relative to the folder of Pulumi.yaml. */
  readonly sourcePosition?: string;
  /** The callers, innermost first. */
  readonly stackTrace?: readonly { readonly sourcePosition?: string }[];
}

const SOURCE_POSITION = /^project:\/\/\/([^#]+)#([1-9]\d{0,8})(,\d+)?$/;
/** A constructor that only hands its arguments on to that of its base class. */
const HANDS_ON = /\bsuper\b|\.__init__\(|: *base\(|^(export )?class [^{]*\{[^(]*$/;
/** A call, up to the end of its first argument, which mostly is the name. */
const START_OF_CALL = /^([^(]*\([^,({]*)(, *\{$)?/;
const NOT_THE_USERS = /(^|\/)(\.\.|node_modules|site-packages|dist-packages)(\/|$)|^\w+:/;

/**
 * Gives the line where the user wrote a resource, or else its nearest ancestor, and the line that led there. A file outside the repository
 * is never given, since its path may name someone's home folder. Without the project's folder, no file can be
 * looked for, and that folder is taken for the repository's root.
 */
export function placer(
  resources: Iterable<Located>,
  projectFolder?: string,
): (urn: string | null | undefined) => Placement {
  const byUrn = new Map<string, Located>();
  const ancestry = new Ancestry();
  for (const resource of resources) {
    byUrn.set(resource.urn, resource);
    if (typeof resource.parent === "string") ancestry.add(resource.urn, resource.parent);
  }
  // Pulumi starts from the folder as the shell names it, and Node gives each file without links.
  const folders = projectFolder === undefined ? [] : [realpathSync(projectFolder), projectFolder];
  const root = folders[0] === undefined ? undefined : repositoryRoot(folders[0]);

  function positionOf(frame: unknown): Position | undefined {
    const [, encoded, line] = (typeof frame === "string" ? SOURCE_POSITION.exec(frame) : null) ?? [];
    const path = unescape(encoded ?? "").replaceAll("\\", "/");
    if (path === "" || isAbsolute(path)) return undefined;
    const file = (root === undefined ? [path] : folders.map((folder) => relative(root, join(folder, path))))
      .map(withSlashes)
      .find((each) => !NOT_THE_USERS.test(each) && (root === undefined || isFile(join(root, each))));
    return file === undefined ? undefined : { file, line: Number(line) };
  }

  const files = new Map<string, string[]>();
  function sourceAt({ file, line }: Position): string {
    if (root === undefined) return "";
    const lines = files.get(file) ?? readFileSync(join(root, file), "utf8").split("\n");
    files.set(file, lines);
    return lines[line - 1]?.trim() ?? "";
  }

  /** The user's own lines that made it, innermost first. */
  function traceOf(urn: string): Position[] {
    const { sourcePosition, stackTrace } = byUrn.get(urn) ?? {};
    const callers = Array.isArray(stackTrace) ? (stackTrace as (Partial<Located> | null)[]) : [];
    const trace = [sourcePosition, ...callers.map((caller) => caller?.sourcePosition)].flatMap(
      (frame) => positionOf(frame) ?? [],
    );
    const made = trace.filter((position) => !HANDS_ON.test(sourceAt(position)));
    return made.length > 0 ? made : trace;
  }

  return (urn) => {
    const [own = "", ...ancestors] = ancestry.lineageOf(urn ?? "");
    const [position, ...callers] = [own, ...ancestors].map(traceOf).find(({ length }) => length > 0) ?? [];
    if (position === undefined) return { position: null, related: [] };
    const components = ancestors
      .filter((each) => byUrn.get(each)?.custom !== true)
      .flatMap((each) => traceOf(each).slice(0, 1));
    const from = [...components, ...callers].find(
      ({ file, line }) => file !== position.file || line !== position.line,
    );
    const excerpt = excerptOf(sourceAt(position));
    return { position, ...(excerpt && { excerpt }), related: from ? [{ ...from, label: FROM }] : [] };
  };
}

export const FROM = "from";

/** The other arguments are left out, and so are other statements, since any may hold a secret. */
function excerptOf(line: string): string | undefined {
  const [shown, start = ""] = START_OF_CALL.exec(line) ?? [];
  if (shown === undefined || /["'`;]/.test(start.slice(0, start.indexOf("("))) || /;./.test(line))
    return undefined;
  return shorten(shown === line ? line : `${start} …`, 120);
}

/** The nearest folder with a `.git`, which in a worktree is a file. Else the folder itself. */
export function repositoryRoot(folder: string): string {
  for (let above = folder; ; above = dirname(above)) {
    if (existsSync(join(above, ".git"))) return above;
    if (dirname(above) === above) return folder;
  }
}

/** How a report names a file of a repository. */
export function pathInRepository(file: string): string {
  return withSlashes(relative(repositoryRoot(dirname(file)), file));
}

function withSlashes(path: string): string {
  return normalize(path).replaceAll(sep, "/");
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
