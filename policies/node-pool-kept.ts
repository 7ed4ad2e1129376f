import { isPoolType, kindOf } from "../clouds/all";
import { KEPT } from "../clouds/check";
import type { Roll } from "../clouds/edit";
import { type Effects, effectsOf } from "../clouds/edits/effects";
import { noteUnrefreshed } from "../clouds/edits/history";
import { isUnasked } from "../clouds/edits/resizes";
import { isRemovalHarmful, isShrinkHarmful, reportedRemovals } from "../clouds/edits/verdicts";
import { exemptIf, ignoreCount } from "../clouds/fixes";
import { listPaths, nodes } from "../clouds/wording";
import type { Finding } from "../core/finding";
import { either, safe, type Wording } from "../core/fix";
import { combined, type Loss, nodesEnded } from "../core/loss";
import type { ChangedResource } from "../core/resource";
import { type Context, defineRule, type MessagesFor } from "../core/rule";
import { cloudMessages, reportAll } from "./shared/cloud-checks";
import {
  addSecondFirst,
  adviceToAddPool,
  adviceToKeepNodes,
  describeDropped,
  describeReplacing,
  describeShrink,
  type Dropping,
  droppingOf,
  listPool,
  type Replacing,
  replacingOf,
  type Shrinking,
  shrinkingOf,
  wholeListOf,
} from "./shared/edit-wording";

/** Whether the way that does the harm is the one with `--refresh`. */
type OtherWay<Harm> = Harm & { onRefresh: boolean };

interface Disruptions {
  replaced: Replacing & { loss?: Loss };
  recycled: Roll & { isInCluster: boolean; list: string | undefined };
  mayShrink: Shrinking & { loss: Loss };
  shrinksOtherWay: OtherWay<Shrinking>;
  replacedOtherWay: OtherWay<Replacing>;
  droppedOtherWay: OtherWay<Dropping>;
  failsOtherWay: OtherWay<{ path: string; running: number }>;
}

const messages: MessagesFor<Disruptions> = {
  replaced: ({ loss, ...replacing }) => [
    `The update ${describeReplacing(replacing)}.`,
    `The new pool comes first${loss === undefined ? "" : `, and starts with ${nodes(loss.left ?? 0)}`}.`,
    addSecondFirst("pool"),
  ],
  recycled({ paths, nodes: count, isWholeCluster, isUnsure, isInCluster, list }) {
    if (isWholeCluster)
      return [
        `The preview shows an update, but a change of ${listPaths(paths)} recreates every node of the cluster.`,
        exemptIf("its workloads can bear that"),
      ];
    const victims = count === undefined ? "every node of the pool" : `the pool's ${nodes(count)}`;
    return [
      `The preview shows an update, but a change of ${listPaths(paths)} ${isUnsure ? "may recreate" : "recreates"} ${victims}.`,
      isInCluster ? adviceToAddPool("those nodes", list) : addSecondFirst("pool"),
    ];
  },
  mayShrink: (shrinking) => [
    `The update ${describeShrink(shrinking, "may take")}.`,
    adviceToKeepNodes(shrinking),
  ],
  shrinksOtherWay: (shrinking) =>
    otherWay(shrinking, describeShrink(shrinking), adviceToKeepNodes(shrinking)),
  replacedOtherWay: (replacing) =>
    otherWay(
      replacing,
      describeReplacing(replacing),
      replacing.counts.map(({ path }) => ignoreCount(path)),
    ),
  droppedOtherWay: (dropping) =>
    otherWay(dropping, describeDropped(dropping), dropping.cause === "unlisted" && listPool(dropping.path)),
  failsOtherWay: (failure) =>
    otherWay(
      failure,
      `fails over ${failure.path}, since the pool now runs ${nodes(failure.running)}`,
      ignoreCount(failure.path),
    ),
};

export const nodePoolKept = defineRule({
  name: KEPT,
  displayName: "Running nodes are kept",
  description: "An update should replace running nodes only when you mean it.",
  level: "advisory",
  severity: "high",
  tags: ["node-pools", "reliability"],
  remediationSteps: "Follow the message, unless the workloads can move to new nodes.",
  messages: { ...cloudMessages(KEPT), ...messages },
  // They are about an update that is not the one to be run.
  notices: ["shrinksOtherWay", "replacedOtherWay", "droppedOtherWay", "failsOtherWay"],
  covers: isPoolType,
  change(resource, context) {
    noteUnrefreshed(resource, context);
    const { coming, other } = context.read(effectsOf, resource) ?? {};
    if (coming === undefined) return;
    reportDisruptions(resource, coming, context);
    reportAll(coming.doubts ?? [], context);
    if (other !== undefined && isSafe(coming)) reportOtherWay(other, context);
  },
});

/** Whether a finding is about the way to apply an update that is not the coming one. */
export function isAboutOtherWay({ policy, messageId }: Pick<Finding, "policy" | "messageId">): boolean {
  return policy === KEPT && nodePoolKept.notices?.includes(messageId) === true;
}

function reportDisruptions(
  resource: ChangedResource,
  effects: Effects,
  context: Context<typeof messages>,
): void {
  const { removal, rolls, shrinks } = effects;
  const isReported = context.once(reportedRemovals).has(resource.urn);
  if (removal?.operation === "replace" && !isRemovalHarmful(removal, Infinity) && !isReported) {
    const [replacing, loss] = [replacingOf(removal), combined(removal.losses)];
    if (replacing.nodes !== 0)
      context.report("replaced", { ...replacing, ...(nodesEnded(loss) !== 0 && { loss }) });
  }
  const isInCluster = kindOf(resource.type).poolsAt !== undefined;
  // Only the cloud can say that a pool is empty.
  for (const pool of rolls.filter(({ nodes: count }) => count !== 0 || resource.change.live === undefined))
    context.report("recycled", { ...pool, isInCluster, list: wholeListOf(resource) });
  for (const shrink of shrinks.filter((each) => !each.isCertain && isShrinkHarmful(each)))
    context.report("mayShrink", { ...shrinkingOf(shrink), loss: { ...shrink.loss, left: null } });
}

function reportOtherWay(effects: Effects, context: Context<typeof messages>): void {
  const { refreshes: onRefresh, removal, shrinks, dropped, failures } = effects;
  if (removal?.operation === "replace")
    context.report("replacedOtherWay", { ...replacingOf(removal), onRefresh });
  for (const pool of dropped) context.report("droppedOtherWay", { ...droppingOf(pool), onRefresh });
  for (const shrink of shrinks.filter((each) => each.isCertain && isUnasked(each)))
    context.report("shrinksOtherWay", { ...shrinkingOf(shrink), onRefresh });
  for (const { staleCount } of failures)
    if (staleCount) context.report("failsOtherWay", { ...staleCount, onRefresh });
}

function isSafe({ removal, failures, isCountRefused, shrinks, dropped }: Effects): boolean {
  const fails = failures.length > 0 || isCountRefused === true;
  return !removal && !fails && dropped.length === 0 && !shrinks.some((each) => isShrinkHarmful(each));
}

/** `lasting` makes the update with `--refresh` safe as well. */
function otherWay({ onRefresh }: { onRefresh: boolean }, harm: string, lasting: Wording): Wording {
  if (!onRefresh)
    return [
      `This update is safe. But without --refresh, it ${harm}.`,
      safe("applyWithRefresh", "Keep --refresh on the update."),
    ];
  return [
    `A plain update is safe. But with --refresh, it ${harm}.`,
    either(
      safe("applyWithoutRefresh", "Apply it without --refresh, and with no pulumi refresh before it."),
      lasting,
    ),
  ];
}
