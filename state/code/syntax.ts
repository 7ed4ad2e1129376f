import type { AnyNode } from "acorn";
import { SMALL_NUMBER } from "./javascript-parser";

/** A node of the syntax tree, with the way back up. */
export interface Place {
  readonly node: AnyNode;
  readonly parent?: Place;
  /** Its position, if the parent holds it in a list. */
  readonly index?: number;
  /** Set where the serializer wrote it, to rebuild a captured value. */
  readonly isCaptured: boolean;
}

const LEAVES: ReadonlySet<string> = new Set(["Identifier", "Literal", "TemplateElement"]);

/** Visits every node in the order of the text. It does not recurse, since a tree can be deeper than the stack. */
export function walk(root: Place, visit: (place: Place) => void): void {
  const open: Iterator<Place, void>[] = [[root].values()];
  for (let last = open.at(-1); last !== undefined; last = open.at(-1)) {
    const { done, value: place } = last.next();
    if (done) {
      open.pop();
    } else {
      visit(place);
      if (!LEAVES.has(place.node.type)) open.push(childrenOf(place));
    }
  }
}

function* childrenOf(parent: Place): Iterator<Place, void> {
  const { node } = parent;
  if (node.type === "NewExpression" && isNamed(node.callee, "RegExp")) return;
  if (
    node.type === "TaggedTemplateExpression" &&
    node.tag.type === "MemberExpression" &&
    isNamed(node.tag.property, "raw")
  ) {
    for (const { value } of node.quasi.quasis) value.cooked = value.raw;
  }
  for (const key in node) {
    const value: unknown = node[key as keyof AnyNode];
    if (typeof value !== "object") continue;
    // Each function stands in a `with`, whose object has the variables that it captures.
    const isCaptured = parent.isCaptured || (node.type === "WithStatement" && key === "object");
    if (isNode(value)) yield { node: value, parent, isCaptured };
    if (!Array.isArray(value)) continue;
    for (let index = 0; index < value.length; index++) {
      const item: unknown = value[index];
      if (isNode(item)) yield { node: item, parent, index, isCaptured };
    }
  }
}

function isNode(value: unknown): value is AnyNode {
  return typeof value === "object" && value !== null && "type" in value && value !== SMALL_NUMBER;
}

/** The text of a literal or of a piece of a template, which is empty for a literal that is no string. */
export function textOf(node: AnyNode): string | undefined {
  if (node.type === "Literal") return typeof node.value === "string" ? node.value : "";
  return node.type === "TemplateElement" ? (node.value.cooked ?? node.value.raw) : undefined;
}

export function isNamed(node: AnyNode, name: string): boolean {
  return node.type === "Identifier" && node.name === name;
}

/** Whether the node is a call such as `Object.create()`. */
export function isCallOf(node: AnyNode | undefined, object: string, method: string): boolean {
  const callee = node?.type === "CallExpression" ? node.callee : undefined;
  return (
    callee?.type === "MemberExpression" && isNamed(callee.object, object) && isNamed(callee.property, method)
  );
}
