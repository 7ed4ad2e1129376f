/** Control characters, and the invisible ones that reorder a line. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}]/gu;
const LONGEST_MESSAGE = 2000;
const LONGEST_QUOTE = 240;

/** Makes a message safe for a terminal and for Pulumi, which reads `<{%...%}>` as colour. */
export function cleanMessage(message: string): string {
  return withoutUnprintables(shorten(message, LONGEST_MESSAGE)).replaceAll("<{%", "<{ %");
}

export function withoutUnprintables(text: string): string {
  return text.replace(UNPRINTABLE, "\uFFFD");
}

/** Sets the user's text apart in a message, at a bounded length. */
export function quote(text: string): string {
  return `"${shorten(text, LONGEST_QUOTE)}"`;
}

/** Joins the sentences that apply. */
export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

/** "a", "a and b", "a, b and c". */
export function listOf(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/** "1 day", "2 days". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** The lower-case words of a name in camelCase, snake_case or kebab-case. */
export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

/** Cuts from the middle, since both ends of a path matter. */
export function shorten(text: string, longest: number): string {
  return text.length <= longest ? text : `${text.slice(0, longest / 2)}…${text.slice(1 - longest / 2)}`;
}
