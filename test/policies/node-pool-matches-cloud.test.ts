import { UNKNOWN } from "../../testing";
import { drift } from "../support/findings";
import {
  aksPool,
  bounds,
  deployedPool,
  gkeCluster,
  gkePool,
  nodeGroup,
  scaling,
  totals,
} from "../support/resources";
import { finds, passes } from "../support/table";

const PROGRAM = { initialNodeCount: 2, ...bounds(2, 7) };

describe("node-pool-matches-cloud", () => {
  finds(
    "autoscaling that was switched off",
    deployedPool(PROGRAM, { autoscaling: null }),
    drift("autoscalingDrifted", {
      source: "State",
      declared: { isOn: true, bounds: ["autoscaling.minNodeCount = 2", "autoscaling.maxNodeCount = 7"] },
      actual: { isOn: false, bounds: [] },
      pool: "GKE",
      address: "acme/europe-north1-a/shop/workers",
    }).says(
      'State has autoscaling off, but the program has autoscaling on (autoscaling.minNodeCount 2 and autoscaling.maxNodeCount 7). It was changed outside Pulumi. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. Restore it with a refreshed update of this resource alone. One of the whole stack also sets other pools back to their counts. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::gcp:container/nodePool:NodePool::subject`. Or change the program to match. If Pulumi plans no update, turn autoscaling on in GKE itself. Run `gcloud container node-pools update workers --cluster shop --enable-autoscaling --min-nodes 2 --max-nodes 7 --location europe-north1-a --project acme`.',
    ),
  );
  finds(
    "autoscaling that was switched on",
    deployedPool({ nodeCount: 2 }, bounds(1, 5)),
    drift("autoscalingDrifted", {
      source: "State",
      declared: { isOn: false, bounds: [] },
      actual: { isOn: true, bounds: ["autoscaling.minNodeCount = 1", "autoscaling.maxNodeCount = 5"] },
      pool: "GKE",
      address: "acme/europe-north1-a/shop/workers",
    }).says(
      'State has autoscaling on (autoscaling.minNodeCount 1 and autoscaling.maxNodeCount 5), but the program has autoscaling off. It was changed outside Pulumi. First add "nodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. Restore it with a refreshed update of this resource alone. One of the whole stack also sets other pools back to their counts. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::gcp:container/nodePool:NodePool::subject`. Or change the program to match.',
    ),
  );
  finds(
    "a changed maximum",
    deployedPool(PROGRAM, bounds(2, 3)),
    drift("autoscalingDrifted", {
      source: "State",
      declared: { bounds: ["autoscaling.maxNodeCount = 7"] },
      actual: { bounds: ["autoscaling.maxNodeCount = 3"] },
      pool: "GKE",
      address: "acme/europe-north1-a/shop/workers",
    }).says(
      'State has autoscaling.maxNodeCount 3, but the program has autoscaling.maxNodeCount 7. It was changed outside Pulumi. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. Restore it with a refreshed update of this resource alone. One of the whole stack also sets other pools back to their counts. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::gcp:container/nodePool:NodePool::subject`. Or change the program to match.',
    ),
  );
  finds(
    "bounds that became totals",
    deployedPool(PROGRAM, totals(2, 7)),
    drift("autoscalingDrifted", {
      source: "State",
      declared: { bounds: ["autoscaling.minNodeCount = 2", "autoscaling.maxNodeCount = 7"] },
      actual: { bounds: ["autoscaling.totalMinNodeCount = 2", "autoscaling.totalMaxNodeCount = 7"] },
      pool: "GKE",
      address: "acme/europe-north1-a/shop/workers",
    }).says(
      'State has autoscaling.totalMinNodeCount 2 and autoscaling.totalMaxNodeCount 7, but the program has autoscaling.minNodeCount 2 and autoscaling.maxNodeCount 7. It was changed outside Pulumi. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. Restore it with a refreshed update of this resource alone. One of the whole stack also sets other pools back to their counts. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::gcp:container/nodePool:NodePool::subject`. Or change the program to match.',
    ),
  );
  finds(
    "only the bound that differs, when a minimum of 0 became a total",
    deployedPool(bounds(0, 7), totals(0, 7)),
    drift("autoscalingDrifted", {
      source: "State",
      declared: { bounds: ["autoscaling.maxNodeCount = 7"] },
      actual: { bounds: ["autoscaling.totalMaxNodeCount = 7"] },
      pool: "GKE",
      address: "acme/europe-north1-a/shop/workers",
    }).says(
      "State has autoscaling.totalMaxNodeCount 7, but the program has autoscaling.maxNodeCount 7. It was changed outside Pulumi. Restore it with a refreshed update of this resource alone. One of the whole stack also sets other pools back to their counts. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::gcp:container/nodePool:NodePool::subject`. Or change the program to match.",
    ),
  );
  passes(
    "unused bounds that state holds as 0",
    deployedPool(PROGRAM, {
      autoscaling: { ...PROGRAM.autoscaling, totalMinNodeCount: 0, totalMaxNodeCount: 0 },
    }),
  );
  passes("a minimum left out, which state holds as 0", deployedPool(bounds(undefined, 7), bounds(0, 7)));
  passes(
    "ignored autoscaling",
    deployedPool(PROGRAM, { autoscaling: null }, { ignoreChanges: ["autoscaling"] }),
  );
  passes(
    "an ignored bound",
    deployedPool(PROGRAM, bounds(2, 3), { ignoreChanges: ["autoscaling.maxNodeCount"] }),
  );
  passes("autoscaling that is unknown in the plan", deployedPool(PROGRAM, { autoscaling: UNKNOWN }));
  passes("autoscaling that is unknown in the program", deployedPool({ autoscaling: UNKNOWN }, bounds(1, 5)));
  passes("a plan with no outputs", gkePool(PROGRAM, { outputs: {} }));

  describe("on the initial count", () => {
    finds(
      "one that a resize rewrote",
      deployedPool(PROGRAM, { initialNodeCount: 4 }),
      drift("initialCountDrifted", { source: "State", declared: "initialNodeCount = 2", actual: 4 }).says(
        'State has initialNodeCount 4, but the program has initialNodeCount 2. An update from refreshed state replaces the pool over this. Add "initialNodeCount" to ignoreChanges.',
      ),
    );
    passes(
      "one that is ignored",
      deployedPool(PROGRAM, { initialNodeCount: 4 }, { ignoreChanges: ["initialNodeCount"] }),
    );
    finds(
      "a 0, which is a value like any other",
      deployedPool({ initialNodeCount: 0, nodeCount: 4 }, { initialNodeCount: 4 }),
      drift("initialCountDrifted", { source: "State", declared: "initialNodeCount = 0", actual: 4 }),
    );
    passes("one that the program does not set", deployedPool({ nodeCount: 4 }, { initialNodeCount: 4 }));
    passes("one that state lacks", deployedPool(PROGRAM, { initialNodeCount: undefined }));
  });

  describe("on inline pools", () => {
    const web = { name: "web", ...PROGRAM };
    passes(
      "another order in state",
      gkeCluster({ nodePools: [web] }, { outputs: { nodePools: [{ name: "other" }, web] } }),
    );
    finds(
      "drift by name",
      gkeCluster(
        { nodePools: [web] },
        { outputs: { nodePools: [{ name: "other" }, { name: "web", initialNodeCount: 3 }] } },
      ),
      drift("autoscalingDrifted", {
        source: "State",
        declared: {
          isOn: true,
          bounds: ["nodePools[0].autoscaling.minNodeCount = 2", "nodePools[0].autoscaling.maxNodeCount = 7"],
        },
        actual: { isOn: false, bounds: [] },
        pool: "GKE",
        address: "acme/europe-north1-a/shop/web",
      }).says(
        'State has autoscaling of pool web off, but the program has autoscaling of pool web on (nodePools[0].autoscaling.minNodeCount 2 and nodePools[0].autoscaling.maxNodeCount 7). First add "nodePools[0].initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the cluster. Restore it with a refreshed update of this resource alone. One of the whole stack also sets other pools back to their counts. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::gcp:container/cluster:Cluster::subject`. Or change the program to match. If Pulumi plans no update, turn autoscaling on in GKE itself. Run `gcloud container node-pools update web --cluster shop --enable-autoscaling --min-nodes 2 --max-nodes 7 --location europe-north1-a --project acme`. It was changed outside Pulumi.',
      ),
      drift("initialCountDrifted", {
        source: "State",
        declared: "nodePools[0].initialNodeCount = 2",
        actual: 3,
      }).says(
        'State has initialNodeCount 3, but the program has nodePools[0].initialNodeCount 2. An update from refreshed state replaces the cluster over this. Add "nodePools[0].initialNodeCount" to ignoreChanges.',
      ),
    );
    passes(
      "pools without names",
      gkeCluster({ nodePools: [PROGRAM] }, { outputs: { nodePools: [{ nodeCount: 1 }] } }),
    );
  });

  describe("on other clouds", () => {
    const aks = { autoScalingEnabled: true, minCount: 1, maxCount: 4 };
    finds(
      "AKS autoscaling that was switched off",
      aksPool(aks, { outputs: { autoScalingEnabled: false } }),
      drift("autoscalingDrifted", {
        source: "State",
        declared: { isOn: true, bounds: ["minCount = 1", "maxCount = 4"] },
        actual: { isOn: false, bounds: [] },
        pool: "AKS",
        address: "///",
      }).says(
        "State has autoscaling off, but the program has autoscaling on (minCount 1 and maxCount 4). It was changed outside Pulumi. Restore it with a refreshed update of this resource alone. One of the whole stack also sets other pools back to their counts. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::azure:containerservice/kubernetesClusterNodePool:KubernetesClusterNodePool::subject`. Or change the program to match.",
      ),
    );
    finds(
      "changed EKS bounds",
      nodeGroup(scaling(1, 2, 5), { outputs: scaling(2, 2, 9) }),
      drift("autoscalingDrifted", {
        source: "State",
        declared: { bounds: ["scalingConfig.minSize = 1", "scalingConfig.maxSize = 5"] },
        actual: { bounds: ["scalingConfig.minSize = 2", "scalingConfig.maxSize = 9"] },
        pool: "EKS",
        address: "///",
      }),
    );
    passes(
      "a desired size that the autoscaler moved",
      nodeGroup(scaling(1, 2, 5), { outputs: scaling(1, 4, 5) }),
    );
  });
});
