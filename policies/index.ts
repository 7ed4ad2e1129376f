import type { Machines } from "../clouds/machines";
import type { NodePool as PlainPool } from "../clouds/pool";
import type { Rule } from "../core/rule";
import { sdkPolicies, type SdkPolicy } from "../hosts/crossguard/policies";
import { rulesWith } from "../hosts/rules";

// The entry point `clusterguard/policies`.

export type { Exemption } from "../core/exemptions";
export type { Field } from "../core/field";
export type { Reader, ReaderContext } from "../core/reader";
export type { Change, ChangedResource, Resource } from "../core/resource";
export type { OptionSchema } from "../core/exemption-schema";
export { type Context, defineRule, type Level, type Rule } from "../core/rule";
export { isCluster } from "../clouds/all";
export { describedPools as nodePools } from "../clouds/described-pools";
export type { Size } from "../clouds/size";
export type { PolicyName } from "./all";
export { commandOnlyPolicies } from "./command-only";
export type NodePool = PlainPool & Machines;
export type Policy = SdkPolicy;

export interface PackOptions {
  /** Rules of your own, from `defineRule`. */
  readonly rules?: readonly Rule[];
}

/**
 * Makes clusterguard's policies, and one for each rule of your own, for a `PolicyPack`. Those of one call
 * share what they learn about the stack, so keep them together and in order.
 */
export function createPolicies({ rules }: PackOptions = {}): Policy[] {
  return sdkPolicies(rulesWith(rules));
}
