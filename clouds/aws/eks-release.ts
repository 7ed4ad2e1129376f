import coerce from "semver/functions/coerce";
import type { ReaderContext } from "../../core/reader";
import type { Provider, Resource } from "../../core/resource";

export const EKS_PROVIDER = "pulumi:providers:eks";

/** The first release of @pulumi/eks that passes a managed node group's zeros on. */
export const FIXED_IN = "0.37.0";
/** The first release with managed node groups. A lower number is a local build's, and tells nothing. */
const FIRST_AFFECTED = "0.18.17";

/** Each is left out where it is not known. */
export interface EksRelease {
  readonly replacesZeros?: boolean;
  readonly version?: string;
}

/** The release that made a managed group, by the best witness that knows. */
export function releaseBehind(
  group: Resource,
  component: Resource | undefined,
  context: ReaderContext,
): EksRelease {
  const releases = [
    component === undefined ? {} : releaseOf(component),
    releaseOfStack(context),
    rulesOutAffectedRelease(group.provider) ? { replacesZeros: false } : {},
  ];
  return releases.find(({ replacesZeros }) => replacesZeros !== undefined) ?? {};
}

/**
 * Components do not say which release made them, so it is learnt from the stack's eks providers so far.
 * Unknown while there is none, and when they disagree.
 */
export function releaseOfStack({ links }: ReaderContext): EksRelease {
  const releases = links
    .all([EKS_PROVIDER])
    .map(releaseOf)
    .filter(({ replacesZeros }) => replacesZeros !== undefined);
  const last = releases.at(-1) ?? {};
  return releases.every(({ replacesZeros }) => replacesZeros === last.replacesZeros) ? last : {};
}

/** Of an eks provider, or of a component that names one. */
export function releaseOf(resource: Resource): EksRelease {
  const { inputs } = [resource, resource.provider].find((each) => each?.type === EKS_PROVIDER) ?? {};
  if (inputs === undefined) return {};
  const field = inputs.at("version");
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
function rulesOutAffectedRelease(awsProvider: Provider | undefined): boolean {
  const major = /^default_(\d+)_/.exec(awsProvider?.name ?? "")?.[1];
  return Number(major) >= 5;
}
