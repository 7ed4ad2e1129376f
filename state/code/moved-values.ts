import type { AnyNode } from "acorn";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { stateGap } from "../gaps";
import { closureContents, holdsCapturedData } from "./closure-contents";
import { localName } from "./closure-names";
import { LARGEST_CODE } from "./code-reader";
import type { Variable } from "./contents";
import { visitStatements } from "./javascript-parser";
import { isCallOf, type Place } from "./syntax";
import { Unreadable } from "./unreadable";

/** A closure's text, in its two parts. */
interface Outline {
  /** The functions, each without the variables that it captures. */
  readonly source: string;
  /** By local name, what the serializer wrote for each captured value. */
  readonly values: ReadonlyMap<string, string>;
}

/**
 * The captured variables of a dynamic provider that differ from those in state, if its code is the same.
 * Undefined if nothing differs, or the code does.
 */
export function movedValues(resource: Resource, context: ReaderContext): readonly Variable[] | undefined {
  const { type, inputs, change } = resource;
  const [before, after] = [change?.previous?.inputs.at("__provider"), inputs.at("__provider")];
  if (before === undefined || change?.operation === "same" || after.isIgnored) return undefined;
  const [old, current] = [before.string, after.string];
  const hasTexts = old !== undefined && current !== undefined;
  if (hasTexts ? old === current : !change?.changed.includes(after.path)) return undefined;
  if (!hasTexts || type.startsWith("pulumi-python")) return void context.gap(stateGap("codeChangeHidden"));

  // Many resources share one provider.
  const known = context.once(comparisons);
  const key = `${old.length} ${old}${current}`;
  if (!known.has(key)) known.set(key, compare(old, current));
  return known.get(key);
}

function comparisons(): Map<string, readonly Variable[] | undefined> {
  return new Map();
}

/** The pack has reported a new text that is too large or no JavaScript. Beside such a text, the code has changed. */
function compare(old: string, current: string): Variable[] | undefined {
  if (Math.max(old.length, current.length) > LARGEST_CODE) return undefined;
  try {
    const [before, after] = [outlineOf(old), outlineOf(current)];
    if (before.source !== after.source) return undefined;
    const moved = [...new Set([...after.values.keys(), ...before.values.keys()])].filter(
      (name) => before.values.get(name) !== after.values.get(name),
    );
    const { holderOf } = closureContents(current);
    return [...new Set(moved.map((name) => holderOf(name)?.shown))];
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

function outlineOf(text: string): Outline {
  const source: string[] = [];
  const values = new Map<string, string>();
  visitStatements(text, (statement) => {
    const captured = holdsCapturedData(statement) ? statement : capturedBy(statement);
    const { start, end } = captured ?? { start: statement.end, end: statement.end };
    source.push(text.slice(statement.start, start), text.slice(end, statement.end));
    for (const place of captured === undefined ? [] : valuesIn({ node: captured, isCaptured: true })) {
      // A small number has no position of its own.
      const { start, end } = (place.parent ?? place).node;
      const name = localName(place);
      values.set(name, (values.get(name) ?? "") + text.slice(start, end));
    }
  });
  return { source: source.join(""), values };
}

/** The object of the `with` that the serializer puts around each function. */
function capturedBy(node: AnyNode | null | undefined): AnyNode | undefined {
  switch (node?.type) {
    case "WithStatement":
      return node.object;
    case "FunctionDeclaration":
    case "FunctionExpression":
      return capturedBy(node.body.body[0]);
    case "ReturnStatement":
      return capturedBy(node.argument);
    case "CallExpression":
      return capturedBy(node.callee);
    case "MemberExpression":
      return capturedBy(node.object);
    default:
      return undefined;
  }
}

/** The innermost values that have a name of their own. */
function* valuesIn(place: Place): Iterable<Place> {
  const parts = partsOf(place.node);
  if (parts === undefined) yield place;
  for (const node of parts ?? []) yield* valuesIn({ node, parent: place, isCaptured: true });
}

function partsOf(node: AnyNode): readonly AnyNode[] | undefined {
  switch (node.type) {
    case "VariableDeclaration":
      return node.declarations;
    case "VariableDeclarator":
      return node.init ? [node.init] : undefined;
    case "ExpressionStatement":
      return [node.expression];
    case "AssignmentExpression":
      return [node.right];
    case "ObjectExpression":
      return node.properties;
    case "Property":
      return [node.value];
    case "CallExpression":
      return isCallOf(node, "Object", "defineProperty") ? node.arguments.slice(2) : undefined;
    default:
      return undefined;
  }
}
