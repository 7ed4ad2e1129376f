import { isPoolType } from "../../clouds/all";
import { lossesOf } from "../../clouds/edits/effects";
import type { Loss } from "../../core/loss";
import type { Environment } from "../../core/reader";
import { Stack } from "../../core/stack";
import { changedResources, type Refreshing } from "./changes";
import type { Digest } from "./digest";

export interface PoolLoss extends Loss {
  /** The pool, or the cluster that holds it or takes it along. */
  readonly urn: string;
}

/** Every pool that the update takes nodes from, whatever the policies and their config make of that. */
export function lossesIn(digest: Digest, refreshing: Refreshing, environment: Environment): PoolLoss[] {
  const stack = new Stack(environment, () => true);
  const resources = changedResources(digest, refreshing);
  for (const resource of resources) stack.add(resource, lossesIn);
  const { read } = stack.contextFor(() => undefined);
  return resources
    .filter(({ type }) => isPoolType(type))
    .flatMap((resource) => read(lossesOf, resource).map((loss) => ({ urn: resource.urn, ...loss })));
}
