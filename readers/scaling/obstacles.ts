import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import type { NodeMark } from "../autoscalers/node-marks";
import type { Peak, Shortage } from "../networks/shortage";
import type { Fight } from "../node-pools/fight";
import type { KnownSize } from "../node-pools/size";
import type { Links } from "../../core/links";

/** What the rest of a stack can put in a pool's way. Each id is that of a message of `node-pool-can-scale`. */
export interface Obstacles {
  countBesideScaler: Fight;
  boundOutsideGroup: { role: "min" | "max"; asked: KnownSize; own: KnownSize; by: string };
  groupNotDiscovered: { tags: readonly string[]; by: string };
  taggedForOtherCluster: { cluster: string; other: string };
  otherClusterDiscovered: { asked: string; cluster: string };
  templateTagsMissing: { tags: readonly string[]; kinds: readonly NodeMark["kind"][] };
  templateTagsOnManagedGroup: { tags: readonly string[] };
  rangeTooSmall: Shortage;
  clusterLimitTooLow: Peak & {
    limit: KnownSize;
    cluster: string;
    unit: "CPUs" | "GB";
    perNode: number;
    others: number;
  };
  autoscalingBesideProvisioning: { switchPath: string };
  everyPoolTainted: { pools: number };
  noNodeForDns: { groups: number };
  ignoredCountBesidePools: { initial: KnownSize };
  poolNotExternal: { cluster: string };
}

export type Obstacle = {
  [Id in keyof Obstacles]: { readonly id: Id; readonly data: Obstacles[Id]; readonly on: Resource };
}[keyof Obstacles];

/** The checks of one cloud. */
export interface StackChecks {
  /** The types that they read, beside those that have pools. */
  readonly types: readonly string[];
  find(links: Links, context: ReaderContext): Iterable<Obstacle>;
}
