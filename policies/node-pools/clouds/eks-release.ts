import coerce from "semver/functions/coerce";
import type { Provider } from "../../core/resource";
import { FIXED_IN } from "../eks-zeros";
import type { EksRelease } from "../node-pool";

export const EKS_PROVIDER = "pulumi:providers:eks";

/** The first release with managed node groups. A lower number is a local build's, and tells nothing. */
const FIRST_AFFECTED = "0.18.17";

/** Components do not say which release made them, so it is learnt from the stack's eks providers. */
export class EksReleases {
  private readonly seen = new Map<boolean | undefined, EksRelease>();

  learn(provider: Pick<Provider, "props">): EksRelease {
    const release = releaseOf(provider);
    if (release.replacesZeros !== undefined) this.seen.set(release.replacesZeros, release);
    return release;
  }

  /** Unknown while there is none, and when they disagree. */
  get ofStack(): EksRelease {
    const [only, another] = this.seen.values();
    return only !== undefined && another === undefined ? only : {};
  }
}

function releaseOf({ props }: Pick<Provider, "props">): EksRelease {
  const field = props.at("version");
  // A version that `up` will supply is no evidence of a fault.
  if (field.isUnknown) return { replacesZeros: false };
  const version = coerce(field.string);
  if (version === null || version.compare(FIRST_AFFECTED) < 0) return {};
  return { replacesZeros: version.compare(FIXED_IN) < 0, version: version.version };
}

/**
 * A default provider is named after the SDK that asked for it. Every release that replaces zeros
 * depends on @pulumi/aws 4 or earlier, so a later SDK on the child rules those out.
 */
export function rulesOutAffectedRelease(awsProvider: Provider | undefined): boolean {
  const major = /^default_(\d+)_/.exec(awsProvider?.name ?? "")?.[1];
  return Number(major) >= 5;
}
