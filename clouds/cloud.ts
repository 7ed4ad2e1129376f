import type { Field } from "../core/field";
import type { Wording } from "../core/fix";
import type { ProviderSettings } from "../core/provider-settings";
import type { Reader, ReaderContext } from "../core/reader";
import type { Resource } from "../core/resource";
import type { Messages } from "../core/rule";
import type { Wire } from "../core/wire";
import type { Check } from "./check";
import type { Dropped, Edit, Roll } from "./edit";
import type { Machines } from "./machines";
import type { NodePool, StackPool } from "./pool";

/** All that is known of one cloud. */
export interface Cloud {
  readonly name: string;
  readonly kinds: Kinds;
  /** Those that take several resources. */
  readonly stackChecks?: readonly Check[];
  /** The types that these read, beside `kinds`. */
  readonly relatedTypes?: readonly string[];
  /** The messages of `unchecked` for what its readers cannot read. */
  readonly gaps?: Messages;
  /** The only code of a cloud that uses the network. */
  readonly readLive?: (pools: readonly StackPool[], settings: LiveSettings) => Promise<LiveReading>;
  /** By type token. */
  readonly providers?: Readonly<Record<string, ProviderSettings>>;
  /** The types whose `code` may hold a serialized callback. */
  readonly callbackTypes?: readonly string[];
  readonly terraform?: Terraform;
}

/** How Terraform spells a cloud's resources. Every key here is in Terraform's own spelling. */
export interface Terraform {
  /** By Terraform's type, the token of its twin in Pulumi. */
  readonly twins: Readonly<Record<string, string>>;
  /** Matches the names that users give the provider under Pulumi's dynamic bridge. */
  readonly packages: RegExp;
  /** The types whose name no other provider uses, so that the package may have any. */
  readonly distinct?: readonly string[];
  /** The token of the provider's own twin, by the package's usual names. */
  readonly providers?: Readonly<Record<string, string>>;
  /** By type, the blocks that may repeat. They stay lists, and get a plural name. Any other block becomes an object. */
  readonly lists?: Readonly<Record<string, readonly string[]>>;
  /** What the provider fills in if it is left out, and a rule would then hold against the pool. */
  readonly computed?: readonly string[];
  /** What nobody writes. */
  readonly outputs?: readonly string[];
  /** What an autoscaler moves, and a configuration may ignore. */
  readonly counts?: readonly string[];
  /** What turns autoscaling on, in the block of the count. */
  readonly switches?: readonly string[];
  /** The count of a pool, and the one that only creation uses, where a pool takes just one of them. */
  readonly rivals?: readonly [string, string];
  /** The numbers that state has as 0 if they were left out. */
  readonly zeroIfUnset?: readonly string[];
}

/** By type token, in every provider's spelling. */
export type Kinds = Readonly<Record<string, Kind>>;

/** One type of resource. */
export interface Kind {
  /** Turns the provider's spelling into pools. Left out for a type that has no sizes itself, such as a component. */
  readonly read?: Reader<Iterable<NodePool>>;
  /** Given the properties of one of its pools. */
  readonly machines?: (
    block: Field,
    resource: Resource,
    context: ReaderContext,
  ) => Omit<Machines, "clusterName">;
  readonly checks?: readonly Check[];
  /** For a type of which few resources have to do with nodes. The others are not checked, and leave no gap. */
  readonly concerns?: Reader<boolean>;
  /** For a type whose sizes are no pool's. It matches the words of a config key that is meant for it. */
  readonly keyWords?: RegExp;
  /** For a type that starts nodes on demand, the taints that they get. */
  readonly taintsAt?: string;
  /** For a component of a plugin's, the pool that it would make. That is for a host which cannot run plugins. */
  readonly expects?: (component: Resource) => ExpectedPool | undefined;

  /** The property that names the resource in the cloud, then those that say where it is. */
  readonly identity?: readonly string[];
  /** Whether the provider made up that name, where `__defaults` does not say. */
  readonly isNameMadeUp?: (inputs: Field) => boolean;
  /** For a pool of its own, the property that names its cluster. */
  readonly cluster?: string;
  /** Set for a cluster: the properties that hold or shape its pools. */
  readonly poolsAt?: readonly string[];
  /** The list of a cluster's pools, where a refreshed update replaces the cluster over any pool that it lacks. */
  readonly wholeListAt?: string;
  /** The switch with which a cluster runs nodes that are in no pool that shows. */
  readonly ownNodes?: string;
  /** For a cluster, how many zones it gives its pools. */
  readonly zonesOf?: (cluster: Resource) => number | undefined;
  /** The name of the count that only creation uses. */
  readonly initialCountAt?: string;
  /** Picks out what forces a replacement, where the provider names only the property that holds it. */
  readonly forces?: RegExp;
  /** Whether, by its outputs, a delete only forgets the resource. */
  readonly isAbandoned?: (outputs: Field) => boolean;
  /** The pools that an update of the resource deletes. */
  readonly drops?: (edit: Edit) => Iterable<Dropped>;
  /** The nodes that an update recreates. */
  readonly rolls?: (edit: Edit) => Iterable<Roll>;
}

export interface ExpectedPool {
  readonly type: string;
  readonly name: string;
  readonly inputs: Wire;
  readonly ignoreChanges: string[];
}

/** A pool as its cloud has it now. */
export interface LivePool {
  readonly settings: NodePool;
  /** Left out when it does not matter, or cannot be trusted. */
  readonly size?: { readonly nodes: number; readonly zones: number };
}

export interface LiveSettings {
  /** For each reply. */
  readonly timeoutSeconds: number;
  /** For the whole check. */
  readonly deadlineSeconds: number;
  /** Where the relative path of a key starts. */
  readonly projectFolder?: string;
}

export interface LiveReading {
  readonly found: ReadonlyMap<StackPool, LivePool>;
  readonly failures: readonly {
    readonly pool: StackPool;
    readonly reason: string;
    readonly fixes: Wording;
  }[];
}
