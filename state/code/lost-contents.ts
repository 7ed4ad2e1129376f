import type { AnyNode } from "acorn";
import { localName, variableOf } from "./closure-names";
import { isCallOf, isNamed, type Place } from "./syntax";

// The serializer copies an object's properties. These classes keep their contents where no property shows them, so
// the copy has only the class's prototype, or those of its methods that the code calls.

const LOST_TYPES = ["Set", "Map", "Date", "Buffer"] as const;
export type LostType = (typeof LOST_TYPES)[number];

/** Learns which of the serializer's variables are such copies, from the nodes that rebuild captured values. */
export class LostContents {
  private readonly types = new Map<string, LostType>();
  /** A class that extends one of them has lost nothing. Its instances have. */
  private readonly prototypes = new Set<string | undefined>();

  note(place: Place): void {
    const { node, parent } = place;
    if (node.type === "CallExpression" && isCallOf(node, "Object", "defineProperty")) {
      const [target, key] = node.arguments;
      if (target?.type === "Identifier" && key?.type === "Literal" && key.value === "constructor")
        this.prototypes.add(target.name);
    }
    const isParent = node.type === "Identifier" && isCallOf(parent?.node, "Object", "create");
    const type = isParent ? this.types.get(node.name) : typeWithPrototype(node);
    if (type === undefined) return;
    const variable = variableOf(localName(place));
    if (variable !== undefined) this.types.set(variable, type);
  }

  get variables(): [variable: string, type: LostType][] {
    return [...this.types].filter(([variable]) => !this.prototypes.has(variable));
  }
}

/** For `global.Set.prototype` and its like. */
function typeWithPrototype(node: AnyNode): LostType | undefined {
  if (node.type !== "MemberExpression" || !isNamed(node.property, "prototype")) return undefined;
  const { object } = node;
  if (object.type !== "MemberExpression" || !isNamed(object.object, "global")) return undefined;
  return LOST_TYPES.find((type) => isNamed(object.property, type));
}
