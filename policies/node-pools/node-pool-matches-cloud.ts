import type { Rule } from "../core/rule";
import { autoscalingDifference, initialCountDrift } from "./drift";
import { describeStranded, minimumInAll, nodes } from "./gke-resize";
import { type LivePool, readLivePools } from "./live/live-pools";
import type { StackPool } from "./node-pool";
import { isPositive } from "./size";

interface Options {
  readonly live: boolean;
  readonly timeoutSeconds: number;
}

const DEFAULT_TIMEOUT_SECONDS = 10;

export const nodePoolMatchesCloud: Rule<Options> = {
  name: "node-pool-matches-cloud",
  displayName: "Node pools match the cloud",
  description: "A node pool should scale as its program says.",
  level: "advisory",
  severity: "medium",
  tags: ["node-pools", "drift"],
  remediationSteps:
    "Run pulumi up --refresh to apply the program's autoscaling, or change the program to match the cloud.",
  options: {
    live: {
      type: "boolean",
      default: false,
      description: "Read GKE itself, so that drift shows without a refresh. Needs Google credentials.",
    },
    timeoutSeconds: {
      type: "number",
      minimum: 1,
      maximum: 120,
      default: DEFAULT_TIMEOUT_SECONDS,
      description: "How long the live check waits for each reply.",
    },
  },

  isQuiet: ({ pools }, { live }) => live !== true && pools.flatMap(againstState).length === 0,
  async checkStack({ pools, gaps }, { live = false, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }) {
    const inGke = live ? await readLivePools(pools, gaps, timeoutSeconds) : undefined;
    return pools.flatMap((pool) => {
      const livePool = inGke?.get(pool);
      const messages = livePool === undefined ? againstState(pool) : againstGke(pool, livePool);
      return messages.map((message) => ({ urn: pool.urn, message }));
    });
  },
};

function againstState({ declared, state }: StackPool): string[] {
  if (state === undefined) return [];
  const messages = initialCountDrift(declared, state, "State");
  const difference = autoscalingDifference(declared, state);
  if (difference !== undefined) {
    messages.unshift(
      `State has ${difference.actual}, but the program has ${difference.declared}. It was changed outside ` +
        `Pulumi. Restore it with pulumi up --refresh, or in the cloud if that plans no update; or change the program to match.`,
    );
  }
  return messages;
}

function againstGke(pool: StackPool, { settings, size }: LivePool): string[] {
  const { declared } = pool;
  const messages = initialCountDrift(declared, settings, "GKE");
  const difference = autoscalingDifference(declared, settings);
  if (difference !== undefined) {
    messages.unshift(
      `GKE has ${difference.actual}, but the program has ${difference.declared}. This is expected if this ` +
        `update changes it. If not, restore it with pulumi up --refresh, or change the program to match.`,
    );
  }
  const { min } = declared;
  if (size !== undefined && isPositive(min) && size.nodes < minimumInAll(declared, min, size.zones)) {
    const spread = size.zones === 1 ? "" : ` over ${size.zones} zones`;
    messages.push(describeStranded(pool, min, size.zones, `GKE has ${nodes(size.nodes)}${spread}`));
  }
  return messages;
}
