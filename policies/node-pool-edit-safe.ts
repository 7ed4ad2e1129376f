import { isPoolType, kindOf } from "../clouds/all";
import { EDIT_SAFE } from "../clouds/check";
import { effectsOf } from "../clouds/edits/effects";
import { noteUnrefreshed, poolHistory } from "../clouds/edits/history";
import type { Removal } from "../clouds/edits/removals";
import { fixedNameOf, mayHaveSuccessor, successorOf } from "../clouds/edits/renames";
import {
  isRemovalHarmful,
  isShrinkHarmful,
  MAX_NODES_LOST,
  reportedRemovals,
} from "../clouds/edits/verdicts";
import { ACCEPT, ignoreCount, undoEdit } from "../clouds/fixes";
import { type Address, addressOf, type NodePool } from "../clouds/pool";
import { nodes } from "../clouds/wording";
import type { OptionSchema } from "../core/exemption-schema";
import { disrupts, losesNodes, safe, setting, type Wording } from "../core/fix";
import { combined, type Loss } from "../core/loss";
import type { ReaderContext } from "../core/reader";
import type { ChangedResource, Resource } from "../core/resource";
import { type Context, defineRule, type MessagesFor } from "../core/rule";
import { quote } from "../core/text";
import { cloudMessages, reportCertain } from "./shared/cloud-checks";
import {
  addSecondFirst,
  adviceToAddPool,
  adviceToKeepNodes,
  describeDropped,
  describeReasons,
  describeReplacing,
  describeShrink,
  describeStake,
  type Dropping,
  droppingOf,
  listPool,
  type Replacing,
  replacingOf,
  type Shrinking,
  shrinkingOf,
  type Stake,
  stakeOf,
  wholeListOf,
} from "./shared/edit-wording";
import { isRefusedAlone, refusalsAcross } from "./shared/refusals";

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
  replacedOverCount: Replacing & { pool?: NodePool; address: Address };
  clusterReplaced: Replacing & { list: string | undefined };
  dropped: Dropping;
  shrinks: Shrinking;
  shrinksFromStaleState: Shrinking;
}

type Harms = { protected: { what: string; isDeleted: boolean }; leftWithout: Stake } & {
  [Id in keyof Losses]: Losses[Id] & { loss: Loss };
};

const acceptEdit = losesNodes(
  "acceptEdit",
  "If you mean to end those nodes, drain them, and accept the loss.",
  ACCEPT,
);

const messages: MessagesFor<Harms> = {
  deleted: (stake) => [
    `The update deletes ${describeStake(stake)}.`,
    stake.alias && adviceToAlias(stake.alias),
    acceptEdit,
  ],
  renamed: (stake) => [
    `The update deletes ${describeStake(stake)}, and creates ${quote(stake.to)}, which looks like the same one under a new name or parent.`,
    stake.isNameTaken && "Both have one name in the cloud, so the create will fail.",
    adviceToAlias(stake.alias),
    !stake.isNameTaken && acceptEdit,
  ],
  replaced: ({ deletesFirst, start, loss, ...replacing }) => [
    `The update ${describeReplacing(replacing)}.`,
    replacing.what === "cluster"
      ? "Everything that runs in the cluster goes with it."
      : deletesFirst
        ? "Pulumi deletes the old pool first, so its workloads have nowhere to run until the new one is ready."
        : `The new pool starts with ${nodes(loss.left ?? 0)}.`,
    addSecondFirst(replacing.what),
    start &&
      disrupts(
        "startAsLarge",
        `To keep its size, set ${start.path} to ${start.needed}.`,
        setting(start.path, start.needed),
      ),
    acceptEdit,
  ],
  replacedOverCount(replacing) {
    const to = replacing.counts[0]?.to;
    const command =
      to === undefined ? undefined : replacing.pool?.traits.resizeCommand?.(replacing.address, to);
    return [
      `The update replaces ${describeStake(replacing)}, only because of ${describeReasons(replacing)}.`,
      "That count only sets the size of a new pool. It cannot resize one that is running.",
      replacing.counts.map(({ path }) => ignoreCount(path)),
      command && losesNodes("resizeInstead", "After that, resize it in the cloud.", { command }),
    ];
  },
  clusterReplaced: (replacing) => [
    `The update replaces ${describeStake(replacing)}, because of an edit of its pools: ${describeReasons(replacing)}.`,
    "Everything that runs in the cluster goes with it.",
    adviceToAddPool("the cluster", replacing.list),
  ],
  dropped: (dropping) => [
    `The update ${describeDropped(dropping)}.`,
    dropping.cause === "unlisted" ? listPool(dropping.path) : undoEdit,
    acceptEdit,
  ],
  shrinks: (shrinking) => [
    `The update ${describeShrink(shrinking)}.`,
    describeIntent(shrinking),
    adviceToKeepNodes(shrinking),
    acceptEdit,
  ],
  shrinksFromStaleState: (shrinking) => [
    `The size in Pulumi's state is out of date. The update ${describeShrink(shrinking)}.`,
    adviceToKeepNodes(shrinking),
  ],
  leftWithout: (stake) => [
    `The update deletes ${describeStake(stake)} first, and the new one is then refused. That leaves ${stake.what === "pool" ? "the cluster without the pool" : "no cluster"}.`,
    "The other finding on this resource says why. --accept does not lift this one.",
    undoEdit,
  ],
  protected: ({ what, isDeleted }) => [
    `The update will fail: it ${isDeleted ? "deletes" : "replaces"} the ${what}, which Pulumi refuses because of protect.`,
    undoEdit,
    losesNodes(
      "acceptProtected",
      "If you mean it, accept it. clusterguard then lifts protect for this one update.",
      ACCEPT,
    ),
  ],
};

const maxNodesLost: OptionSchema<number> = {
  type: "integer",
  minimum: 0,
  default: MAX_NODES_LOST,
  description: "How many nodes of one pool an update may end.",
};

export const nodePoolEditSafe = defineRule({
  name: EDIT_SAFE,
  displayName: "Edits of node pools are safe",
  description: "An update must not end running nodes unless you say so, or fail half way.",
  level: "mandatory",
  severity: "critical",
  tags: ["node-pools", "reliability"],
  remediationSteps: "Follow the message. A loss that is meant takes --accept, or an exemption.",
  options: { maxNodesLost },
  messages: { ...cloudMessages(EDIT_SAFE), ...messages },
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
    const refusals = refusalsAcross(resource, context);
    reportCertain([...failures, ...refusals], context);
    if (removal?.deletesFirst && (refusals.length > 0 || isRefusedAlone(resource, context)))
      context.report("leftWithout", stakeOf(removal));
    for (const pool of dropped) context.report("dropped", { ...droppingOf(pool), loss: pool.loss });
    for (const shrink of shrinks.filter((each) => each.isCertain && isShrinkHarmful(each, limit))) {
      const id = shrink.size.isFromState ? "shrinksFromStaleState" : "shrinks";
      context.report(id, { ...shrinkingOf(shrink), loss: shrink.loss });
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
  else if (replacing.reasons.length === 0)
    context.report("replacedOverCount", { ...replacing, ...poolOfCount(resource, removal, context) });
  else context.report("clusterReplaced", { ...replacing, list: wholeListOf(resource) });
}

function reportDelete(
  resource: ChangedResource,
  stake: Stake & { loss: Loss },
  context: Context<typeof messages>,
): void {
  const successor = successorOf(resource, context);
  const [[path] = [], value] = [kindOf(resource.type).identity, fixedNameOf(resource)];
  const isNameTaken = successor !== undefined && value !== undefined && value === fixedNameOf(successor);
  const alias = { urn: resource.urn, ...(path && value && !isNameTaken && { name: { path, value } }) };
  if (successor !== undefined)
    context.report("renamed", { ...stake, alias, to: successor.name, isNameTaken });
  else context.report("deleted", { ...stake, ...(mayHaveSuccessor(resource, context) && { alias }) });
}

/** The pool whose initial count forces the replacement. */
function poolOfCount(
  resource: Resource,
  { counts }: Removal,
  { read }: ReaderContext,
): { pool?: NodePool; address: Address } {
  const history = read(poolHistory, resource).pools.find(
    ({ declared }) => declared.initialCount?.path === counts[0]?.path,
  );
  return {
    pool: history?.declared,
    address: history ? addressOf({ declared: history.declared, state: history.stored }) : {},
  };
}

function adviceToAlias({ urn, name }: Alias): Wording {
  return [
    safe("addAlias", `If it is the same one, give the new resource the option aliases: [${quote(urn)}].`, {
      options: { aliases: [urn] },
    }),
    name &&
      safe(
        "keepName",
        `Keep ${name.path} as ${quote(name.value)} too, since a new name replaces it.`,
        setting(name.path, name.value),
      ),
  ];
}

function describeIntent({ by, running, left, asked }: Shrinking): string | undefined {
  if (asked === 0) return "Nothing in the edit asks for fewer nodes.";
  if (asked < running - left) return `The edit asks for only ${asked} fewer.`;
  return by === "count"
    ? "If you did not lower that count, the pool has grown, and a refresh or an import has read its size."
    : undefined;
}
