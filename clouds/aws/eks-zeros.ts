import { either, losesNodes, safe, setting, type Wording } from "../../core/fix";
import { makeGap } from "../../core/gaps";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { listOf } from "../../core/text";
import { defineCheck, doubt, fault, PLAUSIBLE, PRESERVED } from "../check";
import { exemptIf, setCount } from "../fixes";
import { type NodePool, type Role, ROLES } from "../pool";
import { isKnown, type KnownSize } from "../size";
import { describe, listSizes, subjectOf } from "../wording";
import {
  DEFAULT,
  DEFAULT_UNLESS_SET,
  EKS_DEFAULTS,
  hasDefaultGroup,
  managedMaker,
  selfManagedSizes,
} from "./eks-components";
import { FIXED_IN, releaseBehind, releaseOfStack } from "./eks-release";

// The ways in which @pulumi/eks starts nodes where the program wrote a 0.

const upgradeEks = losesNodes(
  "upgradeEks",
  `Upgrade @pulumi/eks to ${FIXED_IN} or later; a group that already exists will then shrink to the sizes asked for.`,
);
const UPGRADE = [
  safe("replaceZerosFirst", "To keep a running group, first write its present sizes in place of the zeros."),
  upgradeEks,
];

export const zeroReplaced = defineCheck({
  id: "zeroReplaced",
  policy: PRESERVED,
  summary: "A 0 given to `eks.ManagedNodeGroup`, where the group has the default in its place",
  *find(group, [pool], context) {
    const lost = lostZeros(group, pool, context);
    if (lost.length > 0) yield fault({ lost });
  },
  message: ({ lost }) => [
    `${subjectOf(lost.map(({ path }) => path))} 0 in the program, but the node group would get ${listOf(lost.map(({ value }) => String(value)))}: @pulumi/eks before ${FIXED_IN} replaces a zero with its default.`,
    UPGRADE,
  ],
  remediate: (group, [pool], context) =>
    lostZeros(group, pool, context).map(({ path }) => ({ path, value: 0 })),
});

export const zeroPossiblyReplaced = defineCheck({
  id: "zeroPossiblyReplaced",
  policy: PRESERVED,
  summary: "A default size from a release that replaces zeros, where the request is hidden",
  *find(group, [pool], context) {
    const maker = managedMaker(group, context);
    if (pool === undefined || maker === undefined || maker.requested !== undefined) return;
    const { replacesZeros, version } = releaseBehind(group, maker.component, context);
    // A maximum of 0 was never valid, so it is no evidence.
    const suspects = atDefault(pool, ["min", "desired"]);
    if (suspects.length === 0 || replacesZeros === false) return;
    if (replacesZeros) return yield fault({ suspects, version });
    // The eks provider can arrive after the group.
    context.gapAtEnd(() => {
      const late = releaseOfStack(context);
      return late.replacesZeros === false
        ? undefined
        : makeGap("unknownEksRelease", { suspects, version: late.version });
    });
  },
  message: ({ suspects, version }) => [
    `${listSizes(suspects)}, which @pulumi/eks ${version} also puts in place of a 0. Policies cannot see what the program gave the eks component, so a zero cannot be told from a default.`,
    exemptIf("these are the sizes that you want"),
    UPGRADE,
  ],
});

/** A gap. `version` is set if the stack's eks is known to replace zeros, and came too late to block. */
export function unknownEksRelease({
  suspects,
  version,
}: {
  suspects: readonly KnownSize[];
  version?: string;
}): Wording {
  return [
    `${listSizes(suspects)}, which @pulumi/eks before ${FIXED_IN} also puts in place of a 0.`,
    version === undefined
      ? "Policies can see neither the eks version nor what the program gave the eks component."
      : `Policies cannot see what the program gave the eks component, and the stack's eks version, ${version}, was seen only after this group.`,
    either(exemptIf(`you run ${FIXED_IN} or later`), upgradeEks),
  ];
}

export const zeroBesideOptions = defineCheck({
  id: "zeroBesideOptions",
  policy: PRESERVED,
  summary: "A 0 on `eks.Cluster` beside `nodeGroupOptions`, which eks drops",
  // eks refuses a top-level size beside `nodeGroupOptions`, but tests it for truth, so a 0 slips through unused.
  *find(cluster) {
    const options = cluster.inputs.at("nodeGroupOptions");
    if (!options.isObject || !hasDefaultGroup(cluster)) return;
    const [outer, inner] = [selfManagedSizes(cluster.inputs), selfManagedSizes(options)];
    for (const role of ROLES) {
      const [asked, given] = [
        outer[role],
        inner[role] === undefined ? EKS_DEFAULTS[role] : inner[role].value,
      ];
      if (isKnown(asked) && asked.value === 0 && given !== undefined && given !== 0)
        yield fault({ asked, given, fromPath: inner[role]?.path });
    }
  },
  message: ({ asked, given, fromPath }) => [
    `${asked.path} is 0 in the program, but the default node group would get ${given} (${fromPath === undefined ? DEFAULT : `from ${fromPath}`}): eks drops a zero that stands beside nodeGroupOptions.`,
    losesNodes(
      "moveZeroIntoOptions",
      "Move it into nodeGroupOptions; a group that already exists will then get the 0.",
      setting(`nodeGroupOptions.${asked.path}`, 0),
    ),
  ],
});

export const defaultSizeBesideZero = defineCheck({
  id: "defaultSizeBesideZero",
  policy: PLAUSIBLE,
  summary: "A minimum of 0 on an eks component that has no desired size, and so starts 2 nodes",
  *find(_, pools) {
    for (const { min, desired, max, traits } of pools) {
      const isHidden = desired?.origin === DEFAULT_UNLESS_SET;
      // An ignored size may be one that the group has since reached.
      const isDefault = isHidden ? !desired.isIgnored : desired?.origin === DEFAULT;
      if (isDefault && isKnown(min) && min.value === 0 && (max?.value ?? Infinity) >= EKS_DEFAULTS.desired)
        yield doubt({ min, argument: traits.count ?? "desiredCapacity", isHidden });
    }
  },
  message: ({ min, argument, isHidden }) => [
    isHidden
      ? `${describe(min)}, but the group starts 2 nodes, the default of @pulumi/eks when ${argument} is left out. Policies cannot see what the program gave the eks component, so a written 2 looks the same.`
      : `${describe(min)}, but ${argument} is left out, so @pulumi/eks starts 2 nodes.`,
    either(
      isHidden
        ? exemptIf("you want those nodes")
        : safe("writeEksDefault", `To keep the group as it is, write ${argument}: 2.`, setting(argument, 2)),
      setCount(argument, "0"),
    ),
  ],
});

/** The sizes that the program set to 0, and that hold eks's default instead. */
function lostZeros(group: Resource, pool: NodePool | undefined, context: ReaderContext): KnownSize[] {
  const zeros = ROLES.filter((role) => pool?.requested?.[role]?.value === 0);
  if (pool === undefined || zeros.length === 0) return [];
  return releaseBehind(group, context.parentOf(group), context).replacesZeros === false
    ? []
    : atDefault(pool, zeros);
}

/** A size under `ignoreChanges` comes from state, not from a default. */
function atDefault(pool: NodePool, roles: Role[]): KnownSize[] {
  return roles.flatMap((role) => {
    const size = pool[role];
    return isKnown(size) && !size.isIgnored && size.value === EKS_DEFAULTS[role] ? [size] : [];
  });
}
