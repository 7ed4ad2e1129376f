import { basename, isAbsolute, relative, sep } from "node:path";
import { printableJson } from "../printable";
import type { Result } from "../result";
import { github } from "./github";
import { markdown } from "./markdown";
import { sarif } from "./sarif";
import { type Screen, text } from "./text";

export const FORMAT_NAMES = ["text", "json", "markdown", "sarif", "github"] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

export const FORMATS: Record<FormatName, (result: Result, screen?: Screen) => string> = {
  text,
  json: printableJson,
  markdown: (result) => markdown(toPost(result)),
  sarif: (result) => sarif(toPost(result)),
  github: (result) => github(toPost(result)),
};

/** These formats are posted where anyone may read them, and a path from outside may name someone's home folder. */
function toPost(result: Result): Result {
  const stacks = result.stacks.map((stack) => {
    const { source, name, error } = stack;
    const config = stack.config && shownPath(stack.config);
    if (source === null) return { ...stack, config };
    const shown = shownPath(source);
    return {
      ...stack,
      config,
      source: shown,
      name: name === source ? shown : name,
      error: error && error.replaceAll(source, shown),
    };
  });
  return {
    ...result,
    stacks,
    skipped: result.skipped?.map(({ path, reason }) => ({ path: shownPath(path), reason })),
  };
}

function shownPath(path: string): string {
  const fromHere = isAbsolute(path) ? relative("", path).replaceAll(sep, "/") : path;
  return fromHere.startsWith("../") || isAbsolute(fromHere) ? basename(path) : fromHere;
}
