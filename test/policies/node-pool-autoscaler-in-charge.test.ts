import { UNKNOWN } from "../../testing";
import { autoscaler } from "../support/findings";
import {
  autoScalingGroup,
  bounds,
  capacity,
  clusterComponent,
  gkeCluster,
  gkePool,
  managedComponent,
  nodeGroup,
  scaling,
} from "../support/resources";
import { DISCOVERY, ENABLED, tagList } from "../support/scaling";
import { finds, ofType, passes } from "../support/table";

describe("node-pool-autoscaler-in-charge", () => {
  const pinned = { nodeCount: 2, ...bounds(2, 9) };
  finds(
    "a count beside autoscaling",
    gkePool(pinned),
    autoscaler("pinnedCount", {
      count: "nodeCount = 2",
      harm: "resizesAfterRefresh",
      isOptional: false,
    }).says(
      'nodeCount is 2 while autoscaling is on. After a refresh, each update resizes the pool back to that count. Add "nodeCount" to ignoreChanges.',
    ),
  );
  finds(
    "a count of 0 beside autoscaling",
    gkePool({ nodeCount: 0, ...bounds(0, 9) }),
    autoscaler("pinnedCount", { count: "nodeCount = 0", harm: "resizesAfterRefresh", isOptional: false }),
  );
  passes("a count without autoscaling", gkePool({ nodeCount: 2 }));
  passes("an initial count", gkePool({ initialNodeCount: 2, ...bounds(2, 9) }));
  passes("an ignored count", gkePool(pinned, { ignoreChanges: ["nodeCount"] }));
  passes("an unknown count", gkePool({ ...pinned, nodeCount: UNKNOWN }));
  passes("the provider's own switch", gkePool({ ...pinned, ignoreNodeCountChanges: true }));
  passes("the switch on the cluster", gkeCluster({ nodePools: [pinned], ignoreNodeCountChanges: true }));
  passes(
    "a wildcard over inline pools",
    gkeCluster({ nodePools: [pinned, pinned] }, { ignoreChanges: ["nodePools[*].nodeCount"] }),
  );
  finds(
    "the inline pool that an entry leaves out",
    gkeCluster({ nodePools: [pinned, pinned] }, { ignoreChanges: ["nodePools[0].nodeCount"] }),
    autoscaler("pinnedCount", {
      count: "nodePools[1].nodeCount = 2",
      harm: "resizesAfterRefresh",
      isOptional: false,
    }),
  );

  describe("on a group that shows its scaler", () => {
    const tagged = { ...scaling(0, 0, 4), tags: DISCOVERY };
    const batch = (type, desiredVcpus) =>
      ofType("aws:batch/computeEnvironment:ComputeEnvironment")({
        type,
        computeResources: { type: "EC2", minVcpus: 0, desiredVcpus, maxVcpus: 64 },
      });
    finds(
      "a managed group with the autoscaler's tag",
      nodeGroup(tagged),
      autoscaler("countBesideScaler", {
        count: "scalingConfig.desiredSize = 0",
        scaler: "the group is tagged for the cluster autoscaler",
        pool: "EKS",
      }).says(
        'scalingConfig.desiredSize is 0, but the group is tagged for the cluster autoscaler. After a refresh, each update resizes the group back to that count, and so does any change of its bounds. Add "scalingConfig.desiredSize" to ignoreChanges. Even under ignoreChanges, the provider sends that size whenever a bound changes, so apply such a change with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::aws:eks/nodeGroup:NodeGroup::subject`.',
      ),
    );
    finds(
      "only the entry, where one was meant to ignore the size",
      nodeGroup(tagged, { ignoreChanges: ["desiredSize"] }),
      autoscaler("misnamedEntry", { entry: "desiredSize", path: "scalingConfig.desiredSize" }),
    );
    finds(
      "a managed Batch environment",
      batch("MANAGED", 8),
      autoscaler("countBesideScaler", {
        count: "computeResources.desiredVcpus = 8",
        scaler: "Batch scales a managed environment itself",
        pool: "Batch",
      }).says(
        "computeResources.desiredVcpus is 8, but Batch scales a managed environment itself. After a refresh, an update sends that count again, which Batch refuses while it runs more. Leave computeResources.desiredVcpus out: a new pool then starts at its minimum, and one that exists keeps its nodes.",
      ),
    );
    passes("an ignored size", nodeGroup(tagged, { ignoreChanges: ["scalingConfig.desiredSize"] }));
    passes(
      "a tag that says false",
      autoScalingGroup({ ...capacity(1, 2, 4), ...tagList({ [ENABLED]: "false" }) }),
    );
    passes("a Batch size of 0, which is not sent", batch("MANAGED", 0));
    passes("an environment that Batch does not manage", batch("UNMANAGED", 8));
  });

  describe("on an entry that ignores nothing", () => {
    finds(
      "one without its parent",
      nodeGroup(scaling(1, 2, 3), { ignoreChanges: ["desiredSize"] }),
      autoscaler("misnamedEntry", { entry: "desiredSize", path: "scalingConfig.desiredSize" }).says(
        'ignoreChanges has "desiredSize", which names no property. Write "scalingConfig.desiredSize".',
      ),
    );
    finds(
      "one in Terraform's spelling, once",
      gkePool(pinned, { ignoreChanges: ["node_count"] }),
      autoscaler("misnamedEntry", { entry: "node_count", path: "nodeCount" }),
    );
    passes(
      "the right one",
      nodeGroup(scaling(1, 2, 3), { ignoreChanges: ["scalingConfig.desiredSize", "tags"] }),
    );
    passes("one for another property", nodeGroup(scaling(1, 2, 3), { ignoreChanges: ["diskSize"] }));
  });

  describe("on an eks component", () => {
    finds(
      "an ignored size",
      managedComponent({}, { ignoreChanges: ["scalingConfig.desiredSize", "tags"] }),
      autoscaler("ignoredOnComponent", {
        entries: ["scalingConfig.desiredSize"],
        optionPath: "ignoreScalingChanges",
      }).says(
        'ignoreChanges has "scalingConfig.desiredSize", but on a component it never reaches the node group. Set ignoreScalingChanges (@pulumi/eks 3.0.0 or later). Or give the group inside the component its own ignoreChanges, with the option transforms.',
      ),
    );
    finds(
      "a cluster's",
      clusterComponent({}, { ignoreChanges: ["desiredCapacity", "min_size"] }),
      autoscaler("ignoredOnComponent", {
        entries: ["desiredCapacity", "min_size"],
        optionPath: "nodeGroupOptions.ignoreScalingChanges",
        mustMove: true,
      }).says(
        'ignoreChanges has "desiredCapacity" and "min_size", but on a component it never reaches the node group. Set nodeGroupOptions.ignoreScalingChanges (@pulumi/eks 3.0.0 or later). On an eks.Cluster that goes in nodeGroupOptions, so move every setting of the nodes there too: eks refuses most of them beside it, and drops nodeRootVolumeEncrypted in silence. Or give the group inside the component its own ignoreChanges, with the option transforms.',
      ),
    );
    finds(
      "a CloudFormation group's",
      ofType("eks:index:NodeGroup")({}, { ignoreChanges: ["maxSize"] }),
      autoscaler("ignoredOnComponent", { entries: ["maxSize"] }).says(
        'ignoreChanges has "maxSize", but on a component it never reaches the node group. This component cannot ignore its size. Remove the entry.',
      ),
    );
    passes("an entry that is no size", managedComponent({}, { ignoreChanges: ["tags"] }));
    passes(
      "one beside ignoreScalingChanges",
      managedComponent({ ignoreScalingChanges: true }, { ignoreChanges: ["scalingConfig"] }),
    );
  });
});
