import { sentences } from "../core/fix";
import { defineRule, type MessagesFor } from "../core/rule";
import { isPoolType } from "../readers/node-pools/clouds";
import { effectsOf, type Replacement } from "../readers/node-pools/edits/effects";
import type { Failures } from "../readers/node-pools/edits/failures";
import { noteUnrefreshed } from "../readers/node-pools/edits/history";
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
import { describe, nodes } from "./shared/wording";

type Excess = Omit<Replacement, "isExcessive">;

interface Harms extends Failures {
  replacedOverCount: Excess;
  clusterReplaced: Excess & { hasInlinePools: boolean };
  shrinks: Shrinking;
  shrinksFromStaleState: Shrinking;
}

const messages: MessagesFor<Harms> = {
  replacedOverCount: (excess) =>
    sentences(
      `The update replaces ${describeStake(excess)}, only because of ${describeReasons(excess)}.`,
      "That count only sets the size of a new pool. It cannot resize one that is running.",
      ...excess.counts.map(({ path }) => poolFix.ignoreCount(path)),
      fix.resizeInstead(),
    ),
  clusterReplaced: (excess) =>
    sentences(
      `The update replaces ${describeStake(excess)}, because of an edit of its pools: ${describeReasons(excess)}.`,
      "Everything that runs in the cluster goes with it.",
      adviceToAddPool("the cluster", excess.hasInlinePools),
    ),
  shrinks: (shrinking) =>
    sentences(
      `The update ${describeShrink(shrinking)}.`,
      shrinking.asked === 0
        ? "Nothing in the edit asks for fewer nodes."
        : `The edit asks for only ${shrinking.asked} fewer.`,
      adviceToKeepNodes(shrinking),
      fix.acceptEdit(),
    ),
  shrinksFromStaleState: (shrinking) =>
    `The size in Pulumi's state is out of date. The update ${describeShrink(shrinking)}. ${adviceToKeepNodes(shrinking)}`,

  noTemporaryName: ({ paths, namePath }) =>
    `The update will fail: the provider changes ${listPaths(paths)} only by way of a temporary pool, and has no name for it. ${fix.setTemporaryName(namePath)}`,
  countBesideAutoscaler: ({ path, from, to }) =>
    `The update will fail: it changes ${path} from ${from} to ${to}, which the provider refuses while autoscaling is on. ${fix.ignoreCountAndRefresh(path)}`,
  noMaximum: ({ path }) =>
    `The update will fail: the provider refuses to change an autoscaled pool that has no ${path}. ${poolFix.setMaximum(path, "at least the nodes that the pool runs")}`,
  staleCountRefused: ({ count, bound, running }) =>
    `The update will fail: it sends ${count.path} ${count.value} from state, but ${describe(bound)}. Pulumi's state is out of date: the group runs ${nodes(running)}. ${fix.refreshFirst()}`,
};

export const nodePoolEditSafe = defineRule({
  name: "node-pool-edit-safe",
  displayName: "Edits of node pools are safe",
  description: "An edit must not destroy more than it asks for, or fail half way.",
  level: "mandatory",
  severity: "critical",
  tags: ["node-pools", "reliability"],
  remediationSteps:
    "Follow the message. For a loss that is meant, --accept lets one resource's edit through.",
  messages,
  covers: isPoolType,
  change(resource, context) {
    noteUnrefreshed(resource, context);
    const { replacement, failures = [], shrinks = [] } = context.read(effectsOf, resource)?.coming ?? {};

    if (replacement !== undefined) {
      const { isExcessive, ...excess } = replacement;
      const hasInlinePools = hasInlineGkePools(resource);
      if (isExcessive && excess.reasons.length === 0) context.report("replacedOverCount", excess);
      else if (isExcessive) context.report("clusterReplaced", { ...excess, hasInlinePools });
    }
    for (const { id, data } of failures) context.report(id, data as never);
    for (const shrink of shrinks.filter(({ isExcessive, isCertain }) => isExcessive && isCertain))
      context.report(
        shrink.count.isFromState ? "shrinksFromStaleState" : "shrinks",
        shrinkingOf(shrink, resource),
      );
  },
});
