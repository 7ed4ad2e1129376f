import { adviceToSet } from "../clouds/advice";
import { isPoolType } from "../clouds/all";
import { setNumber } from "../clouds/fixes";
import { poolGap } from "../clouds/gaps";
import type { NodePool, Role } from "../clouds/pool";
import { nodePools, readQuietly } from "../clouds/pools";
import { isKnown, type KnownSize } from "../clouds/size";
import { describe, nodes, PLAIN_KEYS } from "../clouds/wording";
import { type OptionSchema, scopeSchemas } from "../core/exemption-schema";
import { type Scope, takesIn } from "../core/exemptions";
import type { Wording } from "../core/fix";
import type { Resource } from "../core/resource";
import { type Context, defineRule, type MessagesFor } from "../core/rule";

interface Limit extends Scope {
  readonly maxNodes?: number;
  readonly minNodes?: number;
}

/** `zones` is how many times the size counts. */
interface Breach {
  readonly size: KnownSize;
  readonly role: Role;
  readonly zones: number;
  readonly limit: number;
  readonly pool: NodePool;
}

/** What a region usually gives a pool. It decides only whether unknown zones are worth a word. */
const USUAL_ZONES = 3;

const limits: OptionSchema<readonly Limit[]> = {
  type: "array",
  description: "The organisation's own limits. Every entry that matches a pool applies to it.",
  items: {
    type: "object",
    properties: {
      maxNodes: { type: "integer", minimum: 0, description: "The most that a pool's maximum may be." },
      minNodes: { type: "integer", minimum: 0, description: "The least that a pool's minimum may be." },
      ...scopeSchemas,
    },
    anyOf: [{ required: ["maxNodes"] }, { required: ["minNodes"] }],
    additionalProperties: false,
  },
};

const messages: MessagesFor<{ aboveLimit: Breach; belowLimit: Breach; noMinimum: { limit: number } }> = {
  aboveLimit: (breach) =>
    describeBreach(breach, "allows at most", `at most ${Math.floor(breach.limit / breach.zones)}`),
  belowLimit: (breach) =>
    describeBreach(breach, "requires at least", `at least ${Math.ceil(breach.limit / breach.zones)}`),
  noMinimum: ({ limit }) => [
    `Autoscaling is on with no minimum, but your organisation requires at least ${nodes(limit)} in this pool.`,
    setNumber("the minimum", `at least ${limit}`),
  ],
};

export const nodePoolWithinLimits = defineRule({
  name: "node-pool-within-limits",
  displayName: "Node pools keep to the organisation's limits",
  description: "Node pool sizes must keep to the organisation's own limits.",
  level: "mandatory",
  severity: "medium",
  tags: ["node-pools", "cost"],
  remediationSteps:
    "Follow the message, and read the next preview. A pool that runs more than its new maximum shrinks.",
  options: { limits },
  needsOption: "limits",
  messages,
  plainKeys: PLAIN_KEYS,
  covers: isPoolType,
  resource(resource, context) {
    const applying = (context.options.limits ?? []).filter(takesIn(context.lineageOf(resource)));
    if (applying.length === 0) return;
    const most = Math.min(...applying.map(({ maxNodes = Infinity }) => maxNodes));
    const least = Math.max(...applying.map(({ minNodes = 0 }) => minNodes));

    for (const pool of context.read(nodePools, resource).filter(({ isRemoved }) => !isRemoved)) {
      hold(resource, pool, "max", most, context);
      hold(resource, pool, "min", least, context);
      if (pool.autoscaling && pool.min === undefined && (pool.traits.unsetMinimum ?? 0) < least)
        context.report("noMinimum", { limit: least });
    }
  },
});

/** Holds one bound to its limit. A fixed count is both bounds. */
function hold(
  resource: Resource,
  pool: NodePool,
  bound: "min" | "max",
  limit: number,
  context: Context<typeof messages>,
): void {
  const role = pool.autoscaling === false ? "desired" : bound;
  const size = pool[role];
  if (!isKnown(size)) return;
  if (pool.leastWeight !== undefined) {
    // Any number of units may be one large node.
    const mayBreak =
      bound === "max" ? size.value / pool.leastWeight > limit : Math.min(size.value, 1) < limit;
    if (mayBreak) context.gap(poolGap("undecidedLimit", { size, limit, unknown: "units" }));
    return;
  }
  const isPerZone = pool.isPerZone && (role === "desired" || !pool.hasTotalBounds);
  const zones = isPerZone ? pool.zones : 1;
  const breaks = (times: number): boolean =>
    bound === "max" ? size.value * times > limit : size.value * times < limit;
  if (!breaks(zones ?? USUAL_ZONES)) {
    // The engine may send a pool before the cluster whose zones it has.
    if (isPerZone && pool.key === "")
      context.gapAtEnd(() =>
        breaks(readQuietly(resource, context)[0]?.zones ?? USUAL_ZONES)
          ? poolGap("undecidedLimit", { size, limit, unknown: "zones" })
          : undefined,
      );
    return;
  }

  // Over unknown zones, a pool is at least as large as in one, and only an empty one has a known minimum.
  const isCertain = zones !== undefined || (bound === "max" ? breaks(1) : size.value === 0);
  const unknown = !isCertain
    ? "zones"
    : pool.isConditional
      ? "condition"
      : role === "desired" && size.isIgnored
        ? "count"
        : undefined;
  if (unknown !== undefined) context.gap(poolGap("undecidedLimit", { size, limit, unknown }));
  else
    context.report(bound === "max" ? "aboveLimit" : "belowLimit", {
      size,
      role,
      zones: zones ?? 1,
      limit,
      pool,
    });
}

function describeBreach({ size, role, zones, limit, pool }: Breach, demand: string, needed: string): Wording {
  const spread = zones > 1 ? ` in each of ${zones} zones, ${size.value * zones} in all` : "";
  return [
    `${describe(size)}${spread}, but your organisation ${demand} ${nodes(limit)} in this pool.`,
    adviceToSet(pool, role, size, needed),
  ];
}
