import { isUtf8 } from "node:buffer";
import type * as Yaml from "js-yaml";
import { parse, type ParseError, printParseErrorCode, visit } from "jsonc-parser";
import { decode, getBOMEncoding } from "whatwg-encoding";
import { isObject } from "../../core/json";
import { quote, wordsOf } from "../../core/text";

// The text of a config, as people save and type it.

export const AS_TYPED = { allowTrailingComma: true, allowEmptyContent: true };

/** By the character that the parser stopped at. */
const SLIPS: readonly [RegExp, string][] = [
  [/#/, "has a comment that starts with #, and not with //"],
  [/['‘’“”„]/, "has another quotation mark than the plain double one"],
  [/[\u00a0\u200b\u202f]/, "has a space that is not a plain one"],
];

export function textOf(bytes: Buffer): string {
  return decode(bytes, "UTF-8");
}

/** Whether `textOf` loses nothing. */
export function isUnicode(bytes: Buffer): boolean {
  return getBOMEncoding(bytes) !== null || isUtf8(bytes);
}

/** Throws the cause if the text is not JSON, even with comments and trailing commas allowed. */
export function parseConfig(text: string): unknown {
  const errors: ParseError[] = [];
  const config: unknown = parse(text, errors, AS_TYPED);
  const [first] = errors;
  if (first === undefined) return config;
  if (text.includes("\0")) throw new Error("it is UTF-16 without a byte order mark. Save it as UTF-8.");
  if (isYaml(text)) throw new Error("it is YAML, and Pulumi takes a policy config only as JSON.");
  const [, slip] = SLIPS.find(([pattern]) => pattern.test(text.charAt(first.offset))) ?? [];
  throw new Error(
    `line ${lineAt(text, first.offset)} ${slip ?? `is not JSON (${wordsOf(printParseErrorCode(first.error)).join(" ")})`}.`,
  );
}

/** Of two such keys the last counts, in silence. */
export function repeatedKeys(text: string): string[] {
  const objects: Set<string>[] = [];
  const warnings: string[] = [];
  visit(text, {
    onObjectBegin: () => void objects.push(new Set()),
    onObjectEnd: () => void objects.pop(),
    onObjectProperty(key, _offset, _length, line) {
      if (objects.at(-1)?.has(key))
        warnings.push(
          `${quote(key)} is written again on line ${line + 1}, so Pulumi ignores the earlier one.`,
        );
      objects.at(-1)?.add(key);
    },
  });
  return warnings;
}

export function formsRefusedByPulumi(bytes: Buffer, text: string): string[] {
  const mark = getBOMEncoding(bytes);
  const strictly = (options: object, form: string): string | undefined => {
    const errors: ParseError[] = [];
    parse(text, errors, { ...AS_TYPED, ...options });
    return errors[0] && `has ${form} on line ${lineAt(text, errors[0].offset)}`;
  };
  const forms = [
    mark &&
      (mark === "UTF-8" ? "begins with a byte order mark" : "is UTF-16, as Windows PowerShell's > writes it"),
    strictly({ disallowComments: true }, "a comment"),
    strictly({ allowTrailingComma: false }, "a comma before the bracket"),
  ];
  return [
    ...forms.flatMap((form) =>
      form
        ? `The file ${form}. clusterguard takes that, but Pulumi itself takes only plain JSON in UTF-8.`
        : [],
    ),
    ...(isUnicode(bytes) ? [] : ["The file is not UTF-8, so its accented letters are read wrongly."]),
  ];
}

function isYaml(text: string): boolean {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most configs are JSON
  const { load } = require("js-yaml") as typeof Yaml;
  try {
    return !/^[^:]*[{[]/.test(text) && isObject(load(text));
  } catch {
    return false;
  }
}

function lineAt(text: string, index: number): number {
  return text.slice(0, index).split(/\r\n?|\n/).length;
}
