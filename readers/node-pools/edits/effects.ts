import { type Loss, nodesEnded } from "../../../core/loss";
import { overlaps, fieldAt } from "../../differences";
import type { ReaderContext } from "../../../core/reader";
import { type ChangedResource, hasNoInputs, type Resource } from "../../../core/resource";
import { gap } from "../../gaps";
import { holdsNodes, ROLES } from "../node-pool";
import { clusterOf } from "./clusters";
import { type Dropped, droppedBy } from "./dropped";
import { type Failure, failuresOf, isCountRefused } from "./failures";
import { type History, type PoolHistory, poolHistory } from "./history";
import { type Plan, plansOf } from "./plan";
import { type Recycling, recyclingsOf } from "./recycling";
import { isForgotten, isRemoval, refusalOf, type Removal, removalOf } from "./removals";
import { sentCount, type Shrink, shrinkOf } from "./resizes";
import { type Traits, traitsOf } from "./traits";

/** What one way of applying an update does to a resource's nodes. */
export interface Effects {
  readonly refreshes: boolean;
  readonly removal?: Removal;
  readonly failures: readonly Failure[];
  /** Set when the count that is sent is refused, also where the pack reports that and `failures` does not. */
  readonly isCountRefused?: boolean;
  readonly shrinks: readonly Shrink[];
  readonly recyclings: readonly Recycling[];
  readonly dropped: readonly Dropped[];
}

/** The effects of the coming update, and of the other way to apply it. */
export interface Ways {
  readonly coming: Effects;
  readonly other?: Effects;
}

const NOTHING = { failures: [], shrinks: [], recyclings: [], dropped: [] };

/** For each pool of a resource that the coming update takes nodes from, how many run now and how many are left. */
export function lossesOf(resource: Resource, context: ReaderContext): Loss[] {
  const { removal, shrinks = [], dropped = [] } = context.read(effectsOf, resource)?.coming ?? {};
  const inUpdate = [...shrinks.filter(({ isCertain }) => isCertain), ...dropped].map(({ loss }) => loss);
  return [...(removal?.losses ?? []), ...inUpdate].filter((loss) => nodesEnded(loss) !== 0);
}

/** Undefined for a resource without nodes to lose. */
export function effectsOf(given: Resource, context: ReaderContext): Ways | undefined {
  if (given.change === undefined) return undefined;
  const resource = given as ChangedResource;
  const history = context.read(poolHistory, resource);
  const traits = traitsOf(resource.type);
  const { isProtected, operation, willRefresh } = resource.change;
  const mayHaveNodes =
    history.pools.some(({ declared }) => holdsNodes(declared)) ||
    history.existing.length > 0 ||
    traits.poolsAt !== undefined;

  // Where the engine stops at a protected resource, it may show nothing of it but its URN.
  if (isProtected && (mayHaveNodes || hasNoInputs(resource))) {
    const data = {
      what: traits.poolsAt === undefined ? "pool" : "cluster",
      isDeleted: operation === "delete",
    } as const;
    return { coming: { ...NOTHING, refreshes: willRefresh, failures: [{ id: "protected", data }] } };
  }
  const plans = mayHaveNodes ? plansOf(resource, context) : undefined;
  if (plans === undefined) return undefined;

  const cluster = clusterOf(resource, context);
  const ofCluster = cluster && context.peek(effectsOf, cluster);
  const under = (plan: Plan, way: keyof Ways): Effects => {
    const none = { ...NOTHING, refreshes: plan.from === "live" };
    // Its cluster's removal counts it.
    if (ofCluster?.[way]?.removal !== undefined) return none;
    const goesOnlyOtherWay = ofCluster?.[way === "coming" ? "other" : "coming"]?.removal !== undefined;
    const own = goesOnlyOtherWay ? withoutCluster(plan, traits) : plan;
    if (!isRemoval(own)) return { ...none, ...ofUpdate(resource, history, own, traits) };
    if (isForgotten(resource)) return none;
    const refusal = refusalOf(resource, own, context);
    return refusal
      ? { ...none, failures: [refusal] }
      : { ...none, removal: removalOf(resource, own, context) };
  };
  if (plans.coming.operation === "update") noteUnseenSizes(resource, history, traits, context);
  return { coming: under(plans.coming, "coming"), other: plans.other && under(plans.other, "other") };
}

/** The preview replaces a pool along with its cluster. Applied in the way that keeps the cluster, the pool stays. */
function withoutCluster(plan: Plan, { cluster = "" }: Traits): Plan {
  const isOwn = (path: string): boolean => !overlaps(path, cluster);
  if (plan.operation !== "replace" || plan.counts.length > 0 || plan.reasons.some(isOwn)) return plan;
  return { ...plan, operation: plan.changed.some(isOwn) ? "update" : "same", reasons: [] };
}

function ofUpdate(
  resource: ChangedResource,
  history: History,
  plan: Plan,
  traits: Traits,
): Omit<Effects, "refreshes"> {
  const dropped = droppedBy(resource, history, plan, traits);
  const isDropped = ({ declared: { block } }: PoolHistory): boolean =>
    dropped.some(({ path, cause }) => cause === "remade" && overlaps(block.path, path));
  const pools = running(history)
    .filter((pool) => !isDropped(pool))
    .map((pool) => {
      const count = sentCount(pool, plan, traits);
      const failures = [...failuresOf(pool, count, plan, traits)];
      const isRefused =
        isCountRefused(pool, count, traits) || failures.some(({ id }) => id === "countBesideAutoscaler");
      const fails = isRefused || failures.length > 0;
      return { pool, failures, isRefused, shrink: fails ? undefined : shrinkOf(pool, count, plan, traits) };
    });
  const sound = pools.filter(({ failures }) => failures.length === 0).map(({ pool }) => pool);
  return {
    failures: pools.flatMap(({ failures }) => failures),
    isCountRefused: pools.some(({ isRefused }) => isRefused),
    shrinks: [
      ...pools.map(({ shrink }) => shrink),
      ...history.undeclared.map((pool) => shrinkOf(pool, undefined, plan, traits)),
    ].filter((each) => each !== undefined),
    recyclings: recyclingsOf(resource, sound, history, plan, traits),
    dropped,
  };
}

function running({ pools }: History): PoolHistory[] {
  return pools.filter(({ declared, stored }) => stored && holdsNodes(declared));
}

/** Unlike the pack, these rules do not run again in `up`, when every value is known. */
function noteUnseenSizes(
  { inputs }: Resource,
  history: History,
  traits: Traits,
  context: ReaderContext,
): void {
  if (traits.count === undefined) {
    if (running(history).some(hasNewSize)) context.gap(gap("liveSizeHidden", {}));
    return;
  }
  const paths = running(history)
    .flatMap(({ declared }) => ROLES.flatMap((role) => declared[role]?.path ?? []))
    .filter((path) => fieldAt(inputs, path).isUnknown && !fieldAt(inputs, path).isEncrypted);
  if (paths.length > 0) context.gap(gap("unknownSizes", { paths }));
}

function hasNewSize({ declared, previous }: PoolHistory): boolean {
  return ROLES.some((role) => declared[role]?.value !== previous?.[role]?.value);
}
