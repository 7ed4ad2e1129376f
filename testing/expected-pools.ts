import { kindOf } from "../clouds/all";
import { resourceOf } from "../hosts/crossguard/resource";
import { forValidation } from "./policy-args";
import { optionsWith, type Registration, urnFor } from "./registration";
import type { StackName } from "./sdk";

/** Under mocks no plugin runs, so its component has no children. This adds the pool that each would make. */
export function withExpectedPools(
  registrations: readonly Registration[],
  stackName: StackName,
): Registration[] {
  return registrations.flatMap((parent) => {
    const pool = parent.isRemote
      ? kindOf(parent.type).expects?.(resourceOf(forValidation(parent)))
      : undefined;
    if (pool === undefined) return [parent];
    const { type, name, inputs, ignoreChanges } = pool;
    const urn = urnFor(stackName, parent.urn, type, name);
    const opts = optionsWith({ parent: parent.urn, ignoreChanges, protect: parent.opts.protect });
    return [parent, { urn, type, name, inputs, opts, isExpected: true }];
  });
}
