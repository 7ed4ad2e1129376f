import type { Address, NodePool } from "../../clouds/pool";
import type { KnownSize } from "../../clouds/size";
import { describe } from "../../clouds/wording";
import { type Fix, ifRunning, ignoring, safe, type Wording } from "../../core/fix";
import { listOf, quote } from "../../core/text";

// For the clouds that leave a pool below its minimum, which are those whose traits have a `resizeCommand`.

/** A pool that should grow to its minimum. */
export interface Resize {
  readonly min: KnownSize;
  readonly zones: number | undefined;
  readonly pool: NodePool;
  readonly address: Address;
}

/** One that exists, and runs fewer nodes than that. */
export interface Stranded extends Resize {
  readonly running: number;
  readonly zones: number;
}

/** The least that a pool over this many zones should run in all. */
export function minimumInAll(pool: NodePool, min: KnownSize, zones: number): number {
  return pool.hasTotalBounds ? min.value : min.value * zones;
}

/** A resize takes a count for each zone, so a total cannot be turned into one unless the zones are known. */
export function minimumPerZone({ pool, min, zones }: Resize): number | undefined {
  const sharers = pool.hasTotalBounds ? zones : 1;
  return sharers === undefined ? undefined : Math.ceil(min.value / sharers);
}

/** `observation` says how many nodes there are, and who says so. */
export function describeStranded(observation: string, stranded: Stranded): Wording {
  return [
    `${observation}, but ${describe(stranded.min)}. ${stranded.pool.traits.cloud} does not grow a pool to its minimum, and raising a minimum adds no nodes.`,
    adviceToResize(stranded, "that count is current"),
  ];
}

/** A resize can rewrite the initial count in the cloud, and a refreshed update would then replace the pool. */
export function adviceToResize(resize: Resize, condition: string): Wording {
  const [{ pool, address }, perZone] = [resize, minimumPerZone(resize)];
  const command = perZone === undefined ? undefined : pool.traits.resizeCommand?.(address, perZone);
  return [
    adviceToIgnoreCounts(pool),
    safe(
      "resizeInCloud",
      `If ${condition}, resize it in ${pool.traits.cloud} to its minimum.`,
      command && { command },
    ),
  ];
}

/** For the counts that the program wrote, and that a refreshed update would apply again. */
export function adviceToIgnoreCounts({
  initialCount,
  pinned,
  desired,
  isInline,
  traits,
}: NodePool): Fix | undefined {
  const counts = traits.resizeCommand === undefined ? [desired] : [initialCount, pinned];
  const paths = counts.flatMap((count) => (count === undefined || count.isIgnored ? [] : count.path));
  if (traits.isInTemplate || paths.length === 0) return undefined;
  return ifRunning(
    safe(
      "ignoreCountsFirst",
      `First add ${listOf(paths.map(quote))} to ignoreChanges, so that no refreshed update resizes or replaces the ${isInline ? "cluster" : "pool"}.`,
      ignoring(...paths),
    ),
  );
}
