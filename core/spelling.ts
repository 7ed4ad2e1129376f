/** That of the user's program. Code is given for all but the last. */
export type Language = "typescript" | "python" | "go" | "csharp" | "yaml" | "other";

const KEY = "[a-z][A-Za-z\\d]*(?:\\[\\d+\\])*";
/** The user's text, or a path as `ignoreChanges` needs it. An address may have quotes of its own. */
export const QUOTED = /("(?:\["[^"]*"]|[^"])*")/;
const QUOTE_OR_PATH = new RegExp(
  `${QUOTED.source}|\`[^\`]*\`|(?<![\\w./@-])(${KEY}(?:\\.${KEY})*)((?:\\.[A-Z][\\w.]*)?)`,
  "g",
);
/** A single lower-case word may as well be English. */
const IS_PATH = /^[a-z][a-z\d]+[A-Z]|[.[]/;
/** Below these, the keys are data: a chart's values, or a manifest. */
const FREE_FORM = /^(values|spec)\./;

/** A property's name, as that language's SDKs have it. */
export function keyIn(language: Language, key: string): string {
  if (language === "python") return snakeCase(key);
  return language === "go" || language === "csharp" ? key.charAt(0).toUpperCase() + key.slice(1) : key;
}

/** Respells each property path in a text. */
export function respelled(text: string, spell: (key: string) => string): string {
  return text.replace(QUOTE_OR_PATH, (whole, _quoted, path = "", tail: string) => {
    // A capital after a dot starts the keys of a template, or else the name of a class.
    const isClass = tail !== "" && !/[A-Z]/.test(path);
    return IS_PATH.test(path) && !FREE_FORM.test(path) && !isClass
      ? path.replace(/[a-z]\w*/g, spell) + tail
      : whole;
  });
}

export function snakeCase(key: string): string {
  return key.replace(/(?<=[a-z\d])[A-Z]+/g, (hump) => `_${hump.toLowerCase()}`);
}

export function camelCase(key: string): string {
  return key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}
