import type { Fault, NamedFault } from "../../clouds/check";
import { type Consequence, type NodePool, type Role, ROLES } from "../../clouds/pool";
import { isKnown, type KnownSize } from "../../clouds/size";

/** What can be wrong with the sizes of any cloud's pool. */
export interface SizeFaults {
  outOfRange: { size: KnownSize; role: Role; needed: string; pool: NodePool };
  boundsSwapped: { min: KnownSize; max: KnownSize; pool: NodePool };
  aboveMaximum: { desired: KnownSize; max: KnownSize; pool: NodePool };
  belowMinimum: { desired: KnownSize; min: KnownSize; pool: NodePool };
}

type ValidSizes = { [role in Role]?: KnownSize };

/** Holds a pool's minimum, desired size and maximum to its cloud's limits and to each other. */
export function* sizeFaults(pool: NodePool): Iterable<NamedFault> {
  const valid: ValidSizes = {};
  for (const role of ROLES) {
    const size = pool[role];
    if (!isKnown(size)) continue;
    const needed = unmetLimit(pool, role, size.value);
    if (needed === undefined) valid[role] = size;
    else yield { id: "outOfRange", data: { size, role, needed, pool }, ...judge(pool, "refused", size) };
  }

  const { min, desired, max } = valid;
  const { belowMin, aboveMax } = pool.traits;
  // With the bounds swapped every count is outside them, so that is the one fault.
  if (min && max && min.value > max.value)
    yield { id: "boundsSwapped", data: { min, max, pool }, ...judge(pool, "refused", min, max) };
  else if (desired && max && aboveMax && nodesFor(pool, desired.value) > max.value)
    yield { id: "aboveMaximum", data: { desired, max, pool }, ...judge(pool, aboveMax, desired, max) };
  else if (desired && min && belowMin && nodesFor(pool, desired.value) < min.value)
    yield { id: "belowMinimum", data: { desired, min, pool }, ...judge(pool, belowMin, desired, min) };
}

/** The nodes that a count stands for, in the terms of the bounds. At least this many if the zones are unknown. */
export function nodesFor(pool: NodePool, count: number): number {
  return pool.hasTotalBounds ? count * (pool.zones ?? 1) : count;
}

export function isRefusal(consequence: Consequence | undefined): boolean {
  return consequence === "refused" || consequence === "refusedOnCreate";
}

function unmetLimit({ traits }: NodePool, role: Role, value: number): string | undefined {
  const lowest = traits.lowest?.[role] ?? 0;
  if (!Number.isInteger(value)) return "a whole number";
  if (value < lowest) return `at least ${lowest}`;
  if (value > (traits.highest ?? Infinity)) return `at most ${traits.highest}`;
  return undefined;
}

/** A running pool tolerates an ignored size, unless its provider sends that again with the others. */
function judge(pool: NodePool, consequence: Consequence, ...evidence: KnownSize[]): Pick<Fault, "certainty"> {
  const isTolerated = pool.traits.sendsCount !== "withSizes" && evidence.some(({ isIgnored }) => isIgnored);
  return {
    certainty: isRefusal(consequence) && !pool.isConditional && !isTolerated ? "certain" : "doubtful",
  };
}
