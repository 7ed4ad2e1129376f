import { type Difference, differences, fieldAt, isAlike, overlaps } from "../../core/differences";
import { leafOf } from "../../core/property-path";
import type { ReaderContext } from "../../core/reader";
import type { ChangedResource, Resource } from "../../core/resource";
import { kindOf } from "../all";
import type { CountChange, Plan, PoolState } from "../edit";
import { isKnown } from "../size";
import { poolHistory } from "./history";

export interface Plans {
  /** The update that follows the preview. */
  readonly coming: Plan;
  /** The same with `--refresh` if that has none, or without if it has. Only a refreshed preview shows both. */
  readonly other?: Plan;
}

/**
 * The provider has planned one way, and its word stands. From a refreshed preview the plan of a plain update is
 * worked out: it lacks what only repairs drift, and has each edit that the cloud, unlike state, already has.
 * Undefined for a resource that is new, or that neither way touches.
 */
export function plansOf(resource: ChangedResource, context: ReaderContext): Plans | undefined {
  const { previous, stored, live, willRefresh, operation } = resource.change;
  if (previous === undefined || stored === undefined || operation === "create") return undefined;
  const edited = [...differences(previous.inputs, resource.inputs)];
  if (operation === "same" && edited.length === 0) return undefined;
  if (live === undefined) return { coming: previewedPlan(resource, "stored", edited, context) };

  const drifted = [...differences(stored.inputs, live.inputs)].filter(
    ({ before, after }) => !isAlike(before, after),
  );
  // What the program leaves out mostly stays as the cloud has it. An extra item of a list does not.
  const repaired = drifted.filter(
    ({ path }) => path.endsWith("]") || !fieldAt(resource.inputs, path).isAbsent,
  );
  const refreshed = previewedPlan(resource, "live", [...edited, ...repaired], context);
  const plain = plainPlan(resource, refreshed, edited, drifted, context);
  return willRefresh ? { coming: refreshed, other: plain } : { coming: plain, other: refreshed };
}

function previewedPlan(
  resource: ChangedResource,
  from: Plan["from"],
  candidates: readonly Difference[],
  context: ReaderContext,
): Plan {
  const { operation, changed, reasons } = resource.change;
  const named = [...changed, ...reasons];
  const edits = against(resource, from, operation === "same" ? [] : candidates).filter(
    ({ path }) => named.length === 0 || named.some((each) => overlaps(each, path)),
  );
  const paths = edits.map(({ path }) => path);
  const counts = countChanges(resource, from, context).filter(({ path }) =>
    reasons.some((reason) => overlaps(reason, path)),
  );
  return {
    from,
    operation,
    edits,
    changed: [...paths, ...changed.filter((each) => !paths.some((path) => overlaps(each, path)))],
    reasons: [...new Set(reasons.flatMap((reason) => innermost(reason, paths, counts, resource.type)))],
    counts,
  };
}

function plainPlan(
  resource: ChangedResource,
  refreshed: Plan,
  edited: readonly Difference[],
  drifted: readonly Difference[],
  context: ReaderContext,
): Plan {
  const hasDrifted = (path: string): boolean =>
    drifted.some((drift) => overlaps(drift.path, path) && !isLeftToTheCloud(resource, drift.path, context));
  const edits = against(resource, "stored", edited).filter(
    ({ path }) => refreshed.changed.includes(path) || hasDrifted(path),
  );
  const paths = edits.map(({ path }) => path);
  const staysPlanned = (path: string): boolean => paths.includes(path) || !hasDrifted(path);
  const changed = [...new Set([...paths, ...refreshed.changed.filter(staysPlanned)])];
  const reasons = refreshed.reasons.filter(staysPlanned);
  const counts = countChanges(resource, "stored", context).filter(
    ({ path }) => refreshed.counts.some((count) => count.path === path) || hasDrifted(path),
  );

  const isForced = refreshed.operation === "replace" && resource.change.reasons.length === 0;
  const operation =
    isForced || reasons.length + counts.length > 0 ? "replace" : changed.length > 0 ? "update" : "same";
  return {
    from: "stored",
    operation: refreshed.operation === "delete" ? "delete" : operation,
    edits,
    changed,
    reasons,
    counts,
  };
}

/** Those of the candidates in which the program differs from the outputs. */
function against(
  resource: ChangedResource,
  from: Plan["from"],
  candidates: readonly Difference[],
): Difference[] {
  const outputs = (resource.change[from] as Resource).inputs;
  return [...new Set(candidates.map(({ path }) => path))]
    .map((path) => ({ path, before: fieldAt(outputs, path), after: fieldAt(resource.inputs, path) }))
    .filter(({ before, after }) => !after.isIgnored && !isAlike(before, after));
}

/** A provider plans nothing for a value that is ignored, or for a count that the program leaves out. */
function isLeftToTheCloud(resource: Resource, path: string, { read }: ReaderContext): boolean {
  const { isIgnored, isAbsent } = fieldAt(resource.inputs, path);
  const isCount = ({ traits }: PoolState): boolean =>
    [traits.count, traits.running].some((each) => each !== undefined && leafOf(each) === leafOf(path));
  return isIgnored || (isAbsent && read(poolHistory, resource).existing.some(isCount));
}

/** A provider may name a block where only one property in it has changed. */
function innermost(reason: string, paths: string[], counts: readonly CountChange[], type: string): string[] {
  const below = paths.filter(
    (path) => overlaps(reason, path) && leafOf(path) !== kindOf(type).initialCountAt,
  );
  const forcing = below.filter((path) => kindOf(type).forces?.test(path));
  if (forcing.length > 0 || counts.some(({ path }) => overlaps(reason, path))) return forcing;
  return below.length > 0 ? below : [reason];
}

/** Any new initial count replaces. So does removing a cluster's own, while a pool's then stays as it is. */
function countChanges(resource: ChangedResource, from: Plan["from"], context: ReaderContext): CountChange[] {
  const counts: CountChange[] = context
    .read(poolHistory, resource)
    .pools.flatMap(({ declared, [from]: state }) => {
      const count = declared.initialCount;
      const held = state?.initialCount;
      if (!isKnown(count) || count.isIgnored || state === undefined || (held !== undefined && !isKnown(held)))
        return [];
      return { path: count.path, from: held?.value ?? 0, to: count.value };
    });
  const { initialCountAt = "", poolsAt } = kindOf(resource.type);
  const own = resource.inputs.at(initialCountAt);
  const held = resource.change[from]?.inputs.at(initialCountAt);
  if (poolsAt?.includes(initialCountAt) && !own.isIgnored && !own.isUnknown && !held?.isUnknown)
    counts.push({ path: own.path, from: held?.number ?? 0, to: own.number });
  return counts.filter(({ from: before, to = 0 }) => before !== to);
}

/** Whether the coming update may send a count from state, and the cloud has moved that count. */
export function needsRefresh(resource: ChangedResource, context: ReaderContext): boolean {
  const plan = plansOf(resource, context)?.coming;
  if (plan?.operation !== "update" || plan.from === "live") return false;
  return context.read(poolHistory, resource).pools.some(({ declared: { count, traits }, stored, live }) => {
    const isFromState = count?.isIgnored || (count?.isAbsent && traits.fillsInCount);
    return (
      isFromState &&
      traits.sendsCount !== "whenChanged" &&
      live !== undefined &&
      stored?.count?.number !== live.count?.number
    );
  });
}
