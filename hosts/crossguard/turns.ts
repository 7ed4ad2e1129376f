import type {
  ReportViolation,
  ResourceValidation,
  ResourceValidationArgs,
  StackValidation,
  StackValidationArgs,
} from "@pulumi/policy";
import { IS_IDLE, type OurSdkPolicy, type SdkPolicy } from "./policies";

// The SDK makes a resource anew for each policy that it calls, and the whole stack too. That is most of what an
// idle policy costs. It looks up a policy's hooks when its turn comes, so an earlier policy can take them away.

/** Shared by the policies of one pack. */
interface Line {
  /** The first that the config leaves on. */
  first?: Turn;
}

/**
 * Has the SDK call a policy only when it has work to do, but for the first that the config leaves on.
 *
 * @param policies All those of a pack, which serves one check under one config.
 */
export function takingTurns(policies: readonly OurSdkPolicy[]): SdkPolicy[] {
  const line: Line = {};
  return policies
    .reduceRight<Turn[]>((later, policy) => [new Turn(policy, later, line), ...later], [])
    .map(({ served }) => served);
}

class Turn {
  /** What the SDK sees. */
  readonly served: SdkPolicy;
  private readonly validations: ResourceValidation[] = [];
  /** The URNs that it has work to do on. The engine asks about many resources at once. */
  private readonly waiting = new Set<string>();
  /** Known once the SDK has called it, so never for one that is disabled. */
  private getConfig?: StackValidationArgs["getConfig"];

  constructor(
    private readonly policy: OurSdkPolicy,
    private readonly later: readonly Turn[],
    private readonly line: Line,
  ) {
    this.served = { ...policy, validateResource: this.validations };
    if (policy.validateResource !== undefined) this.validations.push(this.validateResource);
    if (policy.validateStack !== undefined) this.served.validateStack = this.validateStack;
  }

  private readonly validateResource: ResourceValidation = async (args, report) => {
    this.line.first ??= this;
    this.getConfig = args.getConfig;
    await this.policy.validateResource?.(args, report);
    this.waiting.delete(args.urn);
    if (this !== this.line.first && this.waiting.size === 0) this.validations.pop();
    for (const turn of this.later) turn.wakeFor(args);
  };

  private readonly validateStack: StackValidation = async (args, report) => {
    await this.policy.validateStack?.(args, report);
    for (const turn of this.later) await turn.judgeEarly(args);
  };

  private wakeFor(args: ResourceValidationArgs): void {
    if (this.policy.validateResource === undefined || this.policy[IS_IDLE](args)) return;
    this.waiting.add(args.urn);
    this.validations[0] = this.validateResource;
  }

  /** Judges the stack in an earlier policy's turn, and keeps a hook only to hand in what it has found. */
  private async judgeEarly(args: StackValidationArgs): Promise<void> {
    const { policy, served, getConfig } = this;
    if (getConfig === undefined) return;
    const found: Parameters<ReportViolation>[] = [];
    await policy.validateStack?.({ ...args, getConfig }, (...violation) => found.push(violation));
    served.validateStack =
      found.length === 0 ? undefined : (_, handIn) => found.forEach((each) => handIn(...each));
  }
}
