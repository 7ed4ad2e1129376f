import { isPoolType } from "../../clouds/all";
import { lossesOf } from "../../clouds/edits/effects";
import { poolHistory } from "../../clouds/edits/history";
import { needsRefresh, plansOf } from "../../clouds/edits/plan";
import { writtenSizes } from "../../clouds/pools";
import { Field } from "../../core/field";
import type { Loss } from "../../core/loss";
import type { Environment, ReaderContext } from "../../core/reader";
import type { Receipt } from "../../core/receipt";
import type { ChangedResource, Operation, Resource } from "../../core/resource";
import { Stack } from "../../core/stack";
import { changedResources, type Refreshing } from "./changes";
import type { Digest } from "./digest";

export interface PoolLoss extends Loss {
  /** The pool, or the cluster that holds it or takes it along. */
  readonly urn: string;
}

/** What an update does, whatever the policies and their config make of that. */
export class Outlook {
  readonly resources: readonly ChangedResource[];
  private readonly pools: readonly ChangedResource[];
  private readonly context: ReaderContext;

  constructor(digest: Digest, refreshing: Refreshing, environment: Environment) {
    const stack = new Stack(environment, () => true);
    this.resources = changedResources(digest, refreshing);
    for (const resource of this.resources) stack.add(resource, this);
    this.pools = this.resources.filter(({ type }) => isPoolType(type));
    this.context = stack.contextFor(() => undefined);
  }

  /** Every pool that it takes nodes from. */
  get losses(): PoolLoss[] {
    return this.pools.flatMap((pool) =>
      this.context.read(lossesOf, pool).map((loss) => ({ urn: pool.urn, ...loss })),
    );
  }

  /** Those whose count in state it may send, though that is out of date. */
  get stalePools(): ChangedResource[] {
    return this.pools.filter((pool) => needsRefresh(pool, this.context));
  }

  /** The running pools whose size bears on what it does. One that refreshes may undo any drift. */
  get touchedPools(): ChangedResource[] {
    return this.pools.filter(
      (pool) =>
        pool.change.live !== undefined &&
        (pool.change.willRefresh || this.operationOn(pool) !== "same") &&
        this.context.read(poolHistory, pool).existing.length > 0,
    );
  }

  /** For a receipt. */
  get sizes(): Receipt["sizes"] {
    const entries = this.pools.map((pool) => {
      const sizes = this.context
        .read(writtenSizes, pool)
        .map(({ path, value, isIgnored }) => [path, isIgnored ? null : (value ?? null)] as const);
      return [pool.urn, Object.fromEntries(sizes)] as const;
    });
    return Object.fromEntries(entries.filter(([, sizes]) => Object.keys(sizes).length > 0));
  }

  /** A refreshed preview also plans to undo drift, which a plain update leaves alone. */
  operationOn(resource: ChangedResource): Operation {
    const { operation } = resource.change;
    return operation === "create"
      ? operation
      : (plansOf(resource, this.context)?.coming.operation ?? operation);
  }

  /** Whether the pools of a resource are as large, and scale in the same way, in these outputs as in that state. */
  isAlike(state: Resource, outputs: object): boolean {
    const sizesOf = (each: Resource): string =>
      JSON.stringify(
        poolHistory(each, this.context).pools.map(({ declared: { key, running, min, max, autoscaling } }) => [
          key,
          running,
          min?.value,
          max?.value,
          autoscaling,
        ]),
      );
    return sizesOf(state) === sizesOf({ ...state, inputs: Field.root(outputs) });
  }
}
