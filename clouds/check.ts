import type { Field } from "../core/field";
import type { Setting, Wording } from "../core/fix";
import type { ReaderContext } from "../core/reader";
import type { Resource } from "../core/resource";
import type { Context } from "../core/rule";
import type { Edit, PoolHistory } from "./edit";
import type { NodePool } from "./pool";

/** The policies that run the clouds' checks. */
export const RANGE = "node-pool-size-range";
export const PRESERVED = "node-pool-size-preserved";
export const COMPATIBLE = "node-pool-settings-compatible";
export const IN_CHARGE = "node-pool-autoscaler-in-charge";
export const CAN_SCALE = "node-pool-can-scale";
export const PLAUSIBLE = "node-pool-size-plausible";
export const EDIT_SAFE = "node-pool-edit-safe";
export const KEPT = "node-pool-kept";

export type CheckingPolicy =
  | typeof RANGE
  | typeof PRESERVED
  | typeof COMPATIBLE
  | typeof IN_CHARGE
  | typeof CAN_SCALE
  | typeof PLAUSIBLE
  | typeof EDIT_SAFE
  | typeof KEPT;

/**
 * Only a certain fault may block. One that rests on a value under `ignoreChanges` is not, as the user may be
 * unable to edit that value.
 */
export type Certainty = "certain" | "doubtful" | "ignored";

/** What a check has found. */
export interface Fault<Data = object> {
  readonly data: Data;
  readonly certainty: Certainty;
  /** From a check of the stack, the resource that has it. */
  readonly on?: Resource;
  /** From a check of an edit, the pool whose update fails, if the others go through. */
  readonly pool?: PoolHistory;
  /** Set if that is over a count which the cloud has moved, with the nodes that run. */
  readonly staleCount?: { readonly path: string; readonly running: number };
  /** From a check across resources, the properties that conflict. The cloud sees it once one of them is sent. */
  readonly parts?: readonly Part[];
}

export type Part = readonly [Resource, Field];

export type NamedFault = Fault & { readonly id: string };

export type CheckContext = ReaderContext & Pick<Context, "gapAtEnd">;

export interface WholeStack extends ReaderContext {
  /** The resources of any cloud that start nodes on demand, and the taints that those get. Null for one that was left out. */
  readonly provisioners: readonly (Field | null)[];
}

/** Something that only one cloud refuses, with its message and its fixes. It has a way to find it, or two. */
export interface Check<Data = object> {
  /** The message's id. Two checks may share one, if they share `message` too. */
  readonly id: string;
  /** What it is not certain of goes to `node-pool-size-plausible` instead, or from an edit to `node-pool-kept`. */
  readonly policy: CheckingPolicy;
  /** For the table on that policy's page. */
  readonly summary: string;
  /** `pools` are what the reader made of the resource. */
  find?(resource: Resource, pools: readonly NodePool[], context: CheckContext): Iterable<Fault<Data>>;
  /**
   * For what the cloud refuses of a pool and another resource together. Whatever `policy` says, the pack advises
   * through `node-pool-can-scale`, and `node-pool-edit-safe` blocks the update that sends it.
   */
  findAcross?(resource: Resource, pools: readonly NodePool[], context: ReaderContext): Iterable<Fault<Data>>;
  findInStack?(stack: WholeStack): Iterable<Fault<Data>>;
  findInEdit?(edit: Edit): Iterable<Fault<Data>>;
  message(data: Data): Wording;
  /** The inputs that level `remediate` changes. */
  remediate?(resource: Resource, pools: readonly NodePool[], context: ReaderContext): Setting[];
}

/** Gives `message` the type of what is found. */
export function defineCheck<Data extends object>(check: Check<Data>): Check {
  return check as Check;
}

/** A fault that the cloud or its provider is known to refuse, and the values that it rests on. */
export function fault<Data>(data: Data, ...evidence: { isIgnored: boolean }[]): Fault<Data> {
  return { data, certainty: evidence.some(({ isIgnored }) => isIgnored) ? "ignored" : "certain" };
}

/** The same where that is not confirmed. */
export const doubt: typeof fault = (data) => ({ data, certainty: "doubtful" });

export function faultOn<Data>(on: Resource, data: Data): Fault<Data> {
  return { ...fault(data), on };
}

export function faultAcross<Data>(data: Data, ...parts: Part[]): Fault<Data> {
  return { ...fault(data, ...parts.map(([, field]) => field)), parts };
}

export function belongsTo({ policy, findAcross }: Check, wanted: string): boolean {
  return policy === wanted || (findAcross !== undefined && (wanted === CAN_SCALE || wanted === EDIT_SAFE));
}
