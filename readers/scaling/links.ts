import type { Field } from "../../core/field";
import { grouped } from "../../core/groups";
import { hasNoInputs, type Resource } from "../../core/resource";
import { withoutApiVersion } from "../node-pools/clouds";

/** What the cloud calls a resource. The scope, such as a region, tells those of one name apart. */
export interface Name {
  readonly name: string | undefined;
  readonly scope?: string;
}

/** A kind of resource that others refer to. */
export interface Target {
  readonly types: readonly string[];
  nameOf(resource: Resource): Name;
}

/** Joins the resources of a stack to each other. No look-up searches the whole stack. */
export class Links {
  private readonly byUrn: ReadonlyMap<string, Resource>;
  private readonly byType: ReadonlyMap<string, Resource[]>;
  private readonly byName = new Map<Target, Map<string, Resource[]>>();

  constructor(resources: readonly Resource[]) {
    this.byUrn = new Map(resources.map((resource) => [resource.urn, resource]));
    this.byType = grouped(resources, ({ type }) => [withoutApiVersion(type)]);
  }

  /** Those of these types that the program declares. */
  ofType(types: readonly string[]): Resource[] {
    return this.all(types).filter((resource) => !hasNoInputs(resource));
  }

  /** Whether the stack has one that came without inputs, so that nothing follows from what the others lack. */
  hasLeftOut(types: readonly string[]): boolean {
    return this.all(types).some(hasNoInputs);
  }

  /** The targets whose outputs went into one top-level input. */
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
    const wanted = field.string === undefined ? { name: undefined } : parse(field.string);
    const [input = ""] = field.path.split(/[.[]/, 1);
    const mayBe = (resource: Resource): boolean => {
      const { name, scope } = target.nameOf(resource);
      return (wanted.name ?? name) === name && (scope === undefined || (wanted.scope ?? scope) === scope);
    };
    const named = wanted.name === undefined ? undefined : this.named(target, wanted);
    return named !== undefined && mayBe(named)
      ? named
      : only(this.dependencies(from, input, target).filter(mayBe));
  }

  /** The only resource of that name, or else the only one in that scope. */
  named(target: Target, { name, scope }: Name): Resource | undefined {
    const index =
      this.byName.get(target) ??
      grouped(this.ofType(target.types), (resource) => {
        const own = target.nameOf(resource);
        return own.name === undefined ? [] : [own.name, `${own.scope}\n${own.name}`];
      });
    this.byName.set(target, index);
    return name === undefined ? undefined : (only(index.get(name)) ?? only(index.get(`${scope}\n${name}`)));
  }

  private all(types: readonly string[]): Resource[] {
    return types.flatMap((type) => this.byType.get(withoutApiVersion(type)) ?? []);
  }
}

/** The first of these inputs that is known, or else the first such output, which has a name that was made up. */
export function knownText({ inputs, outputs }: Resource, ...keys: string[]): string | undefined {
  return [inputs, outputs].flatMap((holder) => keys.flatMap((key) => holder?.at(key).string ?? []))[0];
}

/** A name, or a path or ARN that ends in one. Google's paths also give the zone or region. */
function lastSegment(text: string): Name {
  return {
    name: text.split("/").at(-1),
    scope: /(?:^|\/)(?:locations|regions|zones)\/([^/]+)\//.exec(text)?.[1],
  };
}

function only(resources: readonly Resource[] | undefined): Resource | undefined {
  return resources?.length === 1 ? resources[0] : undefined;
}
