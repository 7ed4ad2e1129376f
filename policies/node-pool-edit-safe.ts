import { sentences } from "../core/fix";
import { combined, type Loss } from "../core/loss";
import type { ChangedResource } from "../core/resource";
import { type Context, defineRule, type MessagesFor, type OptionSchema } from "../core/rule";
import { quote } from "../core/text";
import { isPoolType } from "../readers/node-pools/clouds";
import { effectsOf } from "../readers/node-pools/edits/effects";
import type { Failures } from "../readers/node-pools/edits/failures";
import { noteUnrefreshed } from "../readers/node-pools/edits/history";
import type { Removal } from "../readers/node-pools/edits/removals";
import { fixedNameOf, mayHaveSuccessor, successorOf } from "../readers/node-pools/edits/renames";
import { traitsOf } from "../readers/node-pools/edits/traits";
import {
  isRemovalHarmful,
  isShrinkHarmful,
  MAX_NODES_LOST,
  reportedRemovals,
} from "../readers/node-pools/edits/verdicts";
import { fix } from "./shared/edit-fixes";
import {
  adviceToAddPool,
  adviceToKeepNodes,
  describeDropped,
  describeReasons,
  describeReplacing,
  describeShrink,
  describeStake,
  type Dropping,
  droppingOf,
  hasInlineGkePools,
  listPaths,
  type Replacing,
  replacingOf,
  type Shrinking,
  shrinkingOf,
  type Stake,
  stakeOf,
} from "./shared/edit-wording";
import { fix as poolFix } from "./shared/node-pool-fixes";
import { describe, nodes } from "./shared/wording";

/** What keeps a resource that was only meant to get another URN. */
interface Alias {
  readonly urn: string;
  /** Its name in the cloud, if the program fixed one and the new resource may have another. */
  readonly name?: { readonly path: string; readonly value: string };
}

interface Losses {
  deleted: Stake & { alias?: Alias };
  renamed: Stake & { alias: Alias; to: string; isNameTaken: boolean };
  replaced: Replacing & { deletesFirst: boolean; start?: Removal["start"] };
  replacedOverCount: Replacing;
  clusterReplaced: Replacing & { hasInlinePools: boolean };
  dropped: Dropping;
  shrinks: Shrinking;
  shrinksFromStaleState: Shrinking;
}

type Harms = Failures & { [Id in keyof Losses]: Losses[Id] & { loss: Loss } };

const messages: MessagesFor<Harms> = {
  deleted: (stake) =>
    sentences(
      `The update deletes ${describeStake(stake)}.`,
      stake.alias && adviceToAlias(stake.alias),
      fix.acceptEdit(),
    ),
  renamed: (stake) =>
    sentences(
      `The update deletes ${describeStake(stake)}, and creates ${quote(stake.to)}, which looks like the same one under a new name or parent.`,
      stake.isNameTaken && "Both have one name in the cloud, so the create will fail.",
      adviceToAlias(stake.alias),
      !stake.isNameTaken && fix.acceptEdit(),
    ),
  replaced: ({ deletesFirst, start, loss, ...replacing }) =>
    sentences(
      `The update ${describeReplacing(replacing)}.`,
      replacing.what === "cluster"
        ? "Everything that runs in the cluster goes with it."
        : deletesFirst
          ? "Pulumi deletes the old pool first, so its workloads have nowhere to run until the new one is ready."
          : `The new pool starts with ${nodes(loss.left ?? 0)}.`,
      start && fix.startAsLarge(start.path, String(start.needed)),
      fix.addSecondFirst(replacing.what),
      fix.acceptEdit(),
    ),
  replacedOverCount: (replacing) =>
    sentences(
      `The update replaces ${describeStake(replacing)}, only because of ${describeReasons(replacing)}.`,
      "That count only sets the size of a new pool. It cannot resize one that is running.",
      ...replacing.counts.map(({ path }) => poolFix.ignoreCount(path)),
      fix.resizeInstead(),
    ),
  clusterReplaced: (replacing) =>
    sentences(
      `The update replaces ${describeStake(replacing)}, because of an edit of its pools: ${describeReasons(replacing)}.`,
      "Everything that runs in the cluster goes with it.",
      adviceToAddPool("the cluster", replacing.hasInlinePools),
    ),
  dropped: (dropping) =>
    sentences(
      `The update ${describeDropped(dropping)}.`,
      dropping.cause === "unlisted" ? fix.listPool(dropping.path) : fix.undoEdit(),
      fix.acceptEdit(),
    ),
  shrinks: (shrinking) =>
    sentences(
      `The update ${describeShrink(shrinking)}.`,
      describeIntent(shrinking),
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
  protected: ({ what, isDeleted }) =>
    `The update will fail: it ${isDeleted ? "deletes" : "replaces"} the ${what}, which Pulumi refuses because of protect. ${fix.undoEdit()} ${fix.unprotectFirst()}`,
  deletionProtected: ({ what, path, needed }) =>
    sentences(
      `The update will fail: it has to delete the ${what}, which ${path} forbids.`,
      what === "cluster" && "Any pool that goes in the same update is deleted before that.",
      fix.undoEdit(),
      fix.liftProtectionFirst(path, needed),
    ),
  clusterNotEmpty: ({ pools }) =>
    `The update will fail: it has to delete the cluster, which EKS refuses while it still has ${listPaths(pools.map((name) => quote(name)))}. ${fix.undoEdit()} ${fix.removePoolsToo()}`,
};

const maxNodesLost: OptionSchema<number> = {
  type: "integer",
  minimum: 0,
  default: MAX_NODES_LOST,
  description: "How many nodes of one pool an update may end.",
};

export const nodePoolEditSafe = defineRule({
  name: "node-pool-edit-safe",
  displayName: "Edits of node pools are safe",
  description: "An update must not end running nodes unless you say so, or fail half way.",
  level: "mandatory",
  severity: "critical",
  tags: ["node-pools", "reliability"],
  remediationSteps: "Follow the message. A loss that is meant takes --accept, or an exemption.",
  options: { maxNodesLost },
  messages,
  covers: isPoolType,
  change(resource, context) {
    noteUnrefreshed(resource, context);
    const {
      removal,
      failures = [],
      shrinks = [],
      dropped = [],
    } = context.read(effectsOf, resource)?.coming ?? {};
    const limit = context.options.maxNodesLost ?? MAX_NODES_LOST;

    if (removal !== undefined && isRemovalHarmful(removal, limit)) reportRemoval(resource, removal, context);
    for (const { id, data } of failures) context.report(id, data as never);
    for (const pool of dropped) context.report("dropped", { ...droppingOf(pool), loss: pool.loss });
    for (const shrink of shrinks.filter((each) => each.isCertain && isShrinkHarmful(each, limit))) {
      const id = shrink.size.isFromState ? "shrinksFromStaleState" : "shrinks";
      context.report(id, { ...shrinkingOf(shrink, resource), loss: shrink.loss });
    }
  },
});

function reportRemoval(resource: ChangedResource, removal: Removal, context: Context<typeof messages>): void {
  const { operation, isExcessive, deletesFirst, start, losses } = removal;
  context.once(reportedRemovals).add(resource.urn);
  const loss = losses.length === 0 ? { running: null, left: null } : combined(losses);
  if (operation === "delete") return reportDelete(resource, { ...stakeOf(removal), loss }, context);

  const replacing = { ...replacingOf(removal), loss };
  if (!isExcessive) context.report("replaced", { ...replacing, deletesFirst, start });
  else if (replacing.reasons.length === 0) context.report("replacedOverCount", replacing);
  else context.report("clusterReplaced", { ...replacing, hasInlinePools: hasInlineGkePools(resource) });
}

function reportDelete(
  resource: ChangedResource,
  stake: Stake & { loss: Loss },
  context: Context<typeof messages>,
): void {
  const successor = successorOf(resource, context);
  const [[path], value] = [traitsOf(resource.type).identity, fixedNameOf(resource)];
  const isNameTaken = successor !== undefined && value !== undefined && value === fixedNameOf(successor);
  const alias = { urn: resource.urn, ...(path && value && !isNameTaken && { name: { path, value } }) };
  if (successor !== undefined)
    context.report("renamed", { ...stake, alias, to: successor.name, isNameTaken });
  else context.report("deleted", { ...stake, ...(mayHaveSuccessor(resource, context) && { alias }) });
}

function adviceToAlias({ urn, name }: Alias): string {
  return sentences(fix.addAlias(quote(urn)), name && fix.keepName(name.path, quote(name.value)));
}

function describeIntent({ by, running, left, asked }: Shrinking): string | undefined {
  if (asked === 0) return "Nothing in the edit asks for fewer nodes.";
  if (asked < running - left) return `The edit asks for only ${asked} fewer.`;
  return by === "count"
    ? "If you did not lower that count, the pool has grown, and a refresh or an import has read its size."
    : undefined;
}
