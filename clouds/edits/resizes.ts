import type { Loss } from "../../core/loss";
import { changesPool, type Plan, type PoolHistory, type PoolState, type SentCount } from "../edit";
import { isKnown } from "../size";

// Which count an update sends for a pool that runs, and how many nodes that ends.

export interface Shrink {
  /** Which setting ends the nodes, and its new value: a count, a maximum, or how many zones are left. */
  readonly by: "count" | "maximum" | "zones";
  readonly size: SentCount;
  /** What the pool has before the update, and after it. These are nodes, unless it has weights. */
  readonly running: number;
  readonly left: number;
  /** How many of those the edit seems to ask to end. After a refresh, a count that nobody touched seems lowered. */
  readonly asked: number;
  readonly loss: Loss;
  /** The nodes that end, or with weights the most that can. */
  readonly mostEnded: number;
  /** Unset where the cloud may take no notice of the count, or only an autoscaler acts on the maximum. */
  readonly isCertain: boolean;
  readonly history: PoolHistory;
}

/** Undefined if the update sends none. */
export function sentCount(history: PoolHistory, plan: Plan): SentCount | undefined {
  const { declared, [plan.from]: state } = history;
  const { traits } = declared;
  const held = state?.count;
  if (plan.operation !== "update" || state === undefined || held === undefined) return undefined;
  if (traits.countOnlyCreates && declared.autoscaling !== false) return undefined;

  const { count } = declared;
  const isFromState = count === undefined || count.isAbsent || count.isIgnored;
  const value = isFromState ? held.number : count.number;
  if (value === undefined || (value === 0 && traits.dropsZero)) return undefined;
  const isSent = {
    whenChanged: () => value !== held.number,
    withSizes: () => value !== held.number || boundsDiffer(declared, state),
    withPool: () =>
      (count?.isAbsent === false || traits.fillsInCount === true) && changesPool(declared, plan),
  }[traits.sendsCount ?? "whenChanged"]();
  return isSent ? { path: (count ?? held).path, value, isFromState } : undefined;
}

/** The setting that leaves the pool smallest. Undefined if none ends a node. */
export function shrinkOf(history: PoolHistory, count: SentCount | undefined, plan: Plan): Shrink | undefined {
  const { declared, previous, stored, live, [plan.from]: state } = history;
  const { running, spread = 1, leastWeight } = live ?? stored ?? {};
  if (running === undefined || plan.operation !== "update") return undefined;
  const { max, hasTotalBounds, autoscaling, traits } = declared;
  const moved = plan.edits.find(({ path, after }) => isZones(path, declared) && after.items.length > 0);
  // The provider resizes a pool before it adds any zone.
  const zones = moved === undefined ? spread : Math.min(spread, declared.zones ?? spread);
  const given = (path: string, value: number): SentCount => ({ path, value, isFromState: false });
  const maximum = isKnown(max) ? max.value * (hasTotalBounds ? 1 : zones) : Infinity;
  const isLowered = (old: PoolState | undefined): boolean =>
    isKnown(max) && !max.isIgnored && max.value < (old?.max?.value ?? Infinity);

  const settings: Pick<Shrink, "by" | "size" | "left" | "isCertain">[] = [];
  if (moved !== undefined)
    settings.push({
      by: "zones",
      size: given(moved.path, zones),
      left: (running / spread) * zones,
      isCertain: true,
    });
  if (count !== undefined)
    settings.push({
      by: "count",
      size: count,
      left: count.value * zones,
      isCertain: !traits.mayIgnoreCount || autoscaling === false,
    });
  if (isKnown(max) && isLowered(state))
    settings.push({
      by: "maximum",
      size: given(max.path, max.value),
      left: maximum,
      isCertain: traits.enforcesMaximum === true,
    });
  const [worst] = settings
    .filter(({ left }) => left < running)
    .sort((a, b) =>
      a.isCertain === b.isCertain ? a.left - b.left : Number(b.isCertain) - Number(a.isCertain),
    );
  if (worst === undefined) return undefined;

  const { left } = worst;
  const lowered =
    count === undefined || count.isFromState ? 0 : nodesAskedBefore(history, spread) - count.value * zones;
  const asked = Math.max(
    lowered,
    isLowered(previous) ? running - maximum : 0,
    running - (running / spread) * zones,
  );
  const loss = leastWeight === undefined ? { running, left } : { running: null, left: left === 0 ? 0 : null };
  return {
    ...worst,
    running,
    asked,
    loss,
    mostEnded: Math.ceil((running - left) / (leastWeight ?? 1)),
    history,
  };
}

/** Whether more ends than the edit can have asked for. */
export function isUnasked({ running, left, asked }: Shrink): boolean {
  return running - left > asked;
}

/** A cluster's zones are those of all its pools. */
function isZones(path: string, { block, traits: { zonesAt } }: PoolState): boolean {
  return zonesAt !== undefined && (path === zonesAt || path === `${block.path}.${zonesAt}`);
}

/** A count that was ignored is the cloud's, and nobody has lowered it. A pool without one asked for what it had. */
function nodesAskedBefore({ previous, stored }: PoolHistory, spread: number): number {
  const { isIgnored, number } = previous?.count ?? {};
  if (isIgnored) return 0;
  return number === undefined ? (stored?.running ?? 0) : number * spread;
}

function boundsDiffer(declared: PoolState, state: PoolState): boolean {
  return (["min", "max"] as const).some((role) => {
    const [ours, theirs] = [declared[role], state[role]];
    return isKnown(ours) && !ours.isIgnored && isKnown(theirs) && ours.value !== theirs.value;
  });
}
