import { either, sentences } from "../core/fix";
import type { ChangedResource } from "../core/resource";
import { type Context, defineRule, type MessagesFor } from "../core/rule";
import { quote } from "../core/text";
import { isPoolType } from "../readers/node-pools/clouds";
import {
  type Effects,
  effectsOf,
  type PoolShrink,
  type Recycling,
  type Replacement,
  type Stake,
} from "../readers/node-pools/edits/effects";
import { noteUnrefreshed } from "../readers/node-pools/edits/history";
import { fixedNameOf, successorOf } from "../readers/node-pools/edits/renames";
import { traitsOf } from "../readers/node-pools/edits/traits";
import { fix } from "./shared/edit-fixes";
import {
  adviceToAddPool,
  adviceToKeepNodes,
  describeReasons,
  describeShrink,
  describeStake,
  hasInlineGkePools,
  listPaths,
  type Shrinking,
  shrinkingOf,
} from "./shared/edit-wording";
import { fix as poolFix } from "./shared/node-pool-fixes";
import { nodes } from "./shared/wording";

type Loss = Omit<Replacement, "isExcessive">;
/** Whether the way that does the harm is the one with `--refresh`. */
type OtherWay<Harm> = Harm & { onRefresh: boolean };

interface Losses {
  replaced: Loss & { deletesFirst: boolean };
  deleted: Stake & { urn: string };
  renamed: Stake & { urn: string; to: string; isNameTaken: boolean };
  dropped: Recycling;
  recycled: Recycling & { isInCluster: boolean; hasInlinePools: boolean };
  mayShrink: Shrinking;
  loweredBesideRaisedMaximum: Shrinking;
  shrinksOtherWay: OtherWay<Shrinking>;
  replacedOtherWay: OtherWay<Loss>;
  failsOtherWay: OtherWay<{ path: string; running: number }>;
}

const messages: MessagesFor<Losses> = {
  replaced: (loss) =>
    sentences(
      `The update replaces ${describeStake(loss)}, because of ${describeReasons(loss) || "another resource or an option, since the provider names no property"}.`,
      loss.deletesFirst &&
        `Pulumi deletes the old ${loss.what} first, so its workloads have nowhere to run until the new one is ready.`,
      fix.addSecondFirst(loss.what),
    ),
  deleted: (stake) =>
    sentences(
      `The update deletes ${describeStake(stake)}.`,
      stake.what === "pool" && fix.drainFirst(),
      fix.addAlias(quote(stake.urn)),
    ),
  renamed: (stake) =>
    sentences(
      `The update deletes ${describeStake(stake)}, and creates ${quote(stake.to)}, which looks like the same one under a new name or parent.`,
      stake.isNameTaken && "Both have one name in the cloud, so the create will fail.",
      fix.addAlias(quote(stake.urn)),
    ),
  dropped: ({ paths, nodes: count }) =>
    `The update deletes ${describeStake({ what: "pool", nodes: count })} at ${listPaths(paths)}, since it takes pools off the end of the list. ${fix.drainFirst()}`,
  recycled: ({ paths, nodes: count, isInCluster, hasInlinePools }) =>
    sentences(
      `The preview shows an update, but a change of ${listPaths(paths)} recreates ${count === undefined ? "every node of the pool" : `the pool's ${nodes(count)}`}.`,
      isInCluster ? adviceToAddPool("those nodes", hasInlinePools) : fix.addSecondFirst("pool"),
    ),
  mayShrink: (shrinking) =>
    `The update ${describeShrink(shrinking, "may take")}. ${adviceToKeepNodes(shrinking)}`,
  loweredBesideRaisedMaximum: (shrinking) =>
    sentences(
      `The update raises the maximum, and ${describeShrink(shrinking)}.`,
      "If you did not lower that count yourself, the pool has grown, and a refresh has put its larger count into state.",
      adviceToKeepNodes(shrinking),
    ),
  shrinksOtherWay: (shrinking) =>
    otherWay(shrinking, describeShrink(shrinking), adviceToKeepNodes(shrinking)),
  replacedOtherWay: (loss) =>
    otherWay(
      loss,
      `replaces ${describeStake(loss)}, because of ${describeReasons(loss)}`,
      sentences(...loss.counts.map(({ path }) => poolFix.ignoreCount(path))),
    ),
  failsOtherWay: (failure) =>
    otherWay(
      failure,
      `fails over ${failure.path}, since the pool now runs ${nodes(failure.running)}`,
      poolFix.ignoreCount(failure.path),
    ),
};

export const nodePoolKept = defineRule({
  name: "node-pool-kept",
  displayName: "Running nodes are kept",
  description: "An update should end running nodes only when you mean it.",
  level: "advisory",
  severity: "high",
  tags: ["node-pools", "reliability"],
  remediationSteps: "Follow the message, unless the workloads can lose these nodes.",
  messages,
  covers: isPoolType,
  change(resource, context) {
    noteUnrefreshed(resource, context);
    const { coming, other } = context.read(effectsOf, resource) ?? {};
    if (coming === undefined) return;
    reportLosses(resource, coming, context);
    if (other !== undefined && isSafe(coming)) reportOtherWay(resource, other, context);
  },
});

function reportLosses(resource: ChangedResource, effects: Effects, context: Context<typeof messages>): void {
  const { urn, type, change } = resource;
  const { deletion, replacement, recyclings, dropped, shrinks } = effects;
  // Only the cloud can say that a pool is empty.
  const hasNodes = ({ nodes: count }: Pick<Stake, "nodes">): boolean =>
    count !== 0 || change.live === undefined;
  const matters = (stake: Stake): boolean => stake.what === "cluster" || hasNodes(stake);
  const name = fixedNameOf(resource);

  const successor = deletion && successorOf(resource, context);
  if (deletion && successor)
    context.report("renamed", { ...deletion, urn, to: successor.name, isNameTaken: name !== undefined });
  else if (deletion && matters(deletion)) context.report("deleted", { ...deletion, urn });

  if (replacement !== undefined) {
    const { isExcessive, ...loss } = replacement;
    // Two pools cannot have one name, so Pulumi's providers delete first where the program has fixed it.
    const keepsName =
      name !== undefined && change.previous !== undefined && name === fixedNameOf(change.previous);
    if (!isExcessive && matters(loss))
      context.report("replaced", { ...loss, deletesFirst: change.deletesFirst || keepsName });
  }
  for (const pool of dropped.filter(hasNodes)) context.report("dropped", pool);
  const isInCluster = traitsOf(type).poolsAt !== undefined;
  for (const pool of recyclings.filter(hasNodes))
    context.report("recycled", { ...pool, isInCluster, hasInlinePools: hasInlineGkePools(resource) });
  for (const shrink of shrinks) {
    if (shrink.isExcessive && !shrink.isCertain) context.report("mayShrink", shrinkingOf(shrink, resource));
    if (!shrink.isExcessive && raisesMaximum(shrink))
      context.report("loweredBesideRaisedMaximum", shrinkingOf(shrink, resource));
  }
}

function reportOtherWay(
  resource: ChangedResource,
  effects: Effects,
  context: Context<typeof messages>,
): void {
  const { refreshes: onRefresh, replacement, shrinks, failures } = effects;
  if (replacement !== undefined) {
    const { what, nodes: count, reasons, counts } = replacement;
    context.report("replacedOtherWay", { what, nodes: count, reasons, counts, onRefresh });
  }
  for (const shrink of shrinks.filter(({ isExcessive, isCertain }) => isExcessive && isCertain))
    context.report("shrinksOtherWay", { ...shrinkingOf(shrink, resource), onRefresh });
  for (const { id, data } of failures) {
    if (id === "countBesideAutoscaler" && onRefresh)
      context.report("failsOtherWay", { path: data.path, running: data.from, onRefresh });
    if (id === "staleCountRefused")
      context.report("failsOtherWay", { path: data.count.path, running: data.running, onRefresh });
  }
}

function isSafe({ deletion, replacement, failures, isCountRefused, shrinks }: Effects): boolean {
  const fails = failures.length > 0 || isCountRefused === true;
  return !deletion && !replacement && !fails && !shrinks.some(({ isExcessive }) => isExcessive);
}

/** `pulumi refresh` rewrites the stored inputs, so that a count which nobody touched then looks lowered. */
function raisesMaximum({ history: { declared, previous } }: PoolShrink): boolean {
  return (declared.max?.value ?? 0) > (previous?.max?.value ?? Infinity);
}

/** `lasting` makes the update with `--refresh` safe as well. */
function otherWay({ onRefresh }: { onRefresh: boolean }, harm: string, lasting: string): string {
  if (!onRefresh) return `This update is safe. But without --refresh, it ${harm}. ${fix.applyWithRefresh()}`;
  const advice = lasting === "" ? fix.applyWithoutRefresh() : either(fix.applyWithoutRefresh(), lasting);
  return `A plain update is safe. But with --refresh, it ${harm}. ${advice}`;
}
