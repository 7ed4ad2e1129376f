import type { Code } from "./fix";
import { leafOf } from "./property-path";
import { keyIn, type Language } from "./spelling";
import { nameOf, placeOf } from "./urn";

// The code of a fix, as it can be pasted.

type Options = NonNullable<Code["options"]>;

interface Syntax {
  value(value: unknown): string;
  /** One line among a resource's arguments. */
  entry(key: string, value: string, isNested: boolean): string;
  option(key: keyof Options, value: true | string[]): string;
  readonly comment: string;
}

const json = (value: unknown): string =>
  Array.isArray(value) ? `[${itemsOf(value)}]` : JSON.stringify(value);
const itemsOf = (list: readonly unknown[], each = json): string => list.map((item) => each(item)).join(", ");
const python = (value: unknown): string =>
  typeof value === "boolean" ? (value ? "True" : "False") : json(value);
const csharp = (value: unknown): string => (Array.isArray(value) ? `{ ${itemsOf(value)} }` : json(value));

function go(value: unknown): string {
  if (Array.isArray(value)) return `pulumi.StringArray{${itemsOf(value, go)}}`;
  return `pulumi.${typeof value === "string" ? "String" : typeof value === "number" ? "Int" : "Bool"}(${json(value)})`;
}

const SYNTAXES: Readonly<Partial<Record<Language, Syntax>>> = {
  typescript: {
    value: json,
    entry: (key, value) => `${key}: ${value},`,
    option: (key, value) => `{ ${key}: ${json(value)} }`,
    comment: "//",
  },
  python: {
    value: python,
    entry: (key, value, isNested) => (isNested ? `"${key}": ${value},` : `${key}=${value},`),
    option: (key, value) => `opts=pulumi.ResourceOptions(${keyIn("python", key)}=${python(value)})`,
    comment: "#",
  },
  go: {
    value: go,
    entry: (key, value) => `${key}: ${value},`,
    option(key, value) {
      if (value === true) return `pulumi.${keyIn("go", key)}(true)`;
      return key === "aliases"
        ? `pulumi.Aliases([]pulumi.Alias{${itemsOf(value, (urn) => `{URN: pulumi.URN(${json(urn)})}`)}})`
        : `pulumi.IgnoreChanges([]string{${itemsOf(value)}})`;
    },
    comment: "//",
  },
  csharp: {
    value: csharp,
    entry: (key, value) => `${key} = ${value},`,
    option(key, value) {
      const text =
        key === "aliases"
          ? `{ ${itemsOf(value as string[], (urn) => `new Alias { Urn = ${json(urn)} }`)} }`
          : csharp(value);
      return `new CustomResourceOptions { ${keyIn("csharp", key)} = ${text} }`;
    },
    comment: "//",
  },
  yaml: {
    value: json,
    entry: (key, value) => `${key}: ${value}`,
    option: (key, value) => `options: { ${key}: ${json(value)} }`,
    comment: "#",
  },
};

/**
 * Undefined where there is none to give.
 *
 * @param urn The resource that the finding is on.
 */
export function snippetOf(
  { set = [], options = {}, command }: Code,
  language: Language,
  urn: string,
): string | undefined {
  const its = { urn, name: nameOf(urn), stack: placeOf(urn).stack };
  if (command !== undefined)
    return command.map((word) => shellWord(typeof word === "string" ? word : its[word.its])).join(" ");
  const syntax = SYNTAXES[language];
  // Below a capital, the path is in the text of a template.
  if (syntax === undefined || set.some(({ path }) => /\.[A-Z*]/.test(path))) return undefined;
  const entries = set.map(({ path, value }) => {
    const holder = path.slice(0, Math.max(0, path.lastIndexOf(".")));
    const entry = syntax.entry(keyIn(language, leafOf(path)), syntax.value(value), holder !== "");
    return holder === ""
      ? entry
      : `${entry} ${syntax.comment} in ${holder.replace(/\w+/g, (key) => keyIn(language, key))}`;
  });
  return [
    ...entries,
    ...Object.entries(options).map(([key, value]) => syntax.option(key as keyof Options, value)),
  ].join("\n");
}

const REFRESHED_UPDATE = /(^|Run `)pulumi up --refresh (--stack \S+) /g;

/** A command, or a message that quotes one, for whoever must not go round `clusterguard up`. */
export function throughCommand(text: string): string {
  return text.replace(REFRESHED_UPDATE, "$1clusterguard up $2 -- --refresh ");
}

export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
