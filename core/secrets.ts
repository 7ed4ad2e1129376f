import { Field } from "./field";
import { partsOf, type Wording } from "./fix";
import type { Resource } from "./resource";
import { ENCRYPTED } from "./wire";

// A rule reads a secret like any other value. It is taken out again here, where a finding's data becomes text.

type Secret = string | number;

/** A shorter piece of a secret is as likely to be a word of the message's own. */
const SHORTEST_PIECE = 4;
/** Not an index in a path, and not part of a name. */
const NUMBER = /(?<![\p{L}\d[])\d+(?:[.,]\d+)*/gu;

/** The secret values that rules have read in one run. */
export class Secrets {
  private readonly byUrn = new Map<string, Set<Secret>>();
  private lately = new Set<string>();

  watch({ urn, inputs, outputs, provider, change }: Resource): void {
    const note = (secret: Secret): void => {
      this.byUrn.set(urn, (this.byUrn.get(urn) ?? new Set()).add(secret));
      this.lately.add(urn);
    };
    inputs.watch(note);
    outputs?.watch(note);
    for (const state of [provider, change?.previous, change?.stored, change?.live]) state?.inputs.watch(note);
  }

  /** Fills with the URNs of the resources whose secrets are read, until it is called again. */
  readFromNow(): ReadonlySet<string> {
    return (this.lately = new Set());
  }

  /** Those of these resources, or else of all. */
  of(urns: Iterable<string> = this.byUrn.keys()): Secret[] {
    return [...urns].flatMap((urn) => [...(this.byUrn.get(urn) ?? [])]);
  }
}

export interface Masking {
  /** Those that the rule may have worked from. */
  readonly secrets: readonly Secret[];
  /** Whether a number in the data, under this key, is known not to come from a secret. */
  isPlain(key: string, value: unknown): boolean;
  /** Set for a rule that may have put any piece of a secret, or a number, into a text of its data. Ours do not. */
  readonly isForeign: boolean;
}

/**
 * Words data with no secret in it. Once a secret number has been read, any number may follow from it, unless it
 * stands in an object that says `isSecret: false`. Such a number is NaN to `word`, so it stays hidden through
 * whatever arithmetic is done there.
 */
export function withoutSecrets(word: (data: unknown) => Wording, data: unknown, masking: Masking): Wording {
  const { secrets, isPlain, isForeign } = masking;
  const numbers = secrets.map(String).filter((text) => text.trim() !== "" && !Number.isNaN(Number(text)));
  const texts = secrets
    .filter((secret) => typeof secret === "string")
    .filter((text) => !numbers.includes(text));
  const lowered = texts.map((text) => text.toLowerCase());
  const hidden = new Set([...texts, ...(isForeign ? numbers : [])]);
  const copies = new Map<object, object>();
  let hasMasked = false;

  function masked(value: unknown, key: string, isSecret: boolean): unknown {
    if (isPlain(key, value)) return value;
    if (typeof value === "number" && isSecret) return ((hasMasked = true), NaN);
    if (value instanceof Field) return ((hasMasked = true), value.masked());
    if (typeof value === "string") {
      const piece = value.toLowerCase();
      if (
        piece.length >= SHORTEST_PIECE &&
        lowered.some((text) => (isForeign ? text : text.split(/[/,=]/)).includes(piece))
      )
        hidden.add(value);
      // Such as the version "1.33".
      if (numbers.includes(value)) hidden.add(value);
      if (isForeign && isSecret) for (const number of value.match(NUMBER) ?? []) hidden.add(number);
    }
    if (!isPlainObject(value)) return value;
    if (copies.has(value)) return copies.get(value);
    const copy: Record<string, unknown> = Array.isArray(value) ? ([] as never) : {};
    copies.set(value, copy);
    const holdsSecret =
      typeof value.isSecret === "boolean" && "value" in value ? value.isSecret : numbers.length > 0;
    for (const [name, each] of Object.entries(value)) copy[name] = masked(each, name, holdsSecret);
    return copy;
  }

  const parts = partsOf(word(masked(data, "", numbers.length > 0)));
  const all = [...hidden, ...(hasMasked ? ["NaN"] : [])]
    .filter((secret) => secret.trim() !== "")
    .sort((a, b) => b.length - a.length);
  return parts.map((part) => {
    if (typeof part === "string") return all.reduce(hide, part);
    const text = all.reduce(hide, part.text);
    const code = JSON.stringify(part.code ?? "");
    // With a mask in it, code could not be pasted.
    return {
      ...part,
      text,
      code: text === part.text && all.reduce(hide, code) === code ? part.code : undefined,
    };
  });
}

/** Every number in a policy's options. */
export function numbersIn(options: unknown): number[] {
  if (typeof options === "number") return [options];
  return isPlainObject(options) ? Object.values(options).flatMap(numbersIn) : [];
}

/** Wherever it stands, and is no part of a longer word, of a path's index or of a mask. */
function hide(text: string, secret: string): string {
  const [first = "", ...rest] = text.split(secret);
  return rest.reduce((before, after) => {
    const isInWord =
      /[\p{L}\d]{2}/u.test(before.slice(-1) + secret.charAt(0)) ||
      /[\p{L}\d]{2}/u.test(secret.slice(-1) + after.charAt(0));
    const isInBrackets = before.endsWith("[") && after.startsWith("]") && /^(\d+|secret)$/.test(secret);
    return (
      before + ((isInWord && secret.length < 2 * SHORTEST_PIECE) || isInBrackets ? secret : ENCRYPTED) + after
    );
  }, first);
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  return Array.isArray(value) || Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;
}
