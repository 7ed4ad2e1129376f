import { isPoolType } from "../clouds/all";
import { nodePools } from "../clouds/pools";
import type { Resource } from "../core/resource";
import type { Run } from "../core/run";
import { mayHoldCode } from "../policies/shared/state-types";
import { serializedCode } from "../state/code";

/** How much a run looked at, so that a report with no findings still says something. */
export interface Checked {
  /** All that the rules were shown, the stack itself and its providers among them. */
  readonly resources: number;
  readonly nodePools: number;
  /** The dynamic providers and Lambda callbacks whose code could be read. */
  readonly serializedCode: number;
}

export const NOTHING_CHECKED: Checked = { resources: 0, nodePools: 0, serializedCode: 0 };

/** Adds a resource to the counts. Call it once, after a rule has checked that very object. */
export function tally(checked: Checked, run: Run, resource: Resource): Checked {
  const pools = isPoolType(resource.type) ? run.peek(nodePools, resource) : undefined;
  const hasCode = mayHoldCode(resource.type) && run.peek(serializedCode, resource) !== undefined;
  return {
    resources: checked.resources + 1,
    nodePools: checked.nodePools + (pools?.length ?? 0),
    serializedCode: checked.serializedCode + Number(hasCode),
  };
}
