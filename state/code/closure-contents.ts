import type { AnyNode } from "acorn";
import type { Holder } from "../paths/find-paths";
import { lastKeyOf, localName, Names, variableOf } from "./closure-names";
import type { Contents, HeldString } from "./contents";
import { visitStatements } from "./javascript-parser";
import { LostContents, type LostType } from "./lost-contents";
import { type Place, textOf, walk } from "./syntax";

export interface ClosureContents extends Contents {
  /** The captured objects whose contents the serializer has dropped. */
  readonly lost: readonly { readonly type: LostType; readonly holder: Holder | undefined }[];
}

/** A closure can hold a million of these, so each keeps only its local name. */
class ClosureString implements HeldString {
  readonly isCaptured: boolean;
  readonly isContinuation: boolean;
  /** The items of a list share its name. */
  private readonly name: string;
  private readonly index?: number;

  constructor(
    readonly text: string,
    place: Place,
    private readonly names: Names,
  ) {
    const list = place.parent?.node.type === "ArrayExpression" ? place.parent : undefined;
    this.isCaptured = place.isCaptured;
    this.isContinuation = isContinuation(place);
    this.name = localName(list ?? place);
    this.index = list && place.index;
  }

  get key(): string {
    return lastKeyOf(this.name);
  }

  get owner(): string | undefined {
    return this.isCaptured ? variableOf(this.name) : undefined;
  }

  holder(): Holder | undefined {
    return this.names.holderOf(this.index === undefined ? this.name : `${this.name}[${this.index}]`);
  }
}

/**
 * What a closure from Pulumi's serializer holds. Comments and regular expressions are not strings. A captured number
 * that is large enough to be a time counts as one.
 */
export function closureContents(code: string): ClosureContents {
  const strings: HeldString[] = [];
  const names = new Names();
  const lost = new LostContents();

  visitStatements(code, (statement) => {
    const isSource = !holdsCapturedData(statement);
    walk({ node: statement, isCaptured: !isSource }, (place) => {
      const { node, isCaptured } = place;
      if (!isSource) lost.note(place);
      const isNumber = isCaptured && node.type === "Literal" && typeof node.value === "number";
      const text = isNumber ? String(node.value) : textOf(node);
      if (text !== undefined) {
        if (text !== "") strings.push(new ClosureString(text, place, names));
      } else if (node.type === "Identifier") {
        if (isSource) names.noteWritten(node.name);
        if (node.name.startsWith("__")) names.noteUse(node.name, place);
      }
    });
  });

  return {
    strings,
    holderOf: (variable) => names.holderOf(variable as string),
    lost: lost.variables.map(([variable, type]) => ({ type, holder: names.holderOf(variable) })),
  };
}

/** The serializer rebuilds captured objects around the functions, with `var`, assignments and calls. */
export function holdsCapturedData(statement: AnyNode): boolean {
  return (
    statement.type === "ExpressionStatement" ||
    (statement.type === "VariableDeclaration" && statement.kind === "var")
  );
}

/** As in `host + "/home/a/b"` and `${host}/home/a/b`, and not in `"cat " + "/home/a/b"`. */
function isContinuation({ node, parent, index = 0 }: Place): boolean {
  if (node.type === "TemplateElement") return index > 0;
  const above = parent?.node;
  if (above?.type !== "BinaryExpression" || above.operator !== "+" || above.right !== node) return false;
  const previous = above.left.type === "BinaryExpression" ? above.left.right : above.left;
  return !/[\s="']/.test(textOf(previous)?.at(-1) ?? "");
}
