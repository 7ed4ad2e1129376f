import type { Holder } from "../paths/find-paths";
import type { Contents, HeldString } from "./contents";
import { readPickle, type Value } from "./pickle";
import { Unreadable } from "./unreadable";

export interface PickleContents extends Contents {
  /** The sets whose order follows from the hashes of strings, which Python seeds anew in each process. */
  readonly unorderedSets: readonly Value[];
  /** The files whose functions are stored whole. Python records each one's name, as it was when it ran. */
  readonly sourceFiles: string[];
}

const PATH_CLASS = /^pathlib(\._local)?\.(Pure)?(Posix|Windows)?Path$/;
/** Before protocol 4, a set is pickled as a call with a list. */
const SET_CLASS = /^builtins\.(frozen)?set$/;
const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_]{0,63}$/u;
const LONGEST_KEY = 200;
const DEEPEST_NAME = 12;

/** A short pickle can refer to one long string any number of times. */
const MOST_JOINED_CHARACTERS = 16 * 1024 * 1024;

/** A pickle can hold a million of these, so each is only a view of its value. */
class PickleString implements HeldString {
  readonly isCaptured = true;

  constructor(
    readonly text: string,
    private readonly value: Value,
    private readonly holderOf: (value: Value) => Holder | undefined,
  ) {}

  get key(): string {
    const { key = "" } = this.value;
    return key.length <= LONGEST_KEY ? key : "";
  }

  get owner(): Value | undefined {
    return this.value.owner;
  }

  holder(): Holder | undefined {
    return this.holderOf(this.value);
  }
}

/** What a Python dynamic provider holds. It is a dill pickle in base64. */
export function pickleContents(base64: string): PickleContents {
  const { texts, calls, sets, root } = readPickle(Buffer.from(base64, "base64"));
  const strings: HeldString[] = [];
  const sourceFiles: string[] = [];
  const consumed = new Set<Value>();
  const seenArgs = new Set<readonly Value[]>();
  /** The names and constants of the functions that are stored whole, which are in the program's source. */
  const written = new Set<string | undefined>();
  const holder = (value: unknown): Holder | undefined => holderOf(value as Value, root, written);
  let joinedCharacters = 0;

  for (const { callee, args, result } of calls) {
    if (SET_CLASS.test(callee) && args[0] !== undefined) sets.push(args[0]);
    const isCode = callee === "dill._dill._create_code";
    if ((!isCode && !PATH_CLASS.test(callee)) || seenArgs.has(args)) continue;
    seenArgs.add(args);
    for (const arg of args) {
      if (isCode && !consumed.has(arg)) for (const { text } of arg.items ?? []) written.add(text);
      consumed.add(arg);
    }

    // A code object's first text is its file's name, wherever a version of Python puts that.
    const segments = args.filter(({ kind }) => kind === "text").map(({ text = "" }) => text);
    joinedCharacters += segments.reduce((sum, { length }) => sum + length, 0);
    if (joinedCharacters > MOST_JOINED_CHARACTERS)
      throw new Unreadable("its pickle expands to more than 16 MiB");
    if (isCode) sourceFiles.push(segments[0] ?? "");
    else
      strings.push(
        new PickleString(joinSegments(segments, callee.includes("Windows") ? "\\" : "/"), result, holder),
      );
  }

  for (const value of texts) {
    const { text = "", key } = value;
    // A docstring is a comment.
    if (!consumed.has(value) && key !== "__doc__") strings.push(new PickleString(text, value, holder));
  }
  return { strings, sourceFiles, unorderedSets: [...new Set(sets)].filter(isUnordered), holderOf: holder };
}

function isUnordered({ size = 0, holdsText }: Value): boolean {
  return size > 1 && holdsText === true;
}

/** Up to Python 3.12, a path is pickled as its parts, of which the root has its own separator. */
function joinSegments(segments: readonly string[], separator: string): string {
  return segments
    .map((each, index) =>
      index === segments.length - 1 || each.endsWith(separator) ? each : each + separator,
    )
    .join("");
}

/**
 * The attribute or global that holds the value, or what the value is in. Any other key may be part of
 * a secret, so only a name from the source or an attribute of the provider itself is shown.
 */
function holderOf(value: Value, root: Value | undefined, written: ReadonlySet<unknown>): Holder | undefined {
  const keys: string[] = [];
  let current: Value | undefined = value;
  for (let depth = 0; current !== undefined && current !== root && depth < DEEPEST_NAME; depth++) {
    if (current.key !== undefined) keys.push(current.key);
    current = current.owner;
  }
  const attribute = current === root ? keys.at(-1) : undefined;
  const names = keys.filter((key) => IDENTIFIER.test(key));
  const [exact] = names;
  return exact === undefined
    ? undefined
    : { exact, shown: names.find((name) => written.has(name) || name === attribute) };
}
