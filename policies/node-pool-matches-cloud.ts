import { cloudOf, CLOUDS, isPoolType } from "../clouds/all";
import type { LivePool } from "../clouds/cloud";
import { noteUnrefreshed, poolHistory } from "../clouds/edits/history";
import { ignoreCount, refreshOnePool } from "../clouds/fixes";
import { poolGap } from "../clouds/gaps";
import { type Address, addressOf, type NodePool, type StackPool } from "../clouds/pool";
import { stackPools } from "../clouds/pools";
import { isKnown, isPositive, type KnownSize } from "../clouds/size";
import { nodes } from "../clouds/wording";
import { either, type Fix, safe } from "../core/fix";
import { leafOf } from "../core/property-path";
import { type Context, defineRule, type MessagesFor } from "../core/rule";
import { listOf } from "../core/text";
import { type Autoscaling, autoscalingDrift, driftSince, initialCountDrift } from "./shared/drift";
import { adviceToIgnoreCounts, describeStranded, minimumInAll, type Stranded } from "./shared/stranded";

/** "State", "The cloud" after a refresh, or the name of the cloud that was read live. */
type Source = string;

interface Drifts {
  autoscalingDrifted: {
    source: Source;
    actual: Autoscaling;
    declared: Autoscaling;
    pool: NodePool;
    address: Address;
  };
  initialCountDrifted: { source: Source; actual: number; declared: KnownSize };
  stranded: Stranded;
}

const TIMEOUT_SECONDS = 10;
const DEADLINE_SECONDS = 60;

const LIVE_CLOUDS = CLOUDS.filter(({ readLive }) => readLive !== undefined);

const messages: MessagesFor<Drifts> = {
  autoscalingDrifted: ({ source, actual, declared, pool, address }) => [
    `${source} has ${describeSide(actual, pool)}, but the program has ${describeSide(declared, pool)}.`,
    source === pool.traits.cloud
      ? "This is expected if this update changes it."
      : "It was changed outside Pulumi.",
    either(
      [adviceToIgnoreCounts(pool), refreshOnePool],
      safe("matchTheCloud", "Change the program to match."),
    ),
    actual.isOn === false && adviceToAutoscale(pool, address),
  ],
  initialCountDrifted: ({ source, actual, declared: { path, value, replaces } }) => [
    `${source} has ${leafOf(path)} ${actual}, but the program has ${path} ${value}. An update from refreshed state replaces the ${replaces} over this.`,
    ignoreCount(path),
  ],
  stranded(stranded) {
    const { running, zones, pool } = stranded;
    return describeStranded(
      `${pool.traits.cloud} has ${nodes(running)}${zones === 1 ? "" : ` over ${zones} zones`}`,
      stranded,
    );
  },
};

export const nodePoolMatchesCloud = defineRule({
  name: "node-pool-matches-cloud",
  displayName: "Node pools match the cloud",
  description: "A node pool should scale as its program says.",
  level: "advisory",
  severity: "medium",
  tags: ["node-pools", "drift"],
  remediationSteps:
    "Follow the message. A refreshed update of the whole stack also resets every count that is not under ignoreChanges.",
  options: {
    live: {
      type: "boolean",
      default: false,
      description: `Read ${listOf(LIVE_CLOUDS.map(({ name }) => name))} itself, so that drift shows without a refresh. Needs credentials.`,
    },
    timeoutSeconds: {
      type: "number",
      minimum: 1,
      maximum: 120,
      default: TIMEOUT_SECONDS,
      description: "How long the live check waits for each reply.",
    },
    deadlineSeconds: {
      type: "number",
      minimum: 1,
      maximum: 3600,
      default: DEADLINE_SECONDS,
      description: "How long the whole live check may take.",
    },
  },
  messages,
  covers: isPoolType,
  async stack(resources, context) {
    const { live, timeoutSeconds = TIMEOUT_SECONDS, deadlineSeconds = DEADLINE_SECONDS } = context.options;
    const [projectFolder] = context.environment.projectFolders;
    const pools = resources.flatMap((each) => context.read(stackPools, each));
    const unread = new Set(pools);
    for (const cloud of live ? LIVE_CLOUDS : []) {
      const own = pools.filter(({ resource }) => cloudOf(resource.type) === cloud);
      const { found = [], failures = [] } =
        (await cloud.readLive?.(own, { timeoutSeconds, deadlineSeconds, projectFolder })) ?? {};
      for (const { pool, ...failure } of failures)
        context.gap(poolGap("liveCheckFailed", failure), pool.resource);
      for (const [pool, livePool] of found)
        if (unread.delete(pool)) compare(pool, livePool, cloud.name, context);
    }
    for (const pool of unread)
      if (pool.state !== undefined) compare(pool, { settings: pool.state }, "State", context);
  },
  change(resource, context) {
    noteUnrefreshed(resource, context);
    if (resource.change.operation === "delete") return;
    for (const { declared: pool, previous, live } of context.read(poolHistory, resource).pools) {
      const drift = previous && live && driftSince(previous, pool, live);
      const address = addressOf({ declared: pool, state: live });
      if (drift) context.report("autoscalingDrifted", { source: "The cloud", ...drift, pool, address });
    }
  },
});

function compare(
  stackPool: StackPool,
  { settings, size }: LivePool,
  source: Source,
  context: Context<typeof messages>,
): void {
  const { resource, declared: pool } = stackPool;
  const address = addressOf(stackPool);
  const autoscaling = autoscalingDrift(pool, settings);
  if (autoscaling) context.report("autoscalingDrifted", { source, ...autoscaling, pool, address }, resource);
  const initialCount = initialCountDrift(pool, settings);
  if (initialCount) context.report("initialCountDrifted", { source, ...initialCount }, resource);

  const { min } = pool;
  if (size !== undefined && isPositive(min) && size.nodes < minimumInAll(pool, min, size.zones))
    context.report("stranded", { running: size.nodes, zones: size.zones, min, pool, address }, resource);
}

function describeSide({ isOn, bounds }: Autoscaling, { key }: NodePool): string {
  const sizes = listOf(bounds.map(({ path, value }) => `${path} ${value}`));
  if (isOn === undefined) return sizes;
  const subject = key ? `autoscaling of pool ${key}` : "autoscaling";
  return isOn ? `${subject} on${sizes && ` (${sizes})`}` : `${subject} off`;
}

/** A refresh may leave state as it is when autoscaling was turned off, so that Pulumi sees nothing to mend. */
function adviceToAutoscale(
  { min, max, hasTotalBounds = false, traits }: NodePool,
  address: Address,
): Fix | undefined {
  if (traits.autoscaleCommand === undefined || !isKnown(min) || !isKnown(max)) return undefined;
  const command = traits.autoscaleCommand(address, min.value, max.value, hasTotalBounds);
  return safe(
    "autoscaleInCloud",
    `If Pulumi plans no update, turn autoscaling on in ${traits.cloud} itself.`,
    command && { command },
  );
}
