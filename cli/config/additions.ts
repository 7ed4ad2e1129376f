import { findNodeAtLocation, type Node, parseTree, stripComments } from "jsonc-parser";
import type { Exemption } from "../../core/exemptions";
import { AS_TYPED } from "./json-text";

/** A config's text with more exemptions for the policy at `path`. All else stays as it was typed, comments too. */
export function withExemptions(text: string, path: readonly string[], added: readonly Exemption[]): string {
  const root = parseTree(text, [], AS_TYPED);
  if (root === undefined)
    return withExemptions(`${text.trim() === "" ? "" : `${text.trimEnd()}\n`}{}\n`, path, added);

  const keys = [...path, "exemptions"];
  const nodes = [
    root,
    ...keys.flatMap((_, index) => findNodeAtLocation(root, keys.slice(0, index + 1)) ?? []),
  ];
  const node = nodes.at(-1) ?? root;
  const missing = keys.slice(nodes.length - 1).reduceRight<object>((value, key) => ({ [key]: value }), added);
  if (node.children !== undefined) return appended(text, node, missing);
  // A policy that has only a level, or a null.
  const value = { ...(node.type === "string" && { enforcementLevel: node.value as string }), ...missing };
  return text.slice(0, node.offset) + laidOut(text, node, value) + text.slice(node.offset + node.length);
}

/** The library's own edits would move a comment from the last member to the new one. */
function appended(text: string, node: Node, members: object): string {
  const last = node.children?.at(-1);
  const [start, end] = [
    last === undefined ? node.offset + 1 : last.offset + last.length,
    node.offset + node.length,
  ];
  const rest = text.slice(start, end - 1);
  const comma = last !== undefined && !stripComments(rest).includes(",") ? "," : "";
  return (
    text.slice(0, start) + comma + rest.trimEnd() + laidOut(text, node, members).slice(1) + text.slice(end)
  );
}

/** With the file's own indentation and line ends, for the line on which `node` starts. */
function laidOut(text: string, node: Node, value: object): string {
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", node.offset) + 1))?.[0] ?? "";
  return JSON.stringify(value, undefined, step).replaceAll(
    "\n",
    (text.includes("\r\n") ? "\r\n" : "\n") + margin,
  );
}
