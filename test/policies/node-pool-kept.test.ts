import { kept, unchecked } from "../support/findings";
import {
  autoScalingGroup,
  bounds,
  capacity,
  cloudFormation,
  gkeCluster,
  gkePool,
  nodeGroup,
  scaling,
  schedule,
} from "../support/resources";
import { judges, stepsOf, urnOf } from "../support/steps";
import { ofType } from "../support/table";

const DESIRED = "scalingConfig.desiredSize";
const ONE_TARGET =
  "for this resource alone, with --target ITS_URN: after a refresh of the whole stack, every pool goes back to any count that the program sets and does not ignore.";
const SECOND_POOL =
  "To move the workloads at your own pace, add a second pool with the new settings, drain this one, and then remove it.";
const group = nodeGroup(scaling(1, 2, 40));
const pool = gkePool({ initialNodeCount: 3, ...bounds(1, 40) });
const stored = { instanceGroupUrls: ["a"], nodeCount: 30 };

describe("node-pool-kept", () => {
  describe("on a replacement", () => {
    const loss = { what: "pool", nodes: 30, counts: [], deletesFirst: true };
    const edit = { nodeConfig: { spot: true, machineType: "e2-small" } };
    judges(
      "the innermost property that forces it",
      stepsOf(pool, { stored, edit, replaceReasons: ["nodeConfig"] }),
      kept("replaced", { ...loss, reasons: ["nodeConfig.spot"] }).says(
        `The update replaces the pool and its 30 nodes, because of nodeConfig.spot. Pulumi deletes the old pool first, so its workloads have nowhere to run until the new one is ready. ${SECOND_POOL}`,
      ),
    );
    judges(
      "the provider's own path, for a reason that no table has",
      stepsOf(pool, {
        stored,
        edit: { nodeConfig: { novelty: 1, labels: { a: "b" } } },
        replaceReasons: ["nodeConfig"],
        detailedDiff: {
          "nodeConfig.novelty": { kind: "add-replace" },
          "nodeConfig.labels.a": { kind: "add" },
        },
      }),
      kept("replaced", { ...loss, reasons: ["nodeConfig.novelty"] }),
    );
    judges(
      "a map, and none of its keys",
      stepsOf(pool, {
        stored,
        edit: { nodeConfig: { metadata: { hunter2: "1" } } },
        replaceReasons: ["nodeConfig"],
      }),
      kept("replaced", { ...loss, reasons: ["nodeConfig.metadata"] }),
    );
    judges(
      "a new count beside another reason",
      stepsOf(pool, {
        stored,
        edit: { ...edit, initialNodeCount: 5 },
        replaceReasons: ["initialNodeCount", "nodeConfig"],
      }),
      kept("replaced", {
        ...loss,
        reasons: ["nodeConfig.spot"],
        counts: [{ path: "initialNodeCount", from: 3, to: 5 }],
      }),
    );

    const madeUp = nodeGroup({ ...scaling(1, 2, 40), nodeGroupName: "a-1", __defaults: ["nodeGroupName"] });
    const forced = { what: "pool", nodes: 2, reasons: [], counts: [] };
    const [refresh, replace] = stepsOf(madeUp, { op: "replace" });
    judges(
      "one with no reason, of a pool whose name the provider made up",
      [refresh, replace],
      kept("replaced", { ...forced, deletesFirst: false }).says(
        `The update replaces the pool and its 2 nodes, because of another resource or an option, since the provider names no property. ${SECOND_POOL}`,
      ),
    );
    judges(
      "the same, where the engine deletes first",
      [refresh, { ...replace, op: "delete-replaced" }, replace, { ...replace, op: "create-replacement" }],
      kept("replaced", { ...forced, deletesFirst: true }),
    );
    judges("one of an empty pool", stepsOf(nodeGroup(scaling(0, 0, 9)), { op: "replace" }));
    judges(
      "one of a pool that only state says is empty",
      { steps: stepsOf(nodeGroup(scaling(0, 0, 9)), { op: "replace" }).slice(1), isRefreshed: false },
      kept("replaced", { ...forced, nodes: 0, deletesFirst: false }),
      unchecked("notRefreshed", {}, "shop-dev"),
    );
    judges("one of a schedule", stepsOf(schedule(capacity(1, 2, 3)), { op: "replace" }));
    judges(
      "one of a template without groups",
      stepsOf(cloudFormation({ templateBody: "{}" }), { op: "replace" }),
    );
  });

  describe("on a delete", () => {
    const urn = urnOf(group.type, "subject");
    const alias = `If it is the same one, give the new resource the option aliases: ["${urn}"].`;
    const stake = { what: "pool", nodes: 2, urn };
    const moved = (inputs: object, changes = {}) => [
      ...stepsOf(nodeGroup({ ...scaling(1, 2, 40), ...inputs, ...changes }, { name: "next" }), {
        op: "create",
      }),
      ...stepsOf(nodeGroup({ ...scaling(1, 2, 40), ...inputs }), { op: "delete" }),
    ];
    judges(
      "a pool",
      stepsOf(group, { op: "delete" }),
      kept("deleted", stake).says(
        `The update deletes the pool and its 2 nodes. If you mean it, first drain the pool, and scale it to 0 where the cloud allows. ${alias}`,
      ),
    );
    judges(
      "a GKE pool over several zones, whose count of 0 is rounded down",
      stepsOf(pool, { stored: { instanceGroupUrls: ["a", "b"], nodeCount: 0 }, op: "delete" }),
      kept("deleted", { what: "pool", urn: urnOf(pool.type, "subject") }),
    );
    judges("a pool that is retained", stepsOf(group, { op: "delete", retainOnDelete: true }));
    judges(
      "a cluster whose nodes do not show",
      stepsOf(gkeCluster({ enableAutopilot: true }), { op: "delete" }),
      kept("deleted", { what: "cluster", urn: urnOf("gcp:container/cluster:Cluster", "subject") }),
    );
    judges(
      "a cluster that is empty",
      stepsOf(gkeCluster({ nodePools: [{ name: "web", nodeCount: 0 }] }), {
        stored: { nodePools: [{ name: "web", nodeCount: 0, instanceGroupUrls: ["a"] }] },
        op: "delete",
      }),
      kept("deleted", { what: "cluster", nodes: 0, urn: urnOf("gcp:container/cluster:Cluster", "subject") }),
    );
    judges(
      "a rename of a pool with a fixed name",
      moved({ nodeGroupName: "web" }, { diskSize: 50 }),
      kept("renamed", { ...stake, to: "next", isNameTaken: true }).says(
        `The update deletes the pool and its 2 nodes, and creates "next", which looks like the same one under a new name or parent. Both have one name in the cloud, so the create will fail. ${alias}`,
      ),
    );
    judges(
      "a rename of a pool with a made-up name",
      moved({ nodeGroupName: "subject-1", __defaults: ["nodeGroupName"] }, { nodeGroupName: "next-2" }),
      kept("renamed", { ...stake, to: "next", isNameTaken: false }),
    );
    judges("a pool that gives way to another kind", moved({}, { diskSize: 50 }), kept("deleted", stake));

    const pools = [2, 5].map((count) => ({ type: "g6", count }));
    const linode = ofType("linode:index/lkeCluster:LkeCluster")({ pools });
    judges(
      "a Linode pool that is dropped when it is empty",
      stepsOf(linode, {
        live: { pools: [pools[0], { type: "g6", count: 0 }] },
        edit: { pools: pools.slice(0, 1) },
      }),
    );
    judges(
      "the last pool of a Linode cluster",
      stepsOf(linode, {
        edit: { pools: pools.slice(0, 1) },
      }),
      kept("dropped", { paths: ["pools[1]"], nodes: 5 }).says(
        "The update deletes the pool and its 5 nodes at pools[1], since it takes pools off the end of the list. If you mean it, first drain the pool, and scale it to 0 where the cloud allows.",
      ),
    );
  });

  describe("on an update that recreates nodes", () => {
    const alone = { isInCluster: false, hasInlinePools: false };
    const edit = { nodeConfig: { machineType: "e2-small" } };
    judges(
      "a new machine type",
      stepsOf(pool, { stored, edit }),
      kept("recycled", { paths: ["nodeConfig.machineType"], nodes: 30, ...alone }).says(
        `The preview shows an update, but a change of nodeConfig.machineType recreates the pool's 30 nodes. ${SECOND_POOL}`,
      ),
    );
    judges(
      "a new machine type for an empty pool",
      stepsOf(gkePool(bounds(0, 40)), { stored, live: { nodeCount: 0 }, edit }),
    );
    judges(
      "a new machine type for a default pool that is gone",
      stepsOf(gkeCluster({ initialNodeCount: 1, removeDefaultNodePool: true }), {
        stored: { nodePools: [{ name: "web", ...stored }] },
        edit,
      }),
    );
    judges(
      "an edit of a cluster that leaves its default pool alone",
      stepsOf(gkeCluster({ initialNodeCount: 3 }), {
        stored: { nodePools: [{ name: "default-pool", ...stored }] },
        edit: { deletionProtection: false },
      }),
    );
    judges("the machine type that the pool has", stepsOf(pool, { stored: { ...stored, ...edit }, edit }));
    judges(
      "a new machine type for a cluster's default pool",
      stepsOf(gkeCluster({ initialNodeCount: 3 }), {
        stored: { nodePools: [{ name: "default-pool", ...stored }] },
        edit,
      }),
      kept("recycled", { paths: ["nodeConfig.machineType"], nodes: 30, ...alone, isInCluster: true }).says(
        "The preview shows an update, but a change of nodeConfig.machineType recreates the pool's 30 nodes. To keep those nodes, undo that edit, and declare the pool that you want as a resource of its own.",
      ),
    );

    const template = (version: string) => ({ launchTemplate: { name: "nodes", version } });
    const groupWith = (more = {}) => autoScalingGroup({ ...capacity(1, 2, 9), ...template("1"), ...more });
    judges(
      "a new launch template, which only new instances get",
      stepsOf(groupWith(), { edit: template("2") }),
    );
    judges(
      "the same with an instance refresh",
      stepsOf(groupWith({ instanceRefresh: { strategy: "Rolling" } }), { edit: template("2") }),
      kept("recycled", { paths: ["launchTemplate.version"], nodes: 2, ...alone }),
    );
  });

  describe("on a shrink that is not certain", () => {
    const agentPool = ofType("azure-native:containerservice/v20240901:AgentPool");
    judges(
      "a count that azure-native sends for an autoscaled pool",
      stepsOf(agentPool({ enableAutoScaling: true, minCount: 1, maxCount: 9, count: 2 }), {
        live: { count: 7 },
        edit: { maxCount: 20 },
      }),
      kept("mayShrink", {
        count: { path: "count", value: 2, isFromState: false },
        running: 7,
        left: 2,
        asked: 0,
        remedy: "ignoreAndRefresh",
        current: 7,
      }).says(
        `The update sends count 2, which may take the pool from 7 nodes to 2. Add "count" to ignoreChanges, and apply with --refresh. Do that ${ONE_TARGET}`,
      ),
    );
    judges(
      "a raised maximum after a refresh has rewritten the count",
      stepsOf(nodeGroup(scaling(1, 30, 40)), { edit: scaling(1, 2, 50) }),
      kept("loweredBesideRaisedMaximum", {
        count: { path: DESIRED, value: 2, isFromState: false },
        running: 30,
        left: 2,
        asked: 28,
        remedy: "ignoreAndRefresh",
        current: 30,
      }).says(
        `The update raises the maximum, and sends scalingConfig.desiredSize 2, which takes the pool from 30 nodes to 2. If you did not lower that count yourself, the pool has grown, and a refresh has put its larger count into state. Add "scalingConfig.desiredSize" to ignoreChanges, and apply with --refresh. Do that ${ONE_TARGET}`,
      ),
    );
  });

  describe("on the other way to apply the update", () => {
    const live = { scalingConfig: { desiredSize: 30 } };
    const shrink = { running: 30, left: 2, asked: 0, current: 30 };
    const ignoring = nodeGroup(scaling(1, 2, 40), { ignoreChanges: [DESIRED] });
    judges(
      "a count that a refreshed update would send",
      stepsOf(group, { live, op: "update", diffReasons: ["scalingConfig"] }),
      kept("shrinksOtherWay", {
        ...shrink,
        count: { path: DESIRED, value: 2, isFromState: false },
        remedy: "ignoreAndRefresh",
        onRefresh: true,
      }).says(
        `A plain update is safe. But with --refresh, it sends scalingConfig.desiredSize 2, which takes the pool from 30 nodes to 2. Apply it without --refresh, and with no pulumi refresh before it. Or add "scalingConfig.desiredSize" to ignoreChanges, and apply with --refresh. Do that ${ONE_TARGET}`,
      ),
    );
    judges(
      "a count that a plain update would send",
      { steps: stepsOf(ignoring, { live, edit: scaling(1, 30, 50) }), willRefresh: true },
      kept("shrinksOtherWay", {
        ...shrink,
        count: { path: DESIRED, value: 2, isFromState: true },
        remedy: "refresh",
        onRefresh: false,
      }).says(
        "This update is safe. But without --refresh, it sends scalingConfig.desiredSize 2 from state, which takes the pool from 30 nodes to 2. Keep --refresh on the update.",
      ),
    );
    judges("the plain way, where EKS refuses the refreshed one and the pack says so", {
      steps: stepsOf(ignoring, { live, edit: scaling(1, 30, 20) }),
      willRefresh: true,
    });
    judges(
      "a count that EKS would refuse",
      { steps: stepsOf(ignoring, { live, edit: scaling(8, 30, 40) }), willRefresh: true },
      kept("failsOtherWay", { path: DESIRED, running: 30, onRefresh: false }).says(
        "This update is safe. But without --refresh, it fails over scalingConfig.desiredSize, since the pool now runs 30 nodes. Keep --refresh on the update.",
      ),
    );
    judges(
      "an initial count that a resize has rewritten",
      stepsOf(pool, { stored, live: { initialNodeCount: 30 }, replaceReasons: ["initialNodeCount"] }),
      kept("replacedOtherWay", {
        what: "pool",
        nodes: 30,
        reasons: [],
        counts: [{ path: "initialNodeCount", from: 30, to: 3 }],
        onRefresh: true,
      }).says(
        'A plain update is safe. But with --refresh, it replaces the pool and its 30 nodes, because of initialNodeCount (30 to 3). Apply it without --refresh, and with no pulumi refresh before it. Or add "initialNodeCount" to ignoreChanges.',
      ),
    );
    const web = { name: "web", nodeCount: 2 };
    judges(
      "a pool that was added beside a cluster's own, and not the edit of a bound",
      stepsOf(gkeCluster({ nodePools: [web] }), {
        live: { nodePools: [web, { name: "jobs", nodeCount: 3 }] },
        edit: { nodePools: [{ ...web, ...bounds(1, 9) }] },
        replaceReasons: ["nodePools"],
      }),
      kept("replacedOtherWay", {
        what: "cluster",
        nodes: 5,
        reasons: ["nodePools[1]"],
        counts: [],
        onRefresh: true,
      }),
    );
  });
});
