import type { AnyNode } from "acorn";
import { shorten } from "../../core/text";
import type { Holder } from "../paths/find-paths";
import { isCallOf, type Place, textOf } from "./syntax";

// A local name is what one statement tells of a value's place. It starts with a variable of the serializer's own,
// as in `__cfg_tls.ca`, or else with a dot, as in `.file`. An argument is named after its function, as `.open()`.

const LONGEST_NAME = 80;
const DEEPEST_NAME = 12;
const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

/** Turns local names into those that the user knows, once the whole closure has been seen. */
export class Names {
  /** Where each of the serializer's own variables is put. */
  private readonly uses = new Map<string, string>();
  /** The names in the program's own source. */
  private readonly written = new Set<string>();

  noteWritten(name: string): void {
    this.written.add(name);
  }

  noteUse(variable: string, place: Place): void {
    if (this.uses.has(variable) || !isStored(place)) return;
    const name = localName(place);
    // A class and its prototype hold each other.
    if (!/\.(constructor|prototype)$/.test(name)) this.uses.set(variable, name);
  }

  /** Such as `cfg.tls.ca`. */
  holderOf(local: string): Holder | undefined {
    const exact = this.resolve(local, DEEPEST_NAME).replace(/^\./, "");
    if (exact === "" || exact.startsWith("[")) return undefined;
    // A key that the source does not name is data, and may be part of a secret.
    const shown = exact.replace(/(?<=^|\.)[^.[(]+/g, (name) => (this.written.has(name) ? name : "*"));
    return { exact, shown: /^[*.]+$/.test(shown) ? undefined : shorten(shown, LONGEST_NAME) };
  }

  private resolve(local: string, depth: number): string {
    const variable = variableOf(local);
    if (variable === undefined) return local;
    const rest = local.slice(variable.length);
    const use = this.uses.get(variable);
    if (use === undefined) return `.${shorten(variable.slice(2), LONGEST_NAME)}${rest}`;
    return depth === 0 ? rest : this.resolve(use, depth - 1) + rest;
  }
}

/** The serializer's variable that a local name starts with. */
export function variableOf(local: string): string | undefined {
  return /^__[^.[]*/.exec(local)?.[0];
}

/** The last key of a local name. An Output's `value` says nothing of its contents, nor a function's name of its argument. */
export function lastKeyOf(local: string): string {
  if (local.endsWith("()")) return "";
  return /([^.[\]]+)(?:\[\d+\])*$/.exec(local.replace(/\.value$/, "").slice(-200))?.[1] ?? "";
}

export function localName({ node, parent, index }: Place, depth = DEEPEST_NAME): string {
  if (parent === undefined || depth === 0) return "";
  const outer = (): string => localName(parent, depth - 1);
  const above = parent.node;
  switch (above.type) {
    case "Property":
      return definedProperty(parent) ?? outer() + (above.value === node ? keyOf(above.key) : "");
    case "ArrayExpression":
      return `${outer()}[${index}]`;
    case "VariableDeclarator":
      return reference(above.id);
    case "AssignmentExpression":
      return reference(above.left);
    case "CallExpression": {
      if (isCallOf(above, "Object", "create") || isCallOf(above, "Promise", "resolve")) return outer();
      const [target] = above.arguments;
      if (target && isCallOf(above, "Object", "defineProperty")) return reference(target);
      const callee = keyOf(above.callee.type === "MemberExpression" ? above.callee.property : above.callee);
      return callee === "" || node.type === "ObjectExpression" || node.type === "ArrayExpression"
        ? ""
        : `${callee}()`;
    }
    case "ObjectExpression":
    case "MemberExpression":
    case "TemplateLiteral":
    case "TaggedTemplateExpression":
    case "BinaryExpression":
    case "LogicalExpression":
    case "ConditionalExpression":
      return outer();
    default:
      return "";
  }
}

/** The serializer writes methods, and the properties of a frozen object, with `Object.defineProperty()`. */
function definedProperty(property: Place): string | undefined {
  const call = property.parent?.parent?.node;
  if (call?.type !== "CallExpression" || !isCallOf(call, "Object", "defineProperty")) return undefined;
  const [target, key] = call.arguments;
  return target && key && reference(target) + keyOf(key);
}

function reference(target: AnyNode, steps = DEEPEST_NAME): string {
  if (target.type === "MemberExpression" && steps > 0)
    return reference(target.object, steps - 1) + keyOf(target.property);
  if (target.type !== "Identifier") return "";
  return (target.name.startsWith("__") ? "" : ".") + shorten(target.name, 4 * LONGEST_NAME);
}

/** A key that is no identifier is left out. */
function keyOf(key: AnyNode): string {
  const name = key.type === "Identifier" ? key.name : (textOf(key) ?? "");
  return name.length <= LONGEST_NAME && IDENTIFIER.test(name) ? `.${name}` : "";
}

function isStored({ node, parent }: Place): boolean {
  const above = parent?.node;
  return (
    above?.type === "ArrayExpression" ||
    (above?.type === "Property" && above.value === node) ||
    (above?.type === "AssignmentExpression" && above.right === node)
  );
}
