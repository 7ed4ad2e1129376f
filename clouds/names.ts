import type { Field } from "../core/field";
import { grouped } from "../core/groups";
import type { Wording } from "../core/fix";
import type { ReaderContext } from "../core/reader";
import { isNew, type Resource } from "../core/resource";
import { quote } from "../core/text";
import { CAN_SCALE, type Check, COMPATIBLE, defineCheck, fault, faultAcross } from "./check";
import { keepIfExists, setIfNew } from "./fixes";

// Which names a cloud takes for a pool.

export interface NameRule {
  readonly pattern: RegExp;
  /** Follows "a name of". */
  readonly words: string;
}

export interface Naming {
  readonly cloud: string;
  /** The types that declare pools which must not share a name. */
  readonly types: readonly string[];
  readonly hasInlinePools?: boolean;
  /** The name of each pool of a resource, and the rule for it. */
  namesOf(resource: Resource): { readonly name: Field; readonly rule: NameRule }[];
  /** The same value for the resources of one cluster, and undefined where that is in doubt. */
  clusterOf(resource: Resource, context: ReaderContext): Resource | string | undefined;
}

interface Named {
  readonly resource: Resource;
  readonly name: Field;
}

export function nameChecks({ cloud, types, hasInlinePools, namesOf, clusterOf }: Naming): Check[] {
  const namedIn = (resource: Resource): Named[] =>
    namesOf(resource).flatMap(({ name }) => (name.string && !name.isIgnored ? { resource, name } : []));

  /** For `once`: by URN, each name that another resource has first. One that exists comes before a new one. */
  function namesakesIn(context: ReaderContext): Map<string, [Named, Named][]> {
    const declared = context.links
      .ofType(types)
      .filter(({ change }) => change?.operation !== "delete")
      .sort((a, b) => (a.urn < b.urn ? -1 : 1))
      .sort((a, b) => Number(isNew(a)) - Number(isNew(b)));
    const clusters = grouped(declared, (resource) => [clusterOf(resource, context)].filter(Boolean));
    const namesakes = [...clusters.values()]
      .flatMap((resources) => namesakesAmong(resources.flatMap(namedIn)))
      .filter(([namesake, first]) => namesake.resource !== first.resource);
    return grouped(namesakes, ([namesake]) => [namesake.resource.urn]);
  }

  const nameRefused = defineCheck({
    id: "nameRefused",
    policy: COMPATIBLE,
    summary: "A pool's name that is too long, or has a character that the cloud refuses",
    *find(resource) {
      for (const { name: field, rule } of namesOf(resource)) {
        const name = field.string;
        if (!name || rule.pattern.test(name)) continue;
        const isMadeUp =
          name.startsWith(resource.name) && /^-?[\da-f]{7,8}$/.test(name.slice(resource.name.length));
        yield fault(
          { cloud, path: field.path, name, rule: rule.words, ...(isMadeUp && { isMadeUp }) },
          field,
        );
      }
    },
    message: describeName,
  });

  const taken = ({ name }: Named, holder: string): Taken => ({
    cloud,
    path: name.path,
    name: name.string ?? "",
    holder,
  });
  const nameTaken = defineCheck({
    id: "nameTaken",
    policy: hasInlinePools ? COMPATIBLE : CAN_SCALE,
    summary: "Two pools of one cluster with the same name",
    find: hasInlinePools
      ? (resource) =>
          namesakesAmong(namedIn(resource)).map(([namesake, first]) =>
            fault(taken(namesake, `the pool at ${first.name.path}`)),
          )
      : undefined,
    *findAcross(resource, _, context) {
      for (const [namesake, first] of context.once(namesakesIn).get(resource.urn) ?? [])
        yield faultAcross(
          taken(namesake, quote(first.resource.name)),
          [resource, namesake.name],
          [first.resource, first.name],
        );
      const { createsFirst, previous } = resource.change ?? {};
      const cluster = createsFirst ? clusterOf(resource, context) : undefined;
      if (cluster === undefined || previous === undefined || cluster !== clusterOf(previous, context)) return;
      for (const [namesake] of namesakesAmong([previous, resource].flatMap(namedIn)))
        yield faultAcross(taken(namesake, "the pool that it replaces"), [resource, namesake.name]);
    },
    message: describeTaken,
  });
  return [nameRefused, nameTaken];
}

/** Each later bearer of a name, with the first. */
function namesakesAmong(all: readonly Named[]): [Named, Named][] {
  return [...grouped(all, ({ name }) => [name.string]).values()].flatMap(([first, ...rest]) =>
    rest.map((namesake): [Named, Named] => [namesake, first as Named]),
  );
}

interface Refused extends Record<"cloud" | "path" | "name" | "rule", string> {
  readonly isMadeUp?: boolean;
}

function describeName({ cloud, path, name, rule, isMadeUp }: Refused): Wording {
  return [
    `${path} is ${quote(name)}, which ${cloud} refuses.`,
    isMadeUp && "Pulumi made it from the resource's name and a suffix.",
    adviceToName(path, `a name of ${rule}`),
  ];
}

type Taken = Record<"cloud" | "path" | "name" | "holder", string>;

function describeTaken({ cloud, path, name, holder }: Taken): Wording {
  return [
    `${path} is ${quote(name)}, which ${holder} has too. ${cloud} refuses a second pool of that name in a cluster.`,
    adviceToName(path, "a name that no other pool has"),
  ];
}

function adviceToName(path: string, needed: string): Wording {
  return [keepIfExists("pool", "name"), setIfNew("pool", path, needed)];
}
