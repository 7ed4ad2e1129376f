import type {
  ReportViolation,
  ResourceValidation,
  StackValidation,
  StackValidationArgs,
} from "@pulumi/policy";
import { IS_IDLE, type OurSdkPolicy, type SdkPolicy } from "./policies";

// The SDK makes a resource anew for each policy that it calls, and the whole stack too. That is most of what an
// idle policy costs. It looks up a policy's hooks when its turn comes, so an earlier policy can take them away.

interface Turn {
  readonly policy: OurSdkPolicy;
  /** What the SDK sees. */
  readonly served: SdkPolicy & { readonly validateResource: ResourceValidation[] };
  /** The URNs that it has work to do on. The engine asks about many resources at once. */
  readonly waiting: Set<string>;
  /** Known once the SDK has called it, so never for one that is disabled. */
  getConfig?: StackValidationArgs["getConfig"];
}

/**
 * Has the SDK call a policy only when it has work to do, but for the first that the config leaves on.
 *
 * @param policies All those of a pack, which serves one check under one config.
 */
export function takingTurns(policies: readonly OurSdkPolicy[]): SdkPolicy[] {
  const turns = policies.map((policy): Turn => ({
    policy,
    served: { ...policy, validateResource: [] },
    waiting: new Set(),
  }));
  const after = (turn: Turn): Turn[] => turns.slice(turns.indexOf(turn) + 1);
  let first: Turn | undefined;

  function wake(turn: Turn): void {
    const { policy, served, waiting } = turn;
    served.validateResource[0] ??= async (args, report) => {
      first ??= turn;
      turn.getConfig = args.getConfig;
      await policy.validateResource?.(args, report);
      waiting.delete(args.urn);
      if (turn !== first && waiting.size === 0) served.validateResource.length = 0;
      for (const later of after(turn)) {
        if (later.policy.validateResource === undefined || later.policy[IS_IDLE](args)) continue;
        later.waiting.add(args.urn);
        wake(later);
      }
    };
  }

  /** The later ones judge the stack now, and keep their hook only to hand in what they have found. */
  function judgingForAll(turn: Turn): StackValidation {
    return async (args, report) => {
      await turn.policy.validateStack?.(args, report);
      for (const { policy, served, getConfig } of after(turn)) {
        if (getConfig === undefined) continue;
        const found: Parameters<ReportViolation>[] = [];
        await policy.validateStack?.({ ...args, getConfig }, (...violation) => found.push(violation));
        served.validateStack =
          found.length === 0 ? undefined : (_, handIn) => found.forEach((each) => handIn(...each));
      }
    };
  }

  for (const turn of turns) {
    if (turn.policy.validateResource !== undefined) wake(turn);
    if (turn.policy.validateStack !== undefined) turn.served.validateStack = judgingForAll(turn);
  }
  return turns.map(({ served }) => served);
}
