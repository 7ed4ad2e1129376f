import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import ts from "typescript";
import type { Fix } from "../../core/fix";
import { CHECKOUT } from "../../tools/engine/files";

const sourcesUnder = (...folders: string[]) =>
  folders.flatMap((folder) =>
    readdirSync(join(CHECKOUT, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".ts"))
      .map((file) => join(CHECKOUT, folder, file)),
  );

export const SOURCES = sourcesUnder("readers", "policies", "live");
export const CATALOGUES = SOURCES.filter((file) => file.endsWith("fixes.ts"));
export const allFixes = () => CATALOGUES.flatMap((file) => Object.values<Fix>(createRequire(file)(file).fix));

/** Every node of a file's syntax tree. */
export function nodesOf(file: string) {
  const nodes: ts.Node[] = [
    ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true),
  ];
  for (const node of nodes) ts.forEachChild(node, (child) => void nodes.push(child));
  return nodes;
}
