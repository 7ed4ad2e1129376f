import type { Loss } from "../../../core/loss";
import type { ChangedResource } from "../../../core/resource";
import { fieldAt } from "../../differences";
import type { History, PoolState } from "./history";
import type { Plan } from "./plan";
import { nodesRunning } from "./removals";
import type { Traits } from "./traits";

/** A pool that an update of its cluster, or of its template, deletes. */
export interface Dropped {
  /** Where the pool was, or the property whose change ends it. */
  readonly path: string;
  readonly cause: "unlisted" | "remade" | "switch";
  readonly loss: Loss;
}

export function droppedBy(
  resource: ChangedResource,
  history: History,
  plan: Plan,
  traits: Traits,
): Dropped[] {
  if (plan.operation !== "update") return [];
  const dropped = (path: string, cause: Dropped["cause"], ...pools: PoolState[]): Dropped => ({
    path,
    cause,
    loss: { running: nodesRunning(pools, resource) ?? null, left: 0 },
  });
  const editOf = (path: string): Plan["edits"][number] | undefined =>
    plan.edits.find((edit) => edit.path === path);
  const found: Dropped[] = [];

  const list = traits.dropsUnlisted === undefined ? undefined : resource.inputs.at(traits.dropsUnlisted);
  if (list !== undefined && history.isWhole && !list.isAbsent && !list.isUnknown && !list.isIgnored) {
    const listed = new Set(history.pools.map((pool) => pool[plan.from]));
    for (const [index, pool] of history.held[plan.from].entries()) {
      const path = pool.key === undefined ? pool.block.path : `${list.path}.Resources.${pool.key}`;
      if (!listed.has(pool) && !pool.isRetained)
        found.push(dropped(path, "unlisted", history.existing[index] ?? pool));
    }
  }
  for (const { declared, stored, live = stored } of history.pools) {
    const edit = traits.remakes
      ?.map((key) => editOf(`${declared.block.path}.${key}`))
      .find((each) => each?.after.string);
    if (edit !== undefined && live !== undefined) found.push(dropped(edit.path, "remade", live));
  }

  const defaultPool = history.existing.find(({ key }) => key === "default-pool");
  if (defaultPool !== undefined && editOf("removeDefaultNodePool")?.after.flag)
    found.push(dropped("removeDefaultNodePool", "switch", defaultPool));
  if (
    traits.ownNodes !== undefined &&
    editOf(traits.ownNodes)?.before.flag &&
    fieldAt(resource.inputs, traits.ownNodes).flag === false
  )
    found.push(dropped(traits.ownNodes, "switch"));
  else if (traits.ownPools !== undefined) {
    const { before, after } = editOf(traits.ownPools) ?? {};
    const kept = after?.items.map(({ string }) => string) ?? [];
    if (!after?.isUnknown && before?.items.some(({ string }) => !kept.includes(string)))
      found.push(dropped(traits.ownPools, "switch"));
  }
  return found.filter(({ loss }) => loss.running !== 0);
}
