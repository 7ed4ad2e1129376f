import assert from "node:assert/strict";
import { UNKNOWN } from "../../../testing";
import { editSafe, kept } from "../../support/findings";
import { gkeCluster, gkePool, nodeGroup, scaling } from "../../support/resources";
import { ending, judges, lossesOfSteps, stepsOf, urnOf } from "../../support/steps";
import { ofType } from "../../support/table";

const cluster = gkeCluster({ initialNodeCount: 1, removeDefaultNodePool: true }, { name: "shop" });
const pool = (name, nodeCount, more = {}) => gkePool({ name, nodeCount, ...more }, { name });
const listed = (name, nodeCount) => ({ name, nodeCount, instanceGroupUrls: ["a"] });
const DESCRIBED = { edit: { description: "b" }, replaceReasons: ["description"] };
const whole = (nodes) => ({ what: "cluster", ...(nodes !== null && { nodes }), ...ending(nodes, 0) });

describe("node-pool-edit-safe, on a cluster", () => {
  const replaced = [
    ...stepsOf(cluster, { ...DESCRIBED, stored: { nodePools: [listed("web", 30), listed("foreign", 4)] } }),
    ...stepsOf(pool("web", 30), { op: "replace" }),
    ...stepsOf(pool("jobs", 60)),
    ...stepsOf(pool("elsewhere", 7, { location: "us-east1-b" })),
  ];
  judges(
    "one that is replaced, with each of its pools once",
    replaced,
    editSafe(
      "replaced",
      { ...whole(94), reasons: ["description"], counts: [], deletesFirst: true },
      "shop",
    ).says(
      "The update replaces the whole cluster and its 94 nodes, because of description. Everything that runs in the cluster goes with it. To move the workloads at your own pace, undo that edit and add a second cluster with the new settings. Then drain this one, remove it, and pass --accept with its name. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept shop`.",
    ),
  );
  it("counts those pools under the cluster", () =>
    assert.deepEqual(lossesOfSteps(replaced), ["shop: 4 -> 0", "shop: 30 -> 0", "shop: 60 -> 0"]));

  judges(
    "one that is deleted with a pool that is retained, and names it by its id",
    [
      ...stepsOf(pool("web", 30, { cluster: "projects/acme/locations/europe-north1-a/clusters/shop" }), {
        op: "delete",
        retainOnDelete: true,
      }),
      ...stepsOf(cluster, { op: "delete" }),
    ],
    editSafe("deleted", whole(30), "shop"),
  );
  judges(
    "only the pool of one that is retained",
    [
      ...stepsOf(pool("web", 30), { op: "delete" }),
      ...stepsOf(cluster, { op: "delete", retainOnDelete: true }),
    ],
    editSafe("deleted", { ...whole(30), what: "pool" }, "web"),
  );
  judges(
    "one whose nodes do not show",
    stepsOf(gkeCluster({ enableAutopilot: true }), { op: "delete" }),
    editSafe("deleted", whole(null)),
  );
  judges(
    "one that is empty",
    stepsOf(gkeCluster({ nodePools: [{ name: "web", nodeCount: 0 }] }), {
      stored: { nodePools: [listed("web", 0)] },
      op: "delete",
    }),
    editSafe("deleted", whole(0)),
  );
  judges(
    "only as advice, one that a refreshed update would replace, and the pool with it",
    [
      ...stepsOf(cluster, { live: { initialNodeCount: 2 }, replaceReasons: ["initialNodeCount"] }),
      ...stepsOf(pool("web", 30), { edit: { cluster: UNKNOWN }, replaceReasons: ["cluster"] }),
    ],
    kept(
      "replacedOtherWay",
      {
        what: "cluster",
        nodes: 30,
        reasons: [],
        counts: [{ path: "initialNodeCount", from: 2, to: 1 }],
        onRefresh: true,
      },
      "shop",
    ),
  );

  const AKS_ID =
    "/subscriptions/s/resourceGroups/GROUP/providers/Microsoft.ContainerService/managedClusters/shop";
  const OF_EACH_CLOUD = {
    "azure:containerservice/kubernetesCluster:KubernetesCluster": [
      { name: "shop", defaultNodePool: { name: "system", nodeCount: 2 } },
      AKS_ID,
      "azure:containerservice/kubernetesClusterNodePool:KubernetesClusterNodePool",
      { kubernetesClusterId: AKS_ID.toLowerCase(), nodeCount: 5 },
      { kubernetesClusterId: AKS_ID.replace("GROUP", "other") },
    ],
    "azure-native:containerservice:ManagedCluster": [
      {
        resourceName: "shop",
        resourceGroupName: "a",
        agentPoolProfiles: [
          { name: "system", count: 2 },
          { name: "web", count: 5 },
        ],
      },
      AKS_ID,
      "azure-native:containerservice:AgentPool",
      { agentPoolName: "web", resourceName: "shop", resourceGroupName: "a", count: 5 },
      { resourceGroupName: "b" },
    ],
    "digitalocean:index/kubernetesCluster:KubernetesCluster": [
      { name: "shop", nodePool: { nodeCount: 2 } },
      "c-1",
      "digitalocean:index/kubernetesNodePool:KubernetesNodePool",
      { clusterId: "c-1", nodeCount: 5 },
      { clusterId: "c-2" },
    ],
    "linode:index/lkeCluster:LkeCluster": [
      {
        label: "shop",
        pools: [
          { id: 8, count: 2 },
          { id: 9, count: 5 },
        ],
      },
      "71",
      "linode:index/lkeNodePool:LkeNodePool",
      { clusterId: 71, nodeCount: 5 },
      { clusterId: 72 },
    ],
    "scaleway:kubernetes/cluster:Cluster": [
      { name: "shop" },
      "fr-par/c-1",
      "scaleway:kubernetes/pool:Pool",
      { clusterId: "fr-par/c-1", size: 7 },
      { clusterId: "nl-ams/c-1" },
    ],
  } as const;
  for (const [type, [inputs, id, poolType, member, foreign]] of Object.entries(OF_EACH_CLOUD)) {
    judges(
      `a ${type} with a separate pool, and not that of another cluster`,
      [
        ...stepsOf(ofType(poolType)(member, { name: "web" }), { op: "delete", id: "9" }),
        ...stepsOf(ofType(poolType)({ ...member, ...foreign }, { name: "other" })),
        ...stepsOf(ofType(type)(inputs), { op: "delete", id }),
      ],
      editSafe("deleted", whole(7)),
    );
  }

  describe("of EKS", () => {
    const eks = (more = {}) => ofType("aws:eks/cluster:Cluster")({ name: "shop", ...more });
    const group = nodeGroup({ clusterName: "shop", ...scaling(1, 30, 40) }, { name: "web" });
    const both = (more?) => [...stepsOf(group, { op: "delete" }), ...stepsOf(eks(more), { op: "delete" })];
    const AUTO_MODE = { computeConfig: { enabled: true } };
    judges("one that is deleted with its group", both(), editSafe("deleted", whole(30)));
    judges(
      "one in Auto Mode, whose own nodes do not show",
      both(AUTO_MODE),
      editSafe("deleted", whole(null)),
    );
    it("counts the group of that one all the same", () =>
      assert.deepEqual(lossesOfSteps(both(AUTO_MODE)), ["subject: 30 -> 0", "subject: null -> 0"]));
    judges(
      "one that keeps its group",
      [...stepsOf(eks(), { edit: { roleArn: "b" }, replaceReasons: ["roleArn"] }), ...stepsOf(group)],
      editSafe("clusterNotEmpty", { pools: ["web"] }).says(
        `The update will fail: it has to delete the cluster, which EKS refuses while it still has "web". To keep it, undo that edit. If you mean it, take those groups out of the program too, without retainOnDelete, and pass --accept with the cluster's name.`,
      ),
    );
    judges("an edit in place", [...stepsOf(eks(), { edit: { tags: { a: "b" } } }), ...stepsOf(group)]);
  });
});

describe("node-pool-edit-safe, on what cannot be deleted", () => {
  const guarded = { what: "cluster", path: "deletionProtection", needed: "false" };
  judges(
    "a GKE cluster with deletionProtection, and the pool that goes before it fails",
    [
      ...stepsOf(pool("web", 3), { op: "delete" }),
      ...stepsOf(cluster, { stored: { deletionProtection: true }, op: "delete" }),
    ],
    editSafe("deleted", { ...whole(3), what: "pool" }, "web"),
    editSafe("deletionProtected", guarded, "shop").says(
      "The update will fail: it has to delete the cluster, which deletionProtection forbids. Any pool that goes in the same update is deleted before that. To keep it, undo that edit. If you mean it, first deploy it with deletionProtection: false and no other change. Then make this edit, and pass --accept with its name.",
    ),
  );
  judges(
    "one that loses it only in the edit that replaces it",
    stepsOf(cluster, {
      ...DESCRIBED,
      stored: { deletionProtection: true },
      edit: { description: "b", deletionProtection: false },
    }),
    editSafe("deletionProtected", guarded, "shop"),
  );
  judges(
    "a pool whose deletionPolicy prevents it",
    stepsOf(gkePool({ nodeCount: 3, deletionPolicy: "PREVENT" }), { op: "delete" }),
    editSafe("deletionProtected", { what: "pool", path: "deletionPolicy", needed: '"DELETE"' }),
  );

  const group = nodeGroup(scaling(1, 2, 9), { name: 'a "b"' });
  const urn = JSON.stringify(urnOf(group.type, group.name));
  judges(
    "a pool with protect that is deleted",
    {
      steps: stepsOf(group, { op: "delete" }),
      errors: [`error: resource ${urn} cannot be deleted\nbecause it is protected. To unprotect`],
    },
    editSafe("protected", { what: "pool", isDeleted: true }, group.name).says(
      "The update will fail: it deletes the pool, which Pulumi refuses because of protect. To keep it, undo that edit. If you mean it, accept it. clusterguard then lifts protect for this one update. Run `clusterguard up --stack dev --accept 'a \"b\"'`.",
    ),
  );
  judges(
    "one that would be replaced along with another resource, and has no step",
    {
      steps: [],
      errors: [
        `error: unable to replace resource ${urn} as part of replacing "urn:role" as it is currently marked for protection.`,
      ],
    },
    editSafe("protected", { what: "pool", isDeleted: false }, group.name),
  );
});
