import { UNKNOWN } from "../../testing";
import { minimum } from "../support/findings";
import { aksPool, bounds, deployedPool, GKE_POOL, gkeCluster, gkePool, totals } from "../support/resources";
import { finds, passes } from "../support/table";

const ZONES = { location: "europe-north1", nodeLocations: ["a", "b", "c"] };
const GROUPS = { instanceGroupUrls: ["a", "b", "c"] };

describe("node-pool-reaches-minimum", () => {
  describe("on a new pool", () => {
    passes("a start at the minimum", gkePool({ initialNodeCount: 4, ...bounds(4, 8) }));
    finds(
      "a start below it",
      gkePool({ initialNodeCount: 3, ...bounds(4, 8) }),
      minimum("startsBelow", {
        desired: "initialNodeCount = 3",
        min: "autoscaling.minNodeCount = 4",
        zones: 1,
        pool: "GKE",
        address: "acme/europe-north1-a/shop/workers",
      }).says(
        'initialNodeCount is 3, but autoscaling.minNodeCount is 4. GKE does not grow a pool to its minimum. If the pool is new, set initialNodeCount to at least 4. On a pool that exists, a new initial count replaces it, so that takes a resize by hand. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If the pool exists and is short of nodes, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool workers --num-nodes 4 --location europe-north1-a --project acme`.',
      ),
    );
    finds(
      "no count at all",
      gkePool(bounds(1, 8)),
      minimum("startsBelow", {
        desired: "initialNodeCount = 0 (the default)",
        min: "autoscaling.minNodeCount = 1",
        zones: 1,
        pool: "GKE",
        address: "acme/europe-north1-a/shop/workers",
      }).says(
        "initialNodeCount is 0 (the default), but autoscaling.minNodeCount is 1. GKE does not grow a pool to its minimum. If the pool is new, set initialNodeCount to at least 1. On a pool that exists, a new initial count replaces it, so that takes a resize by hand. If the pool exists and is short of nodes, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool workers --num-nodes 1 --location europe-north1-a --project acme`.",
      ),
    );
    passes("no count and no minimum", gkePool(bounds(0, 8)));
    passes("an unknown count", gkePool({ initialNodeCount: UNKNOWN, ...bounds(4, 8) }));
    finds(
      "a nodeCount that the outputs only echo",
      gkePool({ nodeCount: 1, ...bounds(2, 8) }, { ignoreChanges: ["nodeCount"] }),
      minimum("startsBelow", {
        desired: "nodeCount = 1, ignored",
        min: "autoscaling.minNodeCount = 2",
        zones: 1,
        pool: "GKE",
        address: "acme/europe-north1-a/shop/workers",
      }).says(
        "nodeCount is 1 (under ignoreChanges, so taken from state once the resource exists), but autoscaling.minNodeCount is 2. GKE does not grow a pool to its minimum. If the pool is new, set nodeCount to at least 2. On a pool that exists, a new initial count replaces it, so that takes a resize by hand. If the pool exists and is short of nodes, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool workers --num-nodes 2 --location europe-north1-a --project acme`.",
      ),
    );
    finds(
      "an inline pool",
      gkeCluster({ nodePools: [{ name: "web", initialNodeCount: 1, ...bounds(2, 3) }] }),
      minimum("startsBelow", {
        desired: "nodePools[0].initialNodeCount = 1",
        min: "nodePools[0].autoscaling.minNodeCount = 2",
        zones: 1,
        pool: "GKE",
        address: "acme/europe-north1-a/shop/web",
      }).says(
        'nodePools[0].initialNodeCount is 1, but nodePools[0].autoscaling.minNodeCount is 2. GKE does not grow a pool to its minimum. If the cluster is new, set nodePools[0].initialNodeCount to at least 2. On a cluster that exists, a new initial count replaces it, so that takes a resize by hand. First add "nodePools[0].initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the cluster. If the pool exists and is short of nodes, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool web --num-nodes 2 --location europe-north1-a --project acme`.',
      ),
    );
    passes(
      "zones that reach a total minimum together",
      gkePool({ ...ZONES, initialNodeCount: 2, ...totals(6, 9) }),
    );
    finds(
      "zones that do not",
      gkePool({ ...ZONES, initialNodeCount: 2, ...totals(7, 9) }),
      minimum("startsBelow", {
        desired: "initialNodeCount = 2",
        min: "autoscaling.totalMinNodeCount = 7",
        zones: 3,
        pool: "GKE",
        address: "acme/europe-north1/shop/workers",
      }).says(
        'initialNodeCount is 2 in each of 3 zones, 6 in all, but autoscaling.totalMinNodeCount is 7. GKE does not grow a pool to its minimum. If the pool is new, set initialNodeCount to at least 3. On a pool that exists, a new initial count replaces it, so that takes a resize by hand. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If the pool exists and is short of nodes, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool workers --num-nodes 3 --location europe-north1 --project acme`.',
      ),
    );
    finds(
      "zones that each miss their own minimum",
      gkePool({ ...ZONES, initialNodeCount: 2, ...bounds(3, 9) }),
      minimum("startsBelow", {
        desired: "initialNodeCount = 2",
        min: "autoscaling.minNodeCount = 3",
        zones: 3,
        pool: "GKE",
        address: "acme/europe-north1/shop/workers",
      }).says(
        'initialNodeCount is 2, but autoscaling.minNodeCount is 3. GKE does not grow a pool to its minimum. If the pool is new, set initialNodeCount to at least 3. On a pool that exists, a new initial count replaces it, so that takes a resize by hand. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If the pool exists and is short of nodes, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool workers --num-nodes 3 --location europe-north1 --project acme`.',
      ),
    );
    passes(
      "a region whose zones are not known",
      gkePool({ location: "europe-north1", initialNodeCount: 1, ...totals(7, 9) }),
    );
    finds(
      "no nodes in such a region",
      gkePool({ location: "europe-north1", ...totals(7, 9) }),
      minimum("startsBelow", {
        desired: "initialNodeCount = 0 (the default)",
        min: "autoscaling.totalMinNodeCount = 7",
        pool: "GKE",
        address: "acme/europe-north1/shop/workers",
      }).says(
        "initialNodeCount is 0 (the default), but autoscaling.totalMinNodeCount is 7. GKE does not grow a pool to its minimum. If the pool is new, set initialNodeCount to at least its share of the minimum. On a pool that exists, a new initial count replaces it, so that takes a resize by hand. If the pool exists and is short of nodes, resize it in GKE to its minimum.",
      ),
    );
    finds(
      "with placeholders for what is unknown or unsafe in a shell",
      gkePool({ project: undefined, cluster: "x; rm -rf", name: UNKNOWN, location: "-a", ...bounds(1, 2) }),
      minimum("startsBelow", {
        desired: "initialNodeCount = 0 (the default)",
        min: "autoscaling.minNodeCount = 1",
        pool: "GKE",
        address: "/-a/x; rm -rf/",
      }).says(
        "initialNodeCount is 0 (the default), but autoscaling.minNodeCount is 1. GKE does not grow a pool to its minimum. If the pool is new, set initialNodeCount to at least 1. On a pool that exists, a new initial count replaces it, so that takes a resize by hand. If the pool exists and is short of nodes, resize it in GKE to its minimum.",
      ),
    );
    passes(
      "an empty AKS pool, which starts at its minimum",
      aksPool({ autoScalingEnabled: true, minCount: 2, maxCount: 3 }),
    );
  });

  describe("on a pool that exists", () => {
    const program = { initialNodeCount: 5, ...bounds(5, 9) };
    finds(
      "one stranded at 0",
      deployedPool(program, { nodeCount: 0 }),
      minimum("stranded", {
        running: 0,
        zones: 1,
        min: "autoscaling.minNodeCount = 5",
        pool: "GKE",
        address: "acme/europe-north1-a/shop/workers",
      }).says(
        'State shows 0 nodes, but autoscaling.minNodeCount is 5. GKE does not grow a pool to its minimum, and raising a minimum adds no nodes. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If that count is current, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool workers --num-nodes 5 --location europe-north1-a --project acme`.',
      ),
    );
    finds(
      "one left behind by a raised minimum",
      deployedPool({ initialNodeCount: 1, ...bounds(2, 9) }, { nodeCount: 1 }),
      minimum("stranded", {
        running: 1,
        zones: 1,
        min: "autoscaling.minNodeCount = 2",
        pool: "GKE",
        address: "acme/europe-north1-a/shop/workers",
      }).says(
        'State shows 1 node, but autoscaling.minNodeCount is 2. GKE does not grow a pool to its minimum, and raising a minimum adds no nodes. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If that count is current, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool workers --num-nodes 2 --location europe-north1-a --project acme`.',
      ),
    );
    passes("one at its minimum", deployedPool(program, { nodeCount: 5 }));
    passes(
      "one that has grown since a small start",
      deployedPool({ initialNodeCount: 1, ...bounds(5, 9) }, { nodeCount: 6 }),
    );
    finds(
      "a count in state without instance groups",
      deployedPool(program, { nodeCount: 4, instanceGroupUrls: undefined }),
      minimum("stranded", {
        running: 4,
        zones: 1,
        min: "autoscaling.minNodeCount = 5",
        pool: "GKE",
        address: "acme/europe-north1-a/shop/workers",
      }),
    );
    passes(
      "a count that is unknown in the plan",
      deployedPool({ initialNodeCount: 1, ...bounds(5, 9) }, { nodeCount: UNKNOWN }),
    );
    passes(
      "a count that the provider does not read",
      deployedPool({ ...program, ignoreNodeCountChanges: true }, { nodeCount: 0 }),
    );
    finds(
      "an average below the minimum",
      deployedPool(program, { ...GROUPS, nodeCount: 4 }),
      minimum("stranded", {
        running: 14,
        zones: 3,
        min: "autoscaling.minNodeCount = 5",
        pool: "GKE",
        address: "acme/europe-north1-a/shop/workers",
      }).says(
        'State shows at most 14 nodes over 3 zones, but autoscaling.minNodeCount is 5. GKE does not grow a pool to its minimum, and raising a minimum adds no nodes. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If that count is current, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool workers --num-nodes 5 --location europe-north1-a --project acme`.',
      ),
    );
    passes(
      "an average of 0 that may hide two nodes",
      deployedPool({ ...ZONES, ...totals(2, 9) }, { ...GROUPS, nodeCount: 0 }),
    );
    finds(
      "an average of 0 that cannot hide three",
      deployedPool({ ...ZONES, ...totals(3, 9) }, { ...GROUPS, nodeCount: 0 }),
      minimum("stranded", {
        running: 2,
        zones: 3,
        min: "autoscaling.totalMinNodeCount = 3",
        pool: "GKE",
        address: "acme/europe-north1/shop/workers",
      }).says(
        "State shows at most 2 nodes over 3 zones, but autoscaling.totalMinNodeCount is 3. GKE does not grow a pool to its minimum, and raising a minimum adds no nodes. If that count is current, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool workers --num-nodes 1 --location europe-north1 --project acme`.",
      ),
    );
    passes(
      "a total over zones that are not known",
      deployedPool({ location: "europe-north1", ...totals(3, 9) }, { nodeCount: 1, instanceGroupUrls: [] }),
    );
    finds(
      "with the name and project that only state has",
      gkePool(
        { ...program, name: undefined, project: undefined },
        { outputs: { ...GKE_POOL, ...program, name: "workers-1a2b", nodeCount: 0 } },
      ),
      minimum("stranded", {
        running: 0,
        zones: 1,
        min: "autoscaling.minNodeCount = 5",
        pool: "GKE",
        address: "acme/europe-north1-a/shop/workers-1a2b",
      }).says(
        'State shows 0 nodes, but autoscaling.minNodeCount is 5. GKE does not grow a pool to its minimum, and raising a minimum adds no nodes. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If that count is current, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool workers-1a2b --num-nodes 5 --location europe-north1-a --project acme`.',
      ),
    );
  });
});
