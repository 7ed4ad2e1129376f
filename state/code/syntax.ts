import type { AnyNode } from "acorn";
import { SMALL_NUMBER } from "./javascript-parser";

/** A node of the syntax tree, with the way back up. */
export interface Place {
  readonly node: AnyNode;
  readonly parent?: Place;
  /** The list in which the parent holds it, if any, and its position there. */
  readonly list?: readonly unknown[];
  readonly index?: number;
  /** Set where the serializer wrote it, to rebuild a captured value. */
  readonly isCaptured: boolean;
}

/** Visits every node in the order of the text. It does not recurse, since a tree can be deeper than the stack. */
export function walk(root: Place, visit: (place: Place) => void): void {
  const pending = [root];
  const next: Place[] = [];
  for (let place = pending.pop(); place !== undefined; place = pending.pop()) {
    visit(place);
    addChildren(place, next);
    // A list may have millions of items, so each waits only once the one before it has been visited.
    const { list, index = 0, parent, isCaptured } = place;
    if (list !== undefined) addItem(list, index + 1, parent, isCaptured, next);
    for (let last = next.pop(); last !== undefined; last = next.pop()) pending.push(last);
  }
}

function addChildren(parent: Place, children: Place[]): void {
  const { node } = parent;
  const { type } = node;
  if (type === "Identifier" || type === "Literal" || type === "TemplateElement") return;
  if (type === "NewExpression" && isNamed(node.callee, "RegExp")) return;
  if (
    type === "TaggedTemplateExpression" &&
    node.tag.type === "MemberExpression" &&
    isNamed(node.tag.property, "raw")
  ) {
    for (const { value } of node.quasi.quasis) value.cooked = value.raw;
  }
  for (const key in node) {
    const value: unknown = node[key as keyof AnyNode];
    if (typeof value !== "object") continue;
    // Each function stands in a `with`, whose object has the variables that it captures.
    const isCaptured = parent.isCaptured || (type === "WithStatement" && key === "object");
    if (Array.isArray(value)) addItem(value, 0, parent, isCaptured, children);
    else if (isNode(value))
      children.push({ node: value, parent, list: undefined, index: undefined, isCaptured });
  }
}

/** Adds the list's first node from a position on. */
function addItem(
  list: readonly unknown[],
  from: number,
  parent: Place | undefined,
  isCaptured: boolean,
  places: Place[],
): void {
  for (let index = from; index < list.length; index++) {
    const node = list[index];
    if (isNode(node)) return void places.push({ node, parent, list, index, isCaptured });
  }
}

/** Only a leaf holds any other kind of object. */
function isNode(value: unknown): value is AnyNode {
  return value !== null && value !== SMALL_NUMBER;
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
