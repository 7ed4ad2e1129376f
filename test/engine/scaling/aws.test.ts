import { capacity, scaling } from "../../support/resources";
import { CHART, deploymentOf, ENABLED, tagList, TEMPLATE } from "../../support/scaling";
import { type Case, tryScaling } from "./journey";

const CLUSTER = "aws:eks/cluster:Cluster";
const MANAGED = "aws:eks/nodeGroup:NodeGroup";
const GROUP = "aws:autoscaling/group:Group";
const RELEASE = "kubernetes:helm.sh/v3:Release";
const IGNORING = { ignoreChanges: ["scalingConfig.desiredSize"] };
const VERSION = { version: "1.33" };

const discovering = (clusterName) => ({ ...CHART, values: { autoDiscovery: { clusterName } } });
const listing = (minSize, maxSize) => ({
  ...CHART,
  values: { autoscalingGroups: [{ name: "@group", minSize, maxSize }] },
});
const pinned = (isFixed) => capacity(1, isFixed ? undefined : 2, 9);

const COUNTS: Case[] = [
  {
    title: "a managed group's size beside the autoscaler",
    resources: (isFixed) => ({
      cluster: [CLUSTER, VERSION],
      group: [MANAGED, { clusterName: "@cluster", ...scaling(1, 2, 9) }, isFixed ? IGNORING : {}],
      chart: [RELEASE, discovering("@cluster")],
    }),
    finding: ["can-scale", "group", "scalingConfig.desiredSize is 2, but the cluster autoscaler"],
    fixes: ["ignoreCount"],
    changes: [],
  },
  {
    title: "a group's size beside a scaling policy",
    resources: (isFixed) => ({
      group: [GROUP, pinned(isFixed)],
      policy: ["aws:autoscaling/policy:Policy", { autoscalingGroupName: "@group" }],
    }),
    finding: ["can-scale", "group", "desiredCapacity is 2, but the policy"],
    fixes: ["leaveCountOut"],
    changes: ["update group"],
  },
  {
    title: "a group's size beside a capacity provider",
    resources: (isFixed) => ({
      group: [GROUP, pinned(isFixed)],
      tasks: [
        "aws:ecs/capacityProvider:CapacityProvider",
        {
          autoScalingGroupProvider: { autoScalingGroupArn: "@group", managedScaling: { status: "ENABLED" } },
        },
      ],
    }),
    finding: ["can-scale", "group", "desiredCapacity is 2, but the ECS capacity provider"],
    fixes: ["leaveCountOut"],
    changes: ["update group"],
  },
];

const templateTag = (isFixed, name: string, how: "tag" | "label"): ReturnType<Case["resources"]> => {
  // A Tag of that key anywhere in the stack would do, so each copy of the case has a key of its own.
  const key = `${TEMPLATE}label/${name}`;
  const labels = isFixed && how === "label" ? { [name]: "batch" } : undefined;
  return {
    group: [MANAGED, { clusterName: "host", ...scaling(0, 0, 9), tags: { [key]: "batch" }, labels }],
    tag: isFixed &&
      how === "tag" && [
        "aws:autoscaling/tag:Tag",
        { autoscalingGroupName: "@group", tag: { key, value: "batch" } },
      ],
  };
};

const SET_UP: Case[] = [
  {
    title: "a chart that installs nothing",
    resources: (isFixed, name) => ({
      chart: [
        RELEASE,
        isFixed ? discovering(name) : { ...CHART, values: { "autoDiscovery.clusterName": name } },
      ],
    }),
    finding: ["size-plausible", "chart", "The values have neither"],
    fixes: ["nestChartValues"],
    changes: ["update chart"],
  },
  {
    title: "a flag with swapped bounds",
    resources: (isFixed) => ({
      pods: [
        "kubernetes:apps/v1:Deployment",
        deploymentOf({ command: ["./cluster-autoscaler", `--nodes=${isFixed ? "1:5" : "5:1"}:web`] }),
      ],
    }),
    finding: ["size-plausible", "pods", "spec.template.spec.containers[0].command[1] is no valid group"],
    fixes: ["completeNamedGroup"],
    changes: ["update pods"],
  },
  {
    title: "a maximum above the group's",
    resources: (isFixed) => ({
      group: [GROUP, pinned(true)],
      chart: [RELEASE, listing(1, isFixed ? 9 : 12)],
    }),
    finding: ["can-scale", "group", "maxSize is 9, but in the cluster autoscaler"],
    fixes: ["setNumber"],
    changes: ["update chart"],
  },
  {
    title: "a group that the autoscaler cannot discover",
    resources: (isFixed, name) => ({
      group: [
        GROUP,
        {
          ...pinned(true),
          ...tagList({
            [`kubernetes.io/cluster/${name}`]: "owned",
            ...(isFixed && { [ENABLED]: "true", [`k8s.io/cluster-autoscaler/${name}`]: "owned" }),
          }),
        },
      ],
      chart: [RELEASE, discovering(name)],
    }),
    finding: ["can-scale", "group", "The group has room to grow"],
    fixes: ["tagGroup"],
    changes: ["update group"],
  },
  {
    title: "a group tagged for another cluster's autoscaler",
    resources: (isFixed, name) => ({
      group: [
        GROUP,
        {
          ...pinned(true),
          ...tagList({
            [`kubernetes.io/cluster/${name}`]: "owned",
            [ENABLED]: "true",
            [`k8s.io/cluster-autoscaler/${isFixed ? name : "lab"}`]: "owned",
          }),
        },
      ],
    }),
    finding: ["can-scale", "group", "The group is tagged as part of the cluster"],
    fixes: ["tagGroup"],
    changes: ["update group"],
  },
  {
    title: "an empty group without a label's tag",
    resources: (isFixed) => ({
      template: [
        "aws:ec2/launchTemplate:LaunchTemplate",
        { userData: btoa("kubelet --node-labels=tier=batch") },
      ],
      group: [
        GROUP,
        {
          ...capacity(0, undefined, 9),
          launchTemplate: { id: "@template" },
          ...tagList({ [ENABLED]: "true", ...(isFixed && { [`${TEMPLATE}label/tier`]: "batch" }) }),
        },
      ],
    }),
    finding: ["can-scale", "group", "The group's minimum is 0"],
    fixes: ["tagGroup"],
    changes: ["update group"],
  },
  {
    title: "a label's tag on a managed group, moved to a Tag",
    resources: (isFixed, name) => templateTag(isFixed, name, "tag"),
    finding: ["can-scale", "group", "The group has the tag"],
    fixes: ["tagThroughResource"],
    changes: ["create tag"],
  },
  {
    title: "a label's tag on a managed group, made a label",
    resources: (isFixed, name) => templateTag(isFixed, name, "label"),
    finding: ["can-scale", "group", "The group has the tag"],
    fixes: ["markManagedGroup"],
    changes: ["update group"],
  },
];

const autoMode = (compute, more = {}) => ({
  computeConfig: { enabled: true, ...compute },
  kubernetesNetworkConfig: { elasticLoadBalancing: { enabled: true } },
  storageConfig: { blockStorage: { enabled: true } },
  bootstrapSelfManagedAddons: false,
  ...more,
});
const WITH_BOTH = { nodeRoleArn: "@role", nodePools: ["system"] };

const roleAndPools = (title, start, fixes, faulty, fixed): Case => ({
  title,
  resources: (isFixed) => ({
    role: ["aws:iam/role:Role", { path: "/" }],
    cluster: [CLUSTER, autoMode(isFixed ? fixed : faulty)],
  }),
  finding: ["settings-compatible", "cluster", start],
  fixes,
  changes: ["update cluster"],
});

const AUTO_MODE: Case[] = [
  {
    title: "Auto Mode without its storage",
    resources: (isFixed) => ({
      cluster: ["aws-native:eks:Cluster", autoMode({}, isFixed ? {} : { storageConfig: undefined })],
    }),
    finding: ["settings-compatible", "cluster", "Auto Mode is on in"],
    fixes: ["completeAutoMode"],
    changes: ["update cluster"],
  },
  roleAndPools(
    "a node role that gets a pool",
    "computeConfig has a nodeRoleArn",
    ["listBuiltInPool"],
    { nodeRoleArn: "@role" },
    WITH_BOTH,
  ),
  roleAndPools(
    "a node role that is removed",
    "computeConfig has a nodeRoleArn",
    ["removeNodeRole"],
    { nodeRoleArn: "@role" },
    {},
  ),
  roleAndPools(
    "built-in pools without a role",
    "computeConfig has nodePools",
    ["setNodeRole"],
    { nodePools: ["system"] },
    WITH_BOTH,
  ),
  {
    title: "Auto Mode with bootstrapped add-ons",
    resources: (_isFixed, _name, stage) => ({
      cluster: [
        CLUSTER,
        autoMode({}, { bootstrapSelfManagedAddons: stage !== "new" }),
        stage === "running" ? { ignoreChanges: ["bootstrapSelfManagedAddons"] } : {},
      ],
    }),
    finding: ["size-plausible", "cluster", "Auto Mode is on and bootstrapSelfManagedAddons"],
    fixes: ["ignoreIfExists", "setIfNew"],
    changes: [],
  },
];

tryScaling("what keeps a group on AWS from scaling", [...COUNTS, ...SET_UP, ...AUTO_MODE]);

tryScaling(
  "an autoscaler beside one cluster",
  [
    {
      title: "the cluster's name in the program, in place of its real one",
      resources: (isFixed, name) => ({
        cluster: [CLUSTER, { name: `${name}-cluster` }],
        group: [MANAGED, { clusterName: "@cluster", ...scaling(1, 2, 9) }, IGNORING],
        chart: [RELEASE, discovering(isFixed ? "@cluster" : "cluster")],
      }),
      finding: ["can-scale", "chart", 'The autoscaler looks for the groups of "cluster"'],
      fixes: ["discoverOwnCluster"],
      changes: ["update chart"],
    },
  ],
  true,
);
