import { plausible } from "../support/findings";
import { autoScalingGroup, capacity, gkePool, nodeGroup, scaling, totals } from "../support/resources";
import { finds, passes } from "../support/table";

describe("node-pool-size-plausible", () => {
  passes("a maximum at the quota", nodeGroup(scaling(0, 10, 450)));
  finds(
    "a maximum above the quota",
    nodeGroup(scaling(0, 10, 451)),
    plausible("aboveQuota", {
      size: "scalingConfig.maxSize = 451",
      role: "max",
      quota: { nodes: 450, name: "the default quota of 450 nodes in an EKS node group" },
      pool: "EKS",
    }).says(
      'scalingConfig.maxSize is 451, above the default quota of 450 nodes in an EKS node group. If your own limit is higher, exempt the resource. Otherwise the size has to come down. If the group exists, add "scalingConfig.desiredSize" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::aws:eks/nodeGroup:NodeGroup::subject`. Set scalingConfig.maxSize to at most 450. A pool that runs more than its new maximum shrinks.',
    ),
  );
  finds(
    "a fixed count above the limit",
    gkePool({ nodeCount: 1001 }),
    plausible("aboveQuota", {
      size: "nodeCount = 1001",
      role: "desired",
      quota: { nodes: 1000, name: "GKE's limit of 1,000 nodes in each zone of a pool" },
      pool: "GKE",
    }).says(
      "nodeCount is 1001, above GKE's limit of 1,000 nodes in each zone of a pool. If your own limit is higher, exempt the resource. Otherwise the size has to come down. Set nodeCount to at most 1000. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
    ),
  );
  passes("a total that is above the limit for one zone", gkePool(totals(0, 15000)));
  finds(
    "a total above the limit for a cluster",
    gkePool(totals(0, 15001)),
    plausible("aboveQuota", {
      size: "autoscaling.totalMaxNodeCount = 15001",
      role: "max",
      quota: { nodes: 15000, name: "GKE's limit of 15,000 nodes in a cluster" },
      pool: "GKE",
    }).says(
      "autoscaling.totalMaxNodeCount is 15001, above GKE's limit of 15,000 nodes in a cluster. If your own limit is higher, exempt the resource. Otherwise the size has to come down. Set autoscaling.totalMaxNodeCount to at most 15000. A pool that runs more than its new maximum shrinks.",
    ),
  );
  finds(
    "an ignored count that only a new pool would refuse",
    autoScalingGroup(capacity(6, 3, 12), { ignoreChanges: ["desiredCapacity"] }),
    plausible("belowMinimum", {
      desired: "desiredCapacity = 3, ignored",
      min: "minSize = 6",
      pool: "Auto Scaling",
    }).says(
      "desiredCapacity is 3 (under ignoreChanges, so taken from state once the resource exists), but minSize is 6. An existing pool tolerates this, but it fails on create or replace. If the pool is new, set desiredCapacity to a number that fits.",
    ),
  );
  finds(
    "an ignored bound likewise",
    autoScalingGroup(capacity(1, 9, 5), { ignoreChanges: ["maxSize"] }),
    plausible("aboveMaximum", {
      desired: "desiredCapacity = 9",
      max: "maxSize = 5, ignored",
      pool: "Auto Scaling",
    }).says(
      "desiredCapacity is 9, but maxSize is 5 (under ignoreChanges, so taken from state once the resource exists). An existing pool tolerates this, but it fails on create or replace. If the pool is new, set maxSize to a number that fits.",
    ),
  );
  finds(
    "swapped bounds of which one is ignored",
    autoScalingGroup(capacity(4, undefined, 3), { ignoreChanges: ["minSize"] }),
    plausible("boundsSwapped", {
      min: "minSize = 4, ignored",
      max: "maxSize = 3",
      pool: "Auto Scaling",
    }).says(
      "minSize is 4 (under ignoreChanges, so taken from state once the resource exists), but maxSize is 3. An existing pool tolerates this, but it fails on create or replace. If the pool is new, set minSize to a number that fits.",
    ),
  );
  finds(
    "an ignored count past a hard limit",
    autoScalingGroup({ desiredCapacity: -1 }, { ignoreChanges: ["desiredCapacity"] }),
    plausible("negativeDesired", { desired: "desiredCapacity = -1, ignored" }).says(
      "desiredCapacity is -1 (under ignoreChanges, so taken from state once the resource exists). The provider drops that on create, but sends it on update, and Auto Scaling then refuses it. Leave desiredCapacity out: a new pool then starts at its minimum, and one that exists keeps its nodes.",
    ),
  );
});
