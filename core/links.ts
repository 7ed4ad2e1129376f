import type { Field } from "./field";
import { hasNoInputs, type Resource } from "./resource";
import { withoutApiVersion } from "./urn";

/** What the cloud calls a resource. */
export interface Name {
  readonly name: string | undefined;
  /**
   * What tells those of one name apart, such as a project and a region. A part that is left out may be any, and
   * null stands for one that cannot be read.
   */
  readonly scope?: readonly (string | null | undefined)[];
}

/** A kind of resource that others refer to. */
export interface Target {
  readonly types: readonly string[];
  nameOf(resource: Resource): Name;
}

interface Filing {
  /** For each type, how many of its resources have been filed. */
  readonly filed: Map<string, number>;
  readonly byName: Map<string, Resource[]>;
}

const NONE: readonly Resource[] = [];

/** Joins the resources that have been seen so far to each other. No look-up searches the whole stack. */
export class Links {
  private readonly byUrn = new Map<string, Resource>();
  private readonly byType = new Map<string, Resource[]>();
  private readonly filings = new Map<Target, Filing>();

  constructor(resources: Iterable<Resource> = []) {
    for (const resource of resources) this.add(resource);
  }

  add(resource: Resource): void {
    this.byUrn.set(resource.urn, resource);
    file(this.byType, withoutApiVersion(resource.type), resource);
  }

  all(types: readonly string[]): Resource[] {
    return NONE.concat(...types.map((type) => this.byType.get(withoutApiVersion(type)) ?? NONE));
  }

  /** Those of these types that the program declares. */
  ofType(types: readonly string[]): Resource[] {
    return this.all(types).filter((resource) => !hasNoInputs(resource));
  }

  /** Whether the stack has one that came without inputs, so that nothing follows from what the others lack. */
  hasLeftOut(types: readonly string[]): boolean {
    return this.all(types).some(hasNoInputs);
  }

  /** The targets whose outputs went into one top-level input. Only a check of the stack or of an edit is told of any. */
  dependencies(from: Resource, input: string, { types }: Target): Resource[] {
    return [...new Set(from.propertyDependencies?.[input])]
      .flatMap((urn) => this.byUrn.get(urn) ?? [])
      .filter(
        (each) =>
          !hasNoInputs(each) &&
          types.some((type) => withoutApiVersion(type) === withoutApiVersion(each.type)),
      );
  }

  /**
   * The resource that a field of `from` refers to, unless that is in doubt. An id is unknown in a first preview
   * but leaves a dependency, and a name that the program wrote out leaves none.
   */
  follow(from: Resource, field: Field, target: Target, parse = lastSegment): Resource | undefined {
    if (field.isAbsent) return undefined;
    const text = field.string ?? field.number?.toString();
    const wanted = text === undefined ? { name: undefined } : parse(text);
    const [input = ""] = field.path.split(/[.[]/, 1);
    const mayBe = (resource: Resource): boolean => {
      const its = target.nameOf(resource);
      return (wanted.name ?? its.name) === its.name && mayShareScope(wanted, its);
    };
    return this.named(target, wanted) ?? only(this.dependencies(from, input, target).filter(mayBe));
  }

  /** The only resource with that name and scope, or else the only one with that name whose scope does not differ. */
  named(target: Target, wanted: Name): Resource | undefined {
    if (wanted.name === undefined || wanted.scope?.includes(null)) return undefined;
    const fits = (resource: Resource): boolean => {
      const its = target.nameOf(resource);
      const isDeclared = !hasNoInputs(resource) && resource.change?.operation !== "delete";
      return isDeclared && !its.scope?.includes(null) && mayShareScope(wanted, its);
    };
    const among = (key: string): Resource | undefined => only(this.allNamed(target, key).filter(fits));
    return among(scoped(wanted)) ?? among(wanted.name);
  }

  /** Every resource with that name, in any scope. */
  allNamed(target: Target, name: string | undefined): readonly Resource[] {
    const filing: Filing = this.filings.get(target) ?? { filed: new Map(), byName: new Map() };
    this.filings.set(target, filing);
    for (const type of target.types) {
      const resources = this.byType.get(withoutApiVersion(type)) ?? [];
      for (const resource of resources.slice(filing.filed.get(type))) {
        const its = target.nameOf(resource);
        if (its.name !== undefined)
          for (const key of [its.name, scoped(its)]) file(filing.byName, key, resource);
      }
      filing.filed.set(type, resources.length);
    }
    return (name !== undefined && filing.byName.get(name)) || [];
  }
}

/** The first of these inputs that is known, or else the first such output, which has a name that was made up. */
export function knownText({ inputs, outputs }: Resource, ...keys: string[]): string | undefined {
  return [inputs, outputs].flatMap((holder) => keys.flatMap((key) => holder?.at(key).string ?? []))[0];
}

/** A name, or a path or ARN that ends in one. A path may also give the zone or region. */
function lastSegment(text: string): Name {
  return {
    name: text.split("/").at(-1),
    scope: [/(?:^|\/)(?:locations|regions|zones)\/([^/]+)\//.exec(text)?.[1]],
  };
}

function mayShareScope({ scope: ours = [] }: Name, { scope: theirs = [] }: Name): boolean {
  return ours.every((part, index) => !part || !theirs[index] || part === theirs[index]);
}

function scoped({ name, scope = [] }: Name): string {
  return `${scope.join("/")}\n${name}`;
}

function file(shelves: Map<string, Resource[]>, key: string, resource: Resource): void {
  if (shelves.get(key)?.push(resource) === undefined) shelves.set(key, [resource]);
}

function only(resources: readonly Resource[]): Resource | undefined {
  return resources.length === 1 ? resources[0] : undefined;
}
