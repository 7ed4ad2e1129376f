import { fieldAt } from "../../core/differences";
import { makeGap } from "../../core/gaps";
import type { ReaderContext } from "../../core/reader";
import { type Resource, STACK_TYPE } from "../../core/resource";
import type { Context } from "../../core/rule";
import { kindOf } from "../all";
import type { History, PoolState } from "../edit";
import { poolGap } from "../gaps";
import { holdsNodes } from "../pool";

/** The pools of a resource from a preview's steps, through all of its states. Schedules and the like are among them. */
export function poolHistory(resource: Resource, context: ReaderContext): History {
  const { previous, stored, live } = resource.change ?? {};
  // Fresh fields, which have been asked for nothing but sizes.
  const sides = [resource, previous, stored, live].map(
    (each) => each && { ...each, inputs: each.inputs.withoutInternal() },
  );
  let isWhole = true;
  const [declared = [], ...earlier] = sides.map((each, index) =>
    each === undefined ? [] : statesOf(each, { ...context, gap: () => (isWhole &&= index > 0) }),
  );
  const paths = [...new Set(sides.flatMap((each) => each?.inputs.encryptedPaths ?? []))];
  if (stored !== undefined && paths.length > 0) context.gap(makeGap("maskedInputs", { paths }));

  const pools = declared.map((pool, index) => {
    const [previous, stored, live] = earlier.map((others) => counterpart(pool, index, others));
    return { declared: pool, previous, stored, live };
  });
  const [, inState = [], inCloud = []] = earlier.map((states) => states.filter(holdsNodes));
  const existing = live === undefined ? inState : inCloud;
  const undeclared = existing
    .filter(({ isInline, key }) => isInline && !declared.some((pool) => pool.key === key))
    .map((pool) => ({
      declared: { ...pool, zones: kindOf(resource.type).zonesOf?.(resource) },
      stored: pool,
      live: pool,
    }));
  return { pools, existing, isWhole, held: { stored: inState, live: inCloud }, undeclared };
}

const NOT_REFRESHED = poolGap("notRefreshed");

/** The gap is the stack's, so that it is reported once however many pools there are. */
export function noteUnrefreshed(resource: Resource, context: Pick<Context, "read" | "links" | "gap">): void {
  if (resource.change?.isRefreshed === false && context.read(poolHistory, resource).existing.length > 0)
    context.gap(NOT_REFRESHED, context.links.all([STACK_TYPE])[0]);
}

function statesOf(resource: Resource, context: ReaderContext): PoolState[] {
  const { inputs, type } = resource;
  if (inputs.keys.length === 0) return [];
  return [...(kindOf(type).read?.(resource, context) ?? [])].map((pool) => {
    const { traits, block = inputs, runningZones = 0, zones } = pool;
    const spread = runningZones > 0 ? runningZones : (zones ?? 1);
    if (traits.count === undefined || !holdsNodes(pool)) return { ...pool, block, spread };
    const count = pool.countField ?? fieldAt(block, traits.count);
    const each =
      (traits.running === undefined ? undefined : fieldAt(block, traits.running).number) ?? count.number;
    return { ...pool, block, count, spread, running: each === undefined ? undefined : each * spread };
  });
}

/** Pools go by their names. Those that have none go by their places. */
function counterpart({ key, count }: PoolState, index: number, others: PoolState[]): PoolState | undefined {
  if (key !== undefined) return others.find((other) => other.key === key);
  return count !== undefined && others[index]?.key === undefined ? others[index] : undefined;
}
