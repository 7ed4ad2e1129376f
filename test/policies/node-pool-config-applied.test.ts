import assert from "node:assert/strict";
import { UNKNOWN } from "../../testing";
import { applied, preserved } from "../support/findings";
import { gkePool, managed, nodeGroup, scaling } from "../support/resources";
import { finds, findingsOf, ofType, passes } from "../support/table";

const withConfig = (stackConfig, ...resources) => ({
  stackConfig,
  resources: resources.length > 0 ? resources : [nodeGroup(scaling(3, 3, 6))],
});

describe("node-pool-config-applied", () => {
  finds(
    "a minimum of 0 that reached no pool, and no other config",
    withConfig({ minClusterSize: 0, password: "hunter2" }),
    applied("zeroUnused", { key: "project:minClusterSize", role: "min", pool: "EKS" }).says(
      '"project:minClusterSize" is 0 in the stack\'s config, but no node pool has a minimum of 0. A default given with `||` (in Python, `or`) also replaces a zero. If the group exists, add "scalingConfig.desiredSize" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run `clusterguard up --stack stack`. Use `??`. A pool that exists then gets the 0, and may lose its nodes. In Python, test with `is None`.',
    ),
  );
  finds(
    "a count of 0",
    withConfig({ nodesPerZone: "0" }, gkePool({ nodeCount: 1 })),
    applied("zeroUnused", { key: "project:nodesPerZone", role: "desired" }).says(
      '"project:nodesPerZone" is 0 in the stack\'s config, but no node pool has a size of 0. A default given with `||` (in Python, `or`) also replaces a zero. Use `??`. A pool that exists then gets the 0, and may lose its nodes. In Python, test with `is None`.',
    ),
  );
  finds(
    "a maximum of 0 in another namespace",
    withConfig({ "infra:maxNodes": 0 }),
    applied("zeroUnused", { key: "infra:maxNodes", role: "max", pool: "EKS" }).says(
      '"infra:maxNodes" is 0 in the stack\'s config, but no node pool has a maximum of 0. A default given with `||` (in Python, `or`) also replaces a zero. If the group exists, add "scalingConfig.desiredSize" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run `clusterguard up --stack stack`. Use `??`. A pool that exists then gets the 0, and may lose its nodes. In Python, test with `is None`.',
    ),
  );
  finds(
    "a zero inside structured config",
    withConfig({ nodePools: [{ name: "a", minSize: 3 }, { minSize: "0" }] }),
    applied("zeroUnused", { key: "project:nodePools[1].minSize", role: "min", pool: "EKS" }),
  );
  finds(
    "a zero under a pool's name, which may be part of a secret",
    withConfig({ nodeGroups: { render: { minSize: 0 } } }),
    applied("zeroUnused", { key: "project:nodeGroups.*.minSize", role: "min", pool: "EKS" }),
  );
  finds(
    "a zero that reached only another size",
    withConfig({ desiredClusterSize: 0 }, nodeGroup(scaling(0, 3, 6))),
    applied("zeroUnused", { key: "project:desiredClusterSize", role: "desired", pool: "EKS" }),
  );
  finds(
    "a minimum that no pool has at all",
    withConfig({ minNodes: 0 }, gkePool({ nodeCount: 1 })),
    applied("zeroUnused", { key: "project:minNodes", role: "min" }).says(
      '"project:minNodes" is 0 in the stack\'s config, but no node pool has a minimum of 0. A default given with `||` (in Python, `or`) also replaces a zero. Use `??`. A pool that exists then gets the 0, and may lose its nodes. In Python, test with `is None`.',
    ),
  );
  passes(
    "a zero that reached one pool",
    withConfig({ minSize: 0 }, nodeGroup(scaling(3, 3, 6), { name: "other" }), nodeGroup(scaling(0, 3, 6))),
  );
  finds(
    "the way to keep a pool whose initial count would get the 0",
    withConfig({ nodesPerZone: 0 }, gkePool({ initialNodeCount: 3 })),
    applied("zeroUnused", {
      key: "project:nodesPerZone",
      role: "desired",
      initial: "initialNodeCount = 3",
    }).says(
      '"project:nodesPerZone" is 0 in the stack\'s config, but no node pool has a size of 0. A default given with `||` (in Python, `or`) also replaces a zero. If the pool exists, add "initialNodeCount" to its ignoreChanges: a new value replaces it. Use `??`. A pool that exists then gets the 0, and may lose its nodes. In Python, test with `is None`.',
    ),
  );
  passes("a size that is not 0", withConfig({ minSize: 1, maxSize: "", desiredSize: false }));
  passes("an unknown size", withConfig({ minSize: 0 }, nodeGroup(scaling(UNKNOWN, 3, 6))));
  passes(
    "an ignored size",
    withConfig(
      { desiredSize: 0 },
      nodeGroup(scaling(1, 3, 6), { ignoreChanges: ["scalingConfig.desiredSize"] }),
    ),
  );
  passes("a stack without pools", withConfig({ minSize: 0 }, { type: "aws:s3/bucket:Bucket", name: "logs" }));
  passes(
    "a stack with only a scaling target",
    withConfig(
      { minSize: 0 },
      ofType("aws:appautoscaling/target:Target")({ minCapacity: 1, maxCapacity: 2 }),
    ),
  );
  finds(
    "nothing of its own when eks lost the zero",
    withConfig({ minSize: 0 }, ...managed(scaling(0, 3, 6), scaling(1, 3, 6))),
    preserved("zeroReplaced", {
      lost: ["scalingConfig.minSize = 1 (the default of @pulumi/eks, in place of the program's 0)"],
    }).says(
      "scalingConfig.minSize is 0 in the program, but the node group would get 1: @pulumi/eks before 0.37.0 replaces a zero with its default. To keep a running group, first write its present sizes in place of the zeros. Upgrade @pulumi/eks to 0.37.0 or later; a group that already exists will then shrink to the sizes asked for.",
    ),
  );

  const KEYS = {
    minimum:
      "minSize min_size MIN_SIZE min-nodes minNodeCount nodeMinCount minimumNodes nodePoolMinSize gpuMinSize renderMinNodes minCount asgMinSize totalMinNodeCount minNode nodesMin",
    maximum: "maxClusterSize maxCapacity maximumNodes nodeGroupMaxSize nodepoolMax",
    size: "nodeCount numWorkerNodes numNodes numberOfNodes desiredCapacity desiredSize clusterSize initialNodeCount agentCount nodePoolSize workerPoolSize workerNodes eksDesiredSize systemNodeCount nodesPerAz nodegroupSize",
    nothing:
      "retryCount minReplicas nodeDiskSize nodePort nodeSize nodeIndex minInstances batchSize size count min poolSize minPoolSize dbPoolMinSize uploadMinSize " +
      "redisNodeCount numCacheNodes kafkaClusterSize maxPodsPerNode maxUnavailableNodesPercent maxSurge workerCount clusterSizeGb nodeCountThreshold maxUnavailableNodes",
  };
  for (const [size, keys] of Object.entries(KEYS)) {
    it(`knows the keys that name ${size === "nothing" ? "no node count" : `a ${size}`}`, async () => {
      for (const key of keys.split(" ")) {
        const named = (await findingsOf(withConfig({ [key]: 0 }))).map(
          ({ message }) => /has a (\w+) of 0/.exec(message)[1],
        );
        assert.deepEqual(named, size === "nothing" ? [] : [size], key);
      }
    });
  }
});
