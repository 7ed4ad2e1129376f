import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../../tools/engine/files";

export const PAGES = ["README.md", "CHANGELOG.md", "examples/README.md"].concat(
  readdirSync(join(CHECKOUT, "docs"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
);

export const read = (page: string) => readFileSync(join(CHECKOUT, page), "utf8");

/** The text under a second-level heading. */
export function section(page: string, heading: string) {
  const text = read(page)
    .split(/^## /m)
    .find((part) => part.startsWith(`${heading}\n`));
  assert.ok(text, `${page} has no section "${heading}"`);
  return text;
}

export const blocks = (text: string, language: string) =>
  Array.from(text.matchAll(new RegExp(`^\`\`\`(?:${language})\\n(.*?)^\`\`\``, "gms")), (match) => match[1]);

/** The blocks whose first line is a comment with a file's name. */
export const filesIn = (page: string) =>
  Object.fromEntries(
    blocks(read(page), "ts|js|yaml").map((block) => [/^(?:\/\/|#) (\S+)/.exec(block)[1], block]),
  );

/** The rows of the tables in a text, each cell as the list of its code spans. */
export const rows = (text: string) =>
  text
    .split("\n")
    .filter((line) => line.startsWith("|") && line.includes("`"))
    .map((line) =>
      line
        .split("|")
        .slice(1, -1)
        .map((cell) => Array.from(cell.matchAll(/`([^`]+)`/g), (match) => match[1])),
    );
