import { fieldAt, overlaps } from "../../core/differences";
import { type Loss, nodesEnded } from "../../core/loss";
import type { ReaderContext } from "../../core/reader";
import { type ChangedResource, hasNoInputs, type Resource } from "../../core/resource";
import { kindOf } from "../all";
import { fault, type NamedFault } from "../check";
import type { Kind } from "../cloud";
import {
  boundAgainst,
  type Dropped,
  type Edit,
  type History,
  isRemoval,
  nodesRunning,
  type Plan,
  type PoolHistory,
  type Roll,
} from "../edit";
import { poolGap } from "../gaps";
import { holdsNodes, ROLES } from "../pool";
import { clusterOf, membersOf } from "./clusters";
import { poolHistory } from "./history";
import { plansOf } from "./plan";
import { isForgotten, type Removal, removalOf } from "./removals";
import { sentCount, type Shrink, shrinkOf } from "./resizes";

/** What one way of applying an update does to a resource's nodes. */
export interface Effects {
  readonly refreshes: boolean;
  readonly removal?: Removal;
  /** Why Pulumi, the provider or the cloud is sure to refuse it. */
  readonly failures: readonly NamedFault[];
  /** Why they may. */
  readonly doubts?: readonly NamedFault[];
  /** Set when the count that is sent is refused, also where the pack reports that and `failures` does not. */
  readonly isCountRefused?: boolean;
  readonly shrinks: readonly Shrink[];
  readonly rolls: readonly Roll[];
  readonly dropped: readonly (Dropped & { readonly loss: Loss })[];
}

/** The effects of the coming update, and of the other way to apply it. */
export interface Ways {
  readonly coming: Effects;
  readonly other?: Effects;
}

const NOTHING = { failures: [], shrinks: [], rolls: [], dropped: [] };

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
  const kind = kindOf(resource.type);
  const { isProtected, operation, willRefresh } = resource.change;
  const mayHaveNodes =
    history.pools.some(({ declared }) => holdsNodes(declared)) ||
    history.existing.length > 0 ||
    kind.poolsAt !== undefined;

  const plans = mayHaveNodes ? plansOf(resource, context) : undefined;
  // Where the engine stops at a protected resource, it may show nothing of it but its URN.
  if (isProtected && (plans ? isRemoval(plans.coming) : mayHaveNodes || hasNoInputs(resource))) {
    const data = {
      what: kind.poolsAt === undefined ? "pool" : "cluster",
      isDeleted: operation === "delete",
    } as const;
    return {
      coming: { ...NOTHING, refreshes: willRefresh, failures: [{ id: "protected", ...fault(data) }] },
    };
  }
  if (plans === undefined) return undefined;

  const cluster = clusterOf(resource, context);
  const ofCluster = cluster && context.peek(effectsOf, cluster);
  const under = (plan: Plan, way: keyof Ways): Effects => {
    const none = { ...NOTHING, refreshes: plan.from === "live" };
    // Its cluster's removal counts it.
    if (ofCluster?.[way]?.removal !== undefined) return none;
    const goesOnlyOtherWay = ofCluster?.[way === "coming" ? "other" : "coming"]?.removal !== undefined;
    const own = goesOnlyOtherWay ? withoutCluster(plan, kind) : plan;
    if (!isRemoval(own))
      return { ...none, ...ofUpdate({ resource, history, plan: own, updates: [], staying: [] }) };
    if (isForgotten(resource)) return none;
    const staying = membersOf(resource, context).filter(
      (pool) => isForgotten(pool) || !isRemoval((pool as ChangedResource).change),
    );
    const [refusal] = failuresOf({ resource, history, plan: own, updates: [], staying });
    return refusal
      ? { ...none, failures: [refusal] }
      : { ...none, removal: removalOf(resource, own, context) };
  };
  if (plans.coming.operation === "update") noteUnseenSizes(resource, history, context);
  return { coming: under(plans.coming, "coming"), other: plans.other && under(plans.other, "other") };
}

/** The preview replaces a pool along with its cluster. Applied in the way that keeps the cluster, the pool stays. */
function withoutCluster(plan: Plan, { cluster = "" }: Kind): Plan {
  const isOwn = (path: string): boolean => !overlaps(path, cluster);
  if (plan.operation !== "replace" || plan.counts.length > 0 || plan.reasons.some(isOwn)) return plan;
  return { ...plan, operation: plan.changed.some(isOwn) ? "update" : "same", reasons: [] };
}

function ofUpdate(whole: Edit): Partial<Effects> {
  const { resource, history, plan } = whole;
  if (plan.operation !== "update") return {};
  const { drops, rolls } = kindOf(resource.type);
  const dropped = [...(drops?.(whole) ?? [])]
    .map((each) => ({
      ...each,
      loss: { running: nodesRunning(each.pool ? [each.pool] : [], resource) ?? null, left: 0 },
    }))
    .filter(({ loss }) => loss.running !== 0);
  const updates = running(history)
    .filter(
      ({ declared }) =>
        !dropped.some(({ path, cause }) => cause === "remade" && overlaps(declared.block.path, path)),
    )
    .map((pool) => ({ pool, count: sentCount(pool, plan) }));
  const faults = failuresOf({ ...whole, updates });
  const failures = faults.filter(({ certainty }) => certainty === "certain");
  const sound = updates.filter(({ pool }) => failures.every((failure) => (failure.pool ?? pool) !== pool));
  const resized = [
    ...sound.filter((update) => !isCountRefused(update)),
    ...history.undeclared.map((pool) => ({ pool, count: undefined })),
  ];
  return {
    failures,
    doubts: faults.filter((each) => !failures.includes(each)),
    isCountRefused: updates.some(isCountRefused),
    shrinks: resized.flatMap(({ pool, count }) => shrinkOf(pool, count, plan) ?? []),
    rolls: [...(rolls?.({ ...whole, updates: sound }) ?? [])].filter(({ paths }) => paths.length > 0),
    dropped,
  };
}

function failuresOf(edit: Edit): NamedFault[] {
  const { checks = [] } = kindOf(edit.resource.type);
  return checks.flatMap((check) =>
    Array.from(check.findInEdit?.(edit) ?? [], (found) => ({ ...found, id: check.id })),
  );
}

/** Some clouds refuse a count outside the bounds. The pack reports one that the program gives. */
function isCountRefused({ pool, count }: Edit["updates"][number]): boolean {
  const { sendsCount, enforcesMaximum } = pool.declared.traits;
  return (
    (sendsCount === "withSizes" || enforcesMaximum === true) &&
    count !== undefined &&
    boundAgainst(pool, count.value) !== undefined
  );
}

function running({ pools }: History): PoolHistory[] {
  return pools.filter(({ declared, stored }) => stored && holdsNodes(declared));
}

/** Unlike the pack, these rules do not run again in `up`, when every value is known. */
function noteUnseenSizes({ inputs }: Resource, history: History, context: ReaderContext): void {
  const isHidden = ({ declared }: PoolHistory): boolean => declared.traits.sendsCount === undefined;
  if (running(history).filter(isHidden).some(hasNewSize)) context.gap(poolGap("liveSizeHidden"));
  const paths = running(history)
    .filter((pool) => !isHidden(pool))
    .flatMap(({ declared }) => [...ROLES.map((role) => declared[role]?.path), declared.count?.path])
    .filter(
      (path): path is string =>
        path !== undefined && fieldAt(inputs, path).isUnknown && !fieldAt(inputs, path).isEncrypted,
    );
  if (paths.length > 0) context.gap(poolGap("unknownSizes", { paths: [...new Set(paths)] }));
}

function hasNewSize({ declared, previous }: PoolHistory): boolean {
  return ROLES.some((role) => declared[role]?.value !== previous?.[role]?.value);
}
