import { fieldAt } from "../../core/differences";
import type { Target } from "../../core/links";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { cloudOf, kindOf, poolTypes } from "../all";

// Which running pools are in which running cluster. State has every name and id, so this goes by state alone.

const by = (keyOf: (resource: Resource) => string | undefined): Target => ({
  types: poolTypes,
  nameOf: (resource) => ({ name: keyOf(resource) }),
});
const POOLS = by(clusterKeyOf);
const CLUSTERS = [idKeyOf, nameKeyOf].map(by);

/** The pools of a cluster that are resources of their own. */
export function membersOf(cluster: Resource, { links }: ReaderContext): Resource[] {
  const keys = new Set([idKeyOf(cluster), nameKeyOf(cluster)]);
  return [...keys].flatMap((key) => links.allNamed(POOLS, key)).filter((pool) => isIn(pool, cluster));
}

/** Undefined unless the stack manages it. */
export function clusterOf(pool: Resource, { links }: ReaderContext): Resource | undefined {
  const key = clusterKeyOf(pool);
  return CLUSTERS.flatMap((target) => links.allNamed(target, key)).find((cluster) => isIn(pool, cluster));
}

/** What a cluster's outputs call a pool of its own: its name, or else its id. */
export function listedNameOf(pool: Resource): string | undefined {
  const [property] = kindOf(pool.type).identity ?? [];
  return (property && textOf(pool, property)) ?? textOf(pool, "name") ?? pool.change?.id;
}

function textOf({ change }: Resource, path: string): string | undefined {
  const fields = [change?.stored, change?.previous].map((state) => state && fieldAt(state.inputs, path));
  return fields.map((field) => field?.string ?? field?.number?.toString()).find(Boolean);
}

function referenceOf(pool: Resource): string | undefined {
  const { cluster } = kindOf(pool.type);
  return cluster && textOf(pool, cluster);
}

function clusterKeyOf(pool: Resource): string | undefined {
  const reference = referenceOf(pool);
  return reference && keyOf(pool, reference);
}

function idKeyOf(cluster: Resource): string | undefined {
  const id = kindOf(cluster.type).poolsAt && cluster.change?.id;
  return id && keyOf(cluster, id);
}

function nameKeyOf(cluster: Resource): string | undefined {
  const { poolsAt, identity: [property] = [] } = kindOf(cluster.type);
  const name = poolsAt && property && (textOf(cluster, property) ?? textOf(cluster, "name"));
  return name && keyOf(cluster, name);
}

/** An id is a name, or a path that ends in one. A cloud's two providers may share a cluster. */
function keyOf({ type }: Resource, id: string): string {
  return `${cloudOf(type)?.name} ${id.split("/").at(-1)?.toLowerCase()}`;
}

function isIn(pool: Resource, cluster: Resource): boolean {
  const [reference = "", id = ""] = [referenceOf(pool), cluster.change?.id].map((each) =>
    each?.toLowerCase(),
  );
  if (reference.includes("/") && id.includes("/"))
    return reference.replace("/zones/", "/locations/") === id.replace("/zones/", "/locations/");
  const isAlike = (place: string): boolean => {
    const [its, theirs] = [textOf(pool, place), textOf(cluster, place)];
    return its === undefined || theirs === undefined || its === theirs;
  };
  // The rest of its identity tells clusters of one name apart, where the pool has that too.
  return (kindOf(cluster.type).identity ?? []).slice(1).every(isAlike);
}
