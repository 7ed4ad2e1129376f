import { combined, nodesEnded } from "../../core/loss";
import type { Removal } from "./removals";
import { isUnasked, type Shrink } from "./resizes";

// Which losses are too large to pass unless someone says that they are meant.

/** How many nodes of a pool an update may end, unless the config says otherwise. */
export const MAX_NODES_LOST = 2;

/** Only a pool that is empty, or whose successor comes first and is nearly as large, may go. */
export function isRemovalHarmful(removal: Removal, limit: number): boolean {
  const { what, operation, deletesFirst, isExcessive, losses } = removal;
  if (what === "cluster") return true;
  const loss = combined(losses);
  if (losses.length > 0 && loss.running === 0) return false;
  return operation === "delete" || deletesFirst || isExcessive || (nodesEnded(loss) ?? Infinity) > limit;
}

export function isShrinkHarmful(shrink: Shrink, limit = MAX_NODES_LOST): boolean {
  return shrink.mostEnded > limit || isUnasked(shrink);
}

/** For `once`: the URNs whose removal `node-pool-edit-safe` has reported under its own limit. It runs first. */
export const reportedRemovals = (): Set<string> => new Set();
