import type { Difference } from "../core/differences";
import type { Field } from "../core/field";
import { losesNodes, setting, type Wording } from "../core/fix";
import { parseJson } from "../core/json";
import { covers } from "../core/property-path";
import {
  type Dropped,
  type Edit,
  nodesIn,
  type Plan,
  type PoolHistory,
  type PoolState,
  type Roll,
} from "./edit";
import { undoEdit } from "./fixes";

// What several clouds do in an update, for each of them to put together.

/** The plan's edits of these properties of a block. */
export function editsOf(
  properties: readonly string[],
  { path: prefix }: Field,
  { edits }: Plan,
): Difference[] {
  return edits.filter(({ path }) => properties.some((property) => covers(`${prefix}.${property}`, path)));
}

/** The paths of those that give a new value. One that is left out mostly stays as it is. */
export function newValuesOf(properties: readonly string[], block: Field, plan: Plan): string[] {
  return editsOf(properties, block, plan).flatMap(({ path, after }) => (after.isAbsent ? [] : path));
}

export function rollOf({ declared, stored, live }: PoolHistory, paths: readonly string[]): Roll {
  return { paths, nodes: nodesIn([live ?? stored ?? declared]) };
}

/** For a pool whose nodes are recreated when one of these properties gets a new value. */
export function rollingOver(...properties: string[]): (edit: Edit) => Roll[] {
  return ({ updates, plan }) =>
    updates.map(({ pool }) => rollOf(pool, newValuesOf(properties, pool.declared.block, plan)));
}

/** The pools that state has and the program's list lacks, for a resource whose update deletes those. */
export function* unlistedPools(
  { history, plan }: Edit,
  list: Field,
  pathOf: (pool: PoolState) => string,
): Iterable<Dropped> {
  if (!history.isWhole || list.isAbsent || list.isUnknown || list.isIgnored) return;
  const listed = new Set(history.pools.map((pool) => pool[plan.from]));
  for (const [index, pool] of history.held[plan.from].entries())
    if (!listed.has(pool) && !pool.isRetained)
      yield { path: pathOf(pool), cause: "unlisted", pool: history.existing[index] ?? pool };
}

/** The message `deletionProtected`. `needed` is the value that allows the delete. */
export function describeProtection({
  what,
  path,
  needed,
}: {
  what: string;
  path: string;
  needed: string;
}): Wording {
  return [
    `The update will fail: it has to delete the ${what}, which ${path} forbids.`,
    what === "cluster" && "Any pool that goes in the same update is deleted before that.",
    undoEdit,
    losesNodes(
      "liftProtectionFirst",
      `If you mean it, first deploy it with ${path}: ${needed} and no other change. Then make this edit, and pass --accept with its name.`,
      setting(path, parseJson(needed)),
    ),
  ];
}
