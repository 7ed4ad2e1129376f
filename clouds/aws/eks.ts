import { safe } from "../../core/fix";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { keepingNodes } from "../advice";
import { COMPATIBLE, defineCheck, doubt, EDIT_SAFE, fault, PLAUSIBLE, RANGE } from "../check";
import type { Kind, Kinds } from "../cloud";
import { boundAgainst } from "../edit";
import { rollingOver } from "../edit-parts";
import { refreshFirst, setNumber } from "../fixes";
import { isSetTo, textsAt } from "../machines";
import { nameChecks, type Naming } from "../names";
import { type NodePool, outsideBounds, ROLES, sizesAt, type Traits } from "../pool";
import { isKnown, isPositive, type Size, sizeAt } from "../size";
import { versionSkew } from "../versions";
import { describe, nodes } from "../wording";
import { WARM_POOL_WORDS, warmPool } from "./auto-scaling";
import { badResourceTag, countOnTaggedGroup } from "./autoscaler/set-up";
import { adviceToIgnoreInside, managedMaker, withEksOrigins } from "./eks-components";
import { IMAGE_CHECKS } from "./eks-images";
import { besideOwnImage, besideTemplate, refusedInTemplate, templateVersionAlias } from "./eks-templates";
import { EKS_VERSIONS, versionNotAlone } from "./eks-versions";
import { defaultSizeBesideZero, zeroPossiblyReplaced, zeroReplaced } from "./eks-zeros";
import { templateOf } from "./launch-template";
import { clusterAt, regionOf } from "./links";

// The managed node groups of EKS.

const GROUP = "aws:eks/nodeGroup:NodeGroup";
const NATIVE_GROUP = "aws-native:eks:Nodegroup";

export const EKS: Traits = {
  cloud: "EKS",
  lowest: { max: 1 },
  quota: { nodes: 450, name: "the default quota of 450 nodes in an EKS node group" },
  ...outsideBounds("refused"),
};
/** aws-native's patch replaces a whole top-level property (`diffToPatch`), so there too the count goes with any bound. */
const AS_RESOURCE: Traits = { ...EKS, count: "scalingConfig.desiredSize", sendsCount: "withSizes" };

const unavailableOutOfRange = defineCheck({
  id: "unavailableOutOfRange",
  policy: RANGE,
  summary: "A `maxUnavailable` or its percentage outside 1 to 100",
  find: (group) =>
    unavailableOf(group)
      .filter(isKnown)
      .filter(({ value }) => !Number.isInteger(value) || value < 1 || value > 100)
      .map((size) => fault({ size }, size)),
  message: ({ size }) => [
    `${describe(size)}, which EKS refuses.`,
    setNumber(size.path, "a whole number from 1 to 100"),
  ],
});

const bothUnavailable = defineCheck({
  id: "bothUnavailable",
  policy: COMPATIBLE,
  summary: "`maxUnavailable` beside `maxUnavailablePercentage`",
  *find(group) {
    const [count, share] = unavailableOf(group);
    if (isKnown(count) && isKnown(share)) yield fault({ count, share }, count, share);
  },
  message: ({ count, share }) => [
    `${describe(count)} and ${describe(share)}. EKS takes only one of them.`,
    safe("keepOneUnavailable", "Remove one of them."),
  ],
});

const unavailableAboveMaximum = defineCheck({
  id: "unavailableAboveMaximum",
  policy: COMPATIBLE,
  summary: "`maxUnavailable` above `maxSize`",
  *find(group, [pool]) {
    const [[count, share], max] = [unavailableOf(group), pool?.max];
    if (isKnown(count) && !isKnown(share) && isPositive(max) && count.value > max.value)
      yield fault({ count, max }, count, max);
  },
  message: ({ count, max }) => [
    `${describe(count)}, but ${describe(max)}. EKS refuses more unavailable nodes than the group can have.`,
    setNumber(count.path, `at most ${max.value}`),
  ],
});

const someSizesMissing = defineCheck({
  id: "someSizesMissing",
  policy: PLAUSIBLE,
  summary: "A `scalingConfig` with only some of its three sizes",
  *find(_, [pool]) {
    const given = ROLES.filter((role) => pool?.[role] !== undefined).length;
    if (pool !== undefined && given > 0 && given < ROLES.length) yield doubt({ path: "scalingConfig", pool });
  },
  message: ({ path, pool }) => [
    `${path} has only some of minSize, desiredSize and maxSize. EKS creates a group from all three or none.`,
    keepingNodes(pool, safe("setAllEksSizes", "Set all three.")),
  ],
});

const staleCountRefused = defineCheck({
  id: "staleCountRefused",
  policy: EDIT_SAFE,
  summary: "New bounds that refuse the stale count which the provider sends from state",
  // In a refreshed preview the pack sees the live count, and passes it.
  *findInEdit({ updates }) {
    for (const { pool, count } of updates) {
      const [running, bound] = [pool.live?.running, count && boundAgainst(pool, count.value)];
      if (count?.isFromState && bound && running !== undefined && !boundAgainst(pool, running))
        yield { ...fault({ count, bound, running }), pool, staleCount: { path: count.path, running } };
    }
  },
  message: ({ count, bound, running }) => [
    `The update will fail: it sends ${count.path} ${count.value} from state, but ${describe(bound)}. Pulumi's state is out of date: the group runs ${nodes(running)}.`,
    refreshFirst,
  ],
});

const NAME_RULE = {
  pattern: /^[\p{L}\d][\p{L}\d_-]{0,62}$/u,
  words: "at most 63 letters, digits, hyphens and underscores, with a letter or a digit first",
};
const EKS_NAMES: Naming = {
  cloud: "EKS",
  types: [GROUP, NATIVE_GROUP],
  namesOf: ({ type, inputs }) => [
    { name: inputs.at(type === GROUP ? "nodeGroupName" : "nodegroupName"), rule: NAME_RULE },
  ],
  clusterOf(group, { links }) {
    const cluster = clusterAt(group, group.inputs.at("clusterName"), links);
    const key = typeof cluster === "string" ? cluster : cluster?.urn;
    // Another provider may be that of another account.
    return key && JSON.stringify([key, regionOf(group), group.provider?.name]);
  },
};

const CHECKS = [
  unavailableOutOfRange,
  bothUnavailable,
  unavailableAboveMaximum,
  countOnTaggedGroup,
  someSizesMissing,
  badResourceTag,
  staleCountRefused,
  besideTemplate,
  besideOwnImage,
  refusedInTemplate,
  ...IMAGE_CHECKS,
  versionSkew(EKS_VERSIONS),
  ...nameChecks(EKS_NAMES),
];
const NODE_GROUP: Kind = {
  read: readNodeGroup,
  machines(block, group, context) {
    const template = templateOf(group, context);
    return {
      instanceTypes: textsAt(
        block.at("instanceTypes"),
        ...(template ? [template.settings.at("instanceType")] : []),
      ),
      isSpot: isSetTo(block.at("capacityType"), "spot"),
      version: block.at("version").string,
    };
  },
  keyWords: WARM_POOL_WORDS,
  cluster: "clusterName",
  rolls: rollingOver("version", "releaseVersion", "launchTemplate.version"),
};

export const eksGroups: Kinds = {
  [GROUP]: {
    ...NODE_GROUP,
    checks: [...CHECKS, templateVersionAlias, zeroReplaced, zeroPossiblyReplaced, defaultSizeBesideZero],
    identity: ["nodeGroupName", "clusterName"],
  },
  [NATIVE_GROUP]: {
    ...NODE_GROUP,
    checks: [...CHECKS, versionNotAlone],
    identity: ["nodegroupName", "clusterName"],
  },
};

function readNodeGroup(resource: Resource, context: ReaderContext): NodePool[] {
  const { inputs } = resource;
  const maker = managedMaker(resource, context);
  const sizes = withEksOrigins(
    sizesAt(inputs.at("scalingConfig"), "minSize", "desiredSize", "maxSize"),
    maker,
  );
  return [
    {
      key: "",
      traits: AS_RESOURCE,
      ...sizes,
      requested: maker?.requested,
      adviceToIgnore: maker && adviceToIgnoreInside(),
    },
    ...warmPool(inputs.at("warmPoolConfig")),
  ];
}

function unavailableOf({ inputs }: Resource): (Size | undefined)[] {
  return ["maxUnavailable", "maxUnavailablePercentage"].map((key) => sizeAt(inputs.at("updateConfig", key)));
}
