import { createHash } from "node:crypto";
import type { Environment } from "../../core/reader";
import { CredentialFinder } from "../credentials/finder";
import { distinct, findPaths, firstOfEach, type FoundPath, runtimeFile } from "../paths/find-paths";
import { distinctiveFolders, isSystemLibrary } from "../paths/machine-path";
import { loadsSshClient } from "../paths/remote-host";
import { holdsTimeOfRun } from "./captured-time";
import { closureContents } from "./closure-contents";
import type { Contents, HeldString, Variable } from "./contents";
import { environmentCopies } from "./environment-copy";
import type { LostType } from "./lost-contents";
import { pickleContents } from "./pickle-contents";
import { Unreadable } from "./unreadable";

export type CodeKind = "node-provider" | "python-provider" | "lambda-callback";

export interface CodePath extends FoundPath {
  /** How it got there, which decides the fix. */
  readonly cause: CodeKind | "python-source-file" | "pnpm-store";
}

/** A captured value that the serializer loses, or that differs from one run to the next. */
export interface UnstableValue {
  readonly cause: LostType | "time" | "environment" | "python-set";
  readonly variable: Variable;
}

export interface Credential {
  /** Such as "a password". */
  readonly kind: string;
  readonly variable: Variable;
}

/** What some serialized code holds. Of its values, only the paths are kept. */
export interface Code {
  readonly kind: CodeKind;
  readonly paths: readonly CodePath[];
  readonly unstable: readonly UnstableValue[];
  readonly credentials: readonly Credential[];
  /** Set when its source has Windows line endings. */
  readonly hasCrlf: boolean;
  /** Set when it loads an SSH client. */
  readonly logsIn: boolean;
}

type CodeVerdict = Code | { readonly unreadable: string };

export const LARGEST_CODE = 16 * 1024 * 1024;
/** The search for paths stops at this many, since each is kept for the run. */
export const MOST_PATHS = 10_000;

/** Before 3.251.0, the serializer names a package by its folder in pnpm's store. */
const PNPM_MODULE =
  /^(?:\.{1,2}\/|node_modules\/){0,20}\.pnpm\/[^/\s]{1,200}\/node_modules\/[\w@./-]{1,300}$/;

/** Reads serialized code for every policy. Each text is parsed once, and only its hash is kept. */
export class CodeReader {
  private readonly verdicts = new Map<string, CodeVerdict>();
  private readonly projectFolders: readonly string[];
  private readonly finder: CredentialFinder;

  constructor(private readonly environment: Environment) {
    this.projectFolders = distinctiveFolders(environment);
    this.finder = new CredentialFinder(environment.stackConfig);
  }

  read(kind: CodeKind, code: string): CodeVerdict {
    if (Buffer.byteLength(code) > LARGEST_CODE) return { unreadable: "it is larger than 16 MiB" };
    const key = kind + createHash("sha256").update(code).digest("base64");
    let verdict = this.verdicts.get(key);
    if (verdict === undefined) {
      verdict = this.parse(kind, code);
      this.verdicts.set(key, verdict);
    }
    return verdict;
  }

  private parse(kind: CodeKind, code: string): CodeVerdict {
    try {
      return kind === "python-provider" ? this.inPickle(code) : this.inClosure(kind, code);
    } catch (error) {
      if (error instanceof Unreadable) return { unreadable: error.message };
      throw error;
    }
  }

  private inClosure(kind: CodeKind, code: string): Code {
    const contents = closureContents(code);
    const { strings, copies } = apartFromEnvironment(contents);
    const times = strings.filter(
      ({ isCaptured, text }) => isCaptured && holdsTimeOfRun(text, this.environment.now),
    );
    return {
      kind,
      paths: distinct(this.pathsIn(kind, strings), MOST_PATHS),
      unstable: copiesOf([
        // A captured resource brings the SDK's own bookkeeping along, such as `__childResources`.
        ...contents.lost
          .filter(({ holder }) => !holder?.exact.includes(".__"))
          .map(({ type, holder }) => ({ cause: type, variable: holder?.shown })),
        ...times.map((held) => ({ cause: "time" as const, variable: held.holder()?.shown })),
        ...copies,
      ]),
      credentials: copiesOf(this.credentialsIn(strings)),
      // The serializer escapes the line ends in captured text, so these are the source's.
      hasCrlf: code.includes("\r\n"),
      logsIn: loadsSshClient(code),
    };
  }

  private inPickle(code: string): Code {
    const kind = "python-provider";
    const contents = pickleContents(code);
    const { strings, copies } = apartFromEnvironment(contents);
    // Python ran these files, so whatever their names look like, they are on the machine that ran Pulumi.
    const files = contents.sourceFiles
      .filter((path) => /^([a-z]:)?[\\/]/i.test(path) && !isSystemLibrary(path))
      // `os.environ` brings functions of its own.
      .filter((path) => copies.length === 0 || !/[\\/]os\.py$/.test(path))
      .map((path): CodePath => ({ ...runtimeFile(path), cause: "python-source-file" }));
    const sets = contents.unorderedSets.map((set): UnstableValue => ({
      cause: "python-set",
      variable: contents.holderOf(set)?.shown,
    }));
    return {
      kind,
      paths: [...distinct(files), ...distinct(this.pathsIn(kind, strings), MOST_PATHS)],
      unstable: copiesOf([...sets, ...copies]),
      credentials: copiesOf(this.credentialsIn(strings)),
      hasCrlf: false,
      logsIn: false,
    };
  }

  private *pathsIn(cause: CodeKind, strings: readonly HeldString[]): Iterable<CodePath> {
    for (const held of strings) {
      if (PNPM_MODULE.test(held.text)) yield { ...runtimeFile(held.text), cause: "pnpm-store" };
      for (const found of findPaths(held, this.projectFolders)) yield { ...found, cause };
    }
  }

  private *credentialsIn(strings: readonly HeldString[]): Iterable<Credential> {
    for (const held of strings) {
      const { text, key, isCaptured } = held;
      const found = this.finder.recognize(text, key, isCaptured);
      if (found === undefined) continue;
      const shown = held.holder()?.shown;
      yield { kind: found.kind, variable: found.isByKey ? shown?.replace(/\*$/, () => key) : shown };
    }
  }
}

/** A copy of the environment is one fault with one fix, whatever paths and credentials it has. */
function apartFromEnvironment(contents: Contents): {
  strings: readonly HeldString[];
  copies: UnstableValue[];
} {
  const owners = environmentCopies(contents.strings);
  return {
    strings:
      owners.size === 0 ? contents.strings : contents.strings.filter(({ owner }) => !owners.has(owner)),
    copies: Array.from(owners, (owner) => ({
      cause: "environment",
      variable: contents.holderOf(owner)?.shown,
    })),
  };
}

/** Each once. They are copies, since a piece of a string keeps all of it in memory. */
function copiesOf<Found>(found: Iterable<Found>): Found[] {
  return structuredClone(firstOfEach(found, (each) => JSON.stringify(each)));
}
