import { type Consequence, type NodePool, type Role, ROLES } from "./node-pool";
import { describe, isKnown, type KnownSize } from "./size";

export interface SizeFault {
  /** Whether the cloud is sure to refuse it. Only then may it block. */
  readonly isCertain: boolean;
  readonly message: string;
}

/** Holds a pool's minimum, desired size and maximum to its cloud's limits and to each other. */
export function sizeFaults(pool: NodePool): SizeFault[] {
  const faults: SizeFault[] = [];
  const valid: { [role in Role]?: KnownSize } = {};
  for (const role of ROLES) {
    const size = pool[role];
    if (!isKnown(size)) continue;
    const needed = unmetLimit(pool, role, size.value);
    if (needed === undefined) valid[role] = size;
    else faults.push(judge(pool, [size], describe(size), refusal(`${pool.limits.cloud} needs ${needed}.`)));
  }
  const disorder = orderFault(pool, valid);
  return disorder === undefined ? faults : [...faults, disorder];
}

/** The nodes that a count stands for, in the terms of the bounds. At least this many if the zones are unknown. */
export function nodesFor(pool: NodePool, count: number): number {
  return pool.hasTotalBounds ? count * (pool.zones ?? 1) : count;
}

export function describeCount(pool: NodePool, count: KnownSize): string {
  const { hasTotalBounds, zones = 1 } = pool;
  const spread =
    hasTotalBounds && zones > 1 ? ` in each of ${zones} zones, ${count.value * zones} in all` : "";
  return describe(count) + spread;
}

function unmetLimit({ limits }: NodePool, role: Role, value: number): string | undefined {
  const lowest = limits.lowest?.[role] ?? 0;
  if (!Number.isInteger(value)) return "a whole number";
  if (value < lowest) return `at least ${lowest}`;
  if (value > (limits.highest ?? Infinity)) return `at most ${limits.highest}`;
  return undefined;
}

/** With the bounds swapped every count is outside them, so that is the one fault. */
function orderFault(
  pool: NodePool,
  { min, desired, max }: { [role in Role]?: KnownSize },
): SizeFault | undefined {
  const { cloud, belowMin, aboveMax } = pool.limits;
  if (min && max && min.value > max.value) {
    const text = `${cloud} refuses a minimum above the maximum. Raise the maximum, or lower the minimum.`;
    return judge(pool, [min, max], `${describe(min)}, but ${describe(max)}`, refusal(text));
  }
  if (desired && max && aboveMax && nodesFor(pool, desired.value) > max.value) {
    return judge(pool, [desired, max], `${describeCount(pool, desired)}, but ${describe(max)}`, aboveMax);
  }
  if (desired && min && belowMin && nodesFor(pool, desired.value) < min.value) {
    return judge(pool, [desired, min], `${describeCount(pool, desired)}, but ${describe(min)}`, belowMin);
  }
  return undefined;
}

function refusal(text: string): Consequence {
  return { isRefused: true, text };
}

function judge(
  pool: NodePool,
  evidence: KnownSize[],
  facts: string,
  { isRefused, text }: Consequence,
): SizeFault {
  const message = `${facts}. ${text}`;
  if (!isRefused) return { isCertain: false, message };
  if (pool.isConditional)
    return { isCertain: false, message: `${message} It fails only if its Condition holds.` };
  if (!evidence.some(({ isIgnored }) => isIgnored)) return { isCertain: true, message };

  const { resendsIgnored } = pool.limits;
  return resendsIgnored === undefined
    ? {
        isCertain: false,
        message: `${facts}. An existing pool tolerates this, but it fails on create or replace.`,
      }
    : { isCertain: true, message: `${message} ${resendsIgnored}` };
}
