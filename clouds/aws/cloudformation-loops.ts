import type { Field } from "../../core/field";
import type { ReaderContext } from "../../core/reader";
import { AUTO_SCALING_GROUP, EKS_NODE_GROUP, templateGap } from "./cloudformation-template";

const LOOP = "Fn::ForEach::";
/** Nested loops and YAML's aliases both multiply. A real template makes 500 resources at most. */
const MOST_VALUES = 200_000;
const DEEPEST = 100;

/** Where each kind of group has its sizes. */
const SIZES = new Map([
  [AUTO_SCALING_GROUP, { at: ["Properties"], keys: ["MinSize", "DesiredCapacity", "MaxSize"] }],
  [EKS_NODE_GROUP, { at: ["Properties", "ScalingConfig"], keys: ["MinSize", "DesiredSize", "MaxSize"] }],
]);

type Mapping = Record<string, unknown>;
/** The item that each enclosing loop is at, by its identifier. Undefined if its list is not in the template. */
type Items = ReadonlyMap<string, string | undefined>;

class TooLarge extends Error {}

/** A template's resources as `Fn::ForEach` makes them. Each that cannot be judged is a gap. */
export function unrolledResources(body: Field, template: unknown, context: ReaderContext): Field {
  const written = body.holding(template).at("Resources");
  if (!written.keys.some((key) => key.startsWith(LOOP))) return written;

  const { Resources, Mappings } = template as { Resources: Mapping; Mappings: unknown };
  const unroller = new Unroller(Mappings);
  let resources: Field;
  try {
    resources = written.holding(unroller.resources(Resources));
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    context.gap(templateGap("loopsTooLarge"));
    return written;
  }

  if (unroller.metMalformedLoop) context.gap(templateGap("malformedLoop"));
  for (const key of resources.keys.filter((each) => !Object.hasOwn(Resources, each))) {
    const paths = unreadable(resources.at(key)).map(({ path }) => path);
    if (paths.length > 0) context.gap(templateGap("unknownInLoop", { paths }));
  }
  return resources;
}

function unreadable(resource: Field): Field[] {
  const type = resource.at("Type");
  if (type.string === undefined) return [type];
  const sizes = SIZES.get(type.string);
  if (sizes === undefined) return [];
  const holder = resource.at(...sizes.at);
  if (holder.keys.some((key) => key === "Ref" || key.startsWith("Fn::"))) return [holder];
  return sizes.keys
    .map((key) => holder.at(key))
    .filter((size) => !size.isAbsent && size.number === undefined);
}

/** Does what the AWS::LanguageExtensions transform does, as far as the template alone decides it. */
class Unroller {
  metMalformedLoop = false;
  private values = 0;

  constructor(private readonly mappings: unknown) {}

  resources(written: Mapping): Mapping {
    const entries = Object.entries(written).flatMap(([key, value]) =>
      key.startsWith(LOOP) ? this.loop(value, new Map(), 0) : [[key, value] as const],
    );
    return Object.fromEntries(entries);
  }

  private loop(loop: unknown, outer: Items, depth: number): (readonly [string, unknown])[] {
    const [identifier, collection, fragment] = Array.isArray(loop) ? (loop as unknown[]) : [];
    if (typeof identifier !== "string" || !isMapping(fragment)) {
      this.metMalformedLoop = true;
      return [];
    }
    const list = this.value(collection, outer, depth + 1);
    // A list from a parameter makes the same fragment, whatever its items are.
    return (Array.isArray(list) ? list.map(textOf) : [undefined]).flatMap((item) =>
      this.entries(fragment, new Map(outer).set(identifier, item), depth + 1),
    );
  }

  private entries(mapping: Mapping, items: Items, depth: number): (readonly [string, unknown])[] {
    this.count(depth);
    return Object.entries(mapping).flatMap(([key, value]) =>
      key.startsWith(LOOP)
        ? this.loop(value, items, depth)
        : [[filledIn(key, items), this.value(value, items, depth + 1)] as const],
    );
  }

  private value(value: unknown, items: Items, depth: number): unknown {
    this.count(depth);
    if (Array.isArray(value)) return value.map((each) => this.value(each, items, depth + 1));
    if (!isMapping(value)) return value;

    const made = Object.fromEntries(this.entries(value, items, depth));
    const { Ref: name, "Fn::Sub": text, "Fn::FindInMap": keys } = made;
    if (name === "AWS::NoValue") return undefined;
    if (typeof name === "string") return items.get(name) ?? made;
    if (typeof text === "string") return filledIn(text, items);
    if (Array.isArray(keys)) return keys.slice(0, 3).reduce(memberOf, this.mappings) ?? made;
    return made;
  }

  private count(depth: number): void {
    if (++this.values > MOST_VALUES || depth > DEEPEST) throw new TooLarge();
  }
}

/** `&{Id}` drops all but letters and digits. An item that is not known is shown as `$Id`. */
function filledIn(text: string, items: Items): string {
  return text.replace(/([$&])\{([^{}]*)\}/g, (whole, sign: string, identifier: string) => {
    if (!items.has(identifier)) return whole;
    const item = items.get(identifier);
    if (item === undefined) return `$${identifier}`;
    return sign === "&" ? item.replace(/[^a-z0-9]/gi, "") : item;
  });
}

function memberOf(holder: unknown, key: unknown): unknown {
  const name = textOf(key);
  return isMapping(holder) && name !== undefined && Object.hasOwn(holder, name) ? holder[name] : undefined;
}

function textOf(item: unknown): string | undefined {
  return typeof item === "string" || typeof item === "number" ? String(item) : undefined;
}

function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
