import type { Fix, ShownFix } from "./fix";
import type { Links } from "./links";
import type { NoReceipt, Receipt } from "./receipt";
import type { Resource } from "./resource";
import type { Language } from "./spelling";

/** A pure function from a resource to plain data. Call it through `read`, which remembers the result for the run. */
export type Reader<Reading> = (resource: Resource, context: ReaderContext) => Reading;

/** Something that could not be checked. `kind` is the id of a message of the policy `unchecked`. */
export interface Gap {
  readonly kind: string;
}

/** All that a run knows of the world. The host hands it in. */
export interface Environment {
  readonly now: Date;
  /** The stack's config, as text. Empty where the host has none. */
  readonly stackConfig: Readonly<Record<string, string>>;
  /** The names that the project's folder goes by. Empty where it is not known. */
  readonly projectFolders: readonly string[];
  /** Asked for only when there is a finding. TypeScript, if left out. */
  readonly language?: () => Language;
  /** Words our findings for a tool that is not Pulumi. `data` is the rule's, with its secrets. */
  readonly dialect?: (parts: readonly (string | Fix)[], urn: string, data: object) => (string | ShownFix)[];
  /** Only an update that is being applied has it. It uses up the receipt for `project/stack`, or says why there is none. */
  readonly spendReceipt?: (stack: string) => Receipt | NoReceipt;
}

/** What a reader, or a rule, may ask of the stack. */
export interface ReaderContext {
  readonly environment: Environment;
  read<Reading>(reader: Reader<Reading>, resource: Resource): Reading;
  /** The same for a reading that only helps, so that what it could not read is no gap. */
  peek<Reading>(reader: Reader<Reading>, resource: Resource): Reading;
  /** Undefined for a resource at the top of the stack. */
  parentOf(resource: Resource): Resource | undefined;
  /** The resource's URN, then those of its ancestors. */
  lineageOf(resource: Resource): readonly string[];
  /** Joins the resources seen so far. */
  readonly links: Links;
  /** This run's one result of `make`, such as a cache. */
  once<Value>(make: (context: ReaderContext) => Value): Value;
  /** Says that something could not be checked. Give a sentence, or one of clusterguard's own gaps. */
  gap<Kind extends Gap>(gap: Kind | string): void;
}
