import type { GkeAddress, NodePool, StackPool } from "./node-pool";
import { describe, type KnownSize } from "./size";

/** What Google allows in the name of a project, location, cluster or pool. Safe in a shell and in a URL. */
export const GOOGLE_NAME = /^[a-z0-9][\w.:-]{0,127}$/i;

/** State has the parts that the program left to defaults. The program's own win, as it may be moving the pool. */
export function addressOf({ declared, state }: StackPool): GkeAddress {
  const part = (key: keyof GkeAddress): string | undefined =>
    declared.gke?.address[key] ?? state?.gke?.address[key];
  return {
    project: part("project"),
    location: part("location"),
    cluster: part("cluster"),
    pool: part("pool"),
  };
}

/** The least that a pool over this many zones should run in all. */
export function minimumInAll(pool: NodePool, min: KnownSize, zones: number): number {
  return pool.hasTotalBounds ? min.value : min.value * zones;
}

/** `observation` says how many nodes there are, and who says so. */
export function describeStranded(
  pool: StackPool,
  min: KnownSize,
  zones: number,
  observation: string,
): string {
  return (
    `${observation}, but ${describe(min)}. GKE does not grow a pool to its minimum, and raising a minimum ` +
    `adds no nodes. If that count is current, resize it: ${resizeCommand(pool, min, zones)}`
  );
}

/** gcloud takes a count for each zone, so a total cannot be turned into one unless the zones are known. */
export function resizeCommand(pool: StackPool, min: KnownSize, zones: number | undefined): string {
  const address = addressOf(pool);
  const word = (key: keyof GkeAddress): string => {
    const name = address[key];
    return name !== undefined && GOOGLE_NAME.test(name) ? name : key.toUpperCase();
  };
  const sharers = pool.declared.hasTotalBounds ? zones : 1;
  const perZone = sharers === undefined ? "NODES_PER_ZONE" : Math.ceil(min.value / sharers);
  const project = address.project === undefined ? "" : ` --project ${word("project")}`;
  return `gcloud container clusters resize ${word("cluster")} --node-pool ${word("pool")} --num-nodes ${perZone} --location ${word("location")}${project}`;
}

export function nodes(count: number): string {
  return count === 1 ? "1 node" : `${count} nodes`;
}
