import type { Field } from "../../core/field";
import type { Resource } from "../../core/resource";
import { blocksOf, type NodePool } from "../pool";

// Which pools the program wrote itself. Only their settings are held against each other.

export const REFUSED_TOGETHER = "refuses both together, so this fails on create or replace.";

export function writtenPools({ inputs }: Resource, pools: readonly NodePool[]): Field[] {
  return isReadBack(inputs) ? [] : blocksOf(pools);
}

export function hasWrittenPools(cluster: Resource): boolean {
  return cluster.inputs.at("nodePools").items.length > 0 && !isReadBack(cluster.inputs);
}

/**
 * Whether inputs plainly came from GKE, as after an import, or may have where a sign of that cannot be read. GKE
 * reports together what it would not take together.
 */
function isReadBack(inputs: Field): boolean {
  const pools = inputs.at("nodePools").items;
  const count = inputs.at("initialNodeCount");
  const hasGroups = (pool: Field): boolean =>
    ["instanceGroupUrls", "managedInstanceGroupUrls"].some(
      (key) => pool.at(key).isUnknown || pool.at(key).items.length > 0,
    );
  const repeatsCount = (pool: Field): boolean => {
    const [name, initial] = [pool.at("name"), pool.at("initialNodeCount")];
    const own = initial.isAbsent ? pool.at("nodeCount") : initial;
    const mayBeEqual = own.isUnknown || count.isUnknown ? !own.isAbsent : own.number === count.number;
    return (name.isUnknown || name.string === "default-pool") && mayBeEqual;
  };
  const hasCount = count.isUnknown || (count.number ?? 0) > 0;
  return [inputs, ...pools].some(hasGroups) || (hasCount && pools.some(repeatsCount));
}
