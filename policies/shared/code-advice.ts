import type { Wording } from "../../core/fix";
import type { Resource } from "../../core/resource";
import { listOf } from "../../core/text";
import type { CodeKind } from "../../state/code/code-reader";
import { cleanState, liftIgnoredPath } from "../../state/fixes";

/** What every finding in serialized code says of that code. */
export interface InCode {
  readonly code: CodeKind;
  /** Set when `ignoreChanges` keeps the old code. */
  readonly isIgnored: boolean;
}

/** The first of what was found, and how much else there is. */
export interface Some<Item> {
  readonly found: readonly Item[];
  readonly more?: number;
}

const MOST_NAMED = 5;

export function inCode(code: CodeKind, { inputs }: Resource): InCode {
  return { code, isIgnored: inputs.at(inputOf(code)).isIgnored };
}

export function some<Item>(all: readonly Item[]): Some<Item> {
  return {
    found: all.slice(0, MOST_NAMED),
    ...(all.length > MOST_NAMED && { more: all.length - MOST_NAMED }),
  };
}

export function listSome({ found, more }: Some<string>): string {
  return listOf(more === undefined ? found : [...found, `${more} more`]);
}

export function subjectOf({ code }: InCode): string {
  return code === "lambda-callback" ? "The callback" : "The dynamic provider";
}

/** " in cfg.token", or nothing where no name may be shown. */
export function whereHeld(holder: string | undefined): string {
  return holder === undefined ? "" : ` in ${holder.endsWith("()") ? `a call of ${holder}` : holder}`;
}

/** What it takes for repaired code to reach state. A function is simply updated. */
export function deploying({ code, isIgnored }: InCode): Wording {
  return [code !== "lambda-callback" && cleanState, isIgnored && liftIgnoredPath(inputOf(code))];
}

function inputOf(code: CodeKind): string {
  return code === "lambda-callback" ? "code" : "__provider";
}
