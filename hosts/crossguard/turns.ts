import type { ResourceValidation } from "@pulumi/policy";
import { IS_IDLE, type OurSdkPolicy, type SdkPolicy } from "./policies";

interface Turn {
  readonly policy: OurSdkPolicy;
  /** Its `validateResource`, as the SDK has it. */
  readonly validations: ResourceValidation[];
  /** The URNs that it has work to do on. The engine asks about many resources at once. */
  readonly waiting: Set<string>;
  validate: ResourceValidation;
}

/**
 * The SDK makes a resource anew for each function in a policy's `validateResource`, which is most of what an idle
 * policy costs. So that list is empty until an earlier policy finds that it has work to do. The first policy that
 * the config leaves on is shown every resource.
 *
 * @param policies All those of a pack, which serves one check under one config.
 */
export function takingTurns(policies: readonly OurSdkPolicy[]): SdkPolicy[] {
  let first: Turn | undefined;
  const turns = policies.flatMap((policy) => (policy.validateResource ? [turnOf(policy)] : []));

  function turnOf(policy: OurSdkPolicy): Turn {
    const validate: ResourceValidation = async (args, report) => {
      first ??= turn;
      await policy.validateResource?.(args, report);
      turn.waiting.delete(args.urn);
      if (turn !== first && turn.waiting.size === 0) turn.validations.length = 0;
      for (const later of turns.slice(turns.indexOf(turn) + 1)) {
        if (later.policy[IS_IDLE](args)) continue;
        later.waiting.add(args.urn);
        later.validations[0] = later.validate;
      }
    };
    const turn = { policy, validate, validations: [validate], waiting: new Set<string>() };
    return turn;
  }

  // For a policy with no list at all, the SDK would tell the engine so for each resource.
  return policies.map((policy) => ({
    ...policy,
    validateResource: turns.find((turn) => turn.policy === policy)?.validations ?? [],
  }));
}
