import { UNKNOWN } from "../../../testing";
import { ACCEPT } from "../../support/edits";
import { editSafe, unchecked } from "../../support/findings";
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
} from "../../support/resources";
import { ending, judges, stepsOf, urnOf } from "../../support/steps";
import { ofType } from "../../support/table";

const DESIRED = "scalingConfig.desiredSize";
const group = nodeGroup(scaling(1, 2, 40));
const pool = gkePool({ initialNodeCount: 3, ...bounds(1, 40) });
const stored = { instanceGroupUrls: ["a"], nodeCount: 30 };
const karpenter = ofType("kubernetes:karpenter.sh/v1:NodePool");

describe("node-pool-edit-safe, on a pool that is replaced", () => {
  const loss = { what: "pool", nodes: 30, counts: [], deletesFirst: true, ...ending(30, 0) };
  const edit = { nodeConfig: { spot: true, machineType: "e2-small" } };
  judges(
    "the innermost property that forces it",
    stepsOf(pool, { stored, edit, replaceReasons: ["nodeConfig"] }),
    editSafe("replaced", { ...loss, reasons: ["nodeConfig.spot"] }).says(
      "The update replaces the pool and its 30 nodes, because of nodeConfig.spot. Pulumi deletes the old pool first, so its workloads have nowhere to run until the new one is ready. To move the workloads at your own pace, undo that edit and add a second pool with the new settings. Then drain this one, remove it, and pass --accept with its name. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.",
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
    editSafe("replaced", { ...loss, reasons: ["nodeConfig.novelty"] }),
  );
  judges(
    "a map, and none of its keys",
    stepsOf(pool, {
      stored,
      edit: { nodeConfig: { metadata: { hunter2: "1" } } },
      replaceReasons: ["nodeConfig"],
    }),
    editSafe("replaced", { ...loss, reasons: ["nodeConfig.metadata"] }),
  );
  judges(
    "a new count beside another reason",
    stepsOf(pool, {
      stored,
      edit: { ...edit, initialNodeCount: 5 },
      replaceReasons: ["initialNodeCount", "nodeConfig"],
    }),
    editSafe("replaced", {
      ...loss,
      reasons: ["nodeConfig.spot"],
      counts: [{ path: "initialNodeCount", from: 3, to: 5 }],
    }),
  );

  const madeUp = nodeGroup({ ...scaling(1, 2, 40), nodeGroupName: "a-1", __defaults: ["nodeGroupName"] });
  const forced = { what: "pool", reasons: [], counts: [] };
  const [refresh, replace] = stepsOf(madeUp, { op: "replace" });
  judges(
    "one that the engine deletes first, however small",
    [refresh, { ...replace, op: "delete-replaced" }, replace, { ...replace, op: "create-replacement" }],
    editSafe("replaced", { ...forced, nodes: 2, deletesFirst: true, ...ending(2, 0) }),
  );
  judges(
    "one that comes first, and starts three nodes smaller",
    stepsOf(madeUp, { op: "replace", live: { scalingConfig: { desiredSize: 5 } } }),
    editSafe("replaced", {
      ...forced,
      nodes: 5,
      deletesFirst: false,
      start: { path: DESIRED, needed: 5 },
      ...ending(5, 2),
    }).says(
      "The update replaces the pool and its 5 nodes, because of another resource or an option, since the provider names no property. The new pool starts with 2 nodes. To move the workloads at your own pace, undo that edit and add a second pool with the new settings. Then drain this one, remove it, and pass --accept with its name. To keep its size, set scalingConfig.desiredSize to 5. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.",
    ),
  );
  judges(
    "a GKE pool that comes first, in the nodes of all its zones",
    stepsOf(gkePool({ initialNodeCount: 1, ...bounds(1, 9), location: "us-east1" }), {
      stored: { instanceGroupUrls: ["a", "b", "c"], nodeCount: 4 },
      edit: { name: "next" },
      replaceReasons: ["name"],
    }),
    editSafe("replaced", {
      ...forced,
      reasons: ["name"],
      nodes: 12,
      deletesFirst: false,
      start: { path: "initialNodeCount", needed: 4 },
      ...ending(12, 3),
    }),
  );
  judges(
    "a Karpenter NodePool under a new name, which starts empty",
    stepsOf(karpenter({ metadata: { name: "a" } }), {
      stored: { status: { resources: { nodes: "40" } } },
      edit: { metadata: { name: "b" } },
      replaceReasons: ["metadata"],
    }),
    editSafe("replaced", {
      ...forced,
      reasons: ["metadata"],
      nodes: 40,
      deletesFirst: false,
      ...ending(40, 0),
    }),
  );
  const empty = nodeGroup({ ...scaling(0, 0, 9), nodeGroupName: "web" });
  judges("one of an empty pool", stepsOf(empty, { op: "replace" }));
  judges(
    "a new initial count for an empty pool",
    stepsOf(gkePool({ initialNodeCount: 3 }), {
      stored,
      live: { nodeCount: 0 },
      edit: { initialNodeCount: 5 },
      replaceReasons: ["initialNodeCount"],
    }),
  );
  judges(
    "one of a pool that only state says is empty",
    { steps: stepsOf(empty, { op: "replace" }).slice(1), isRefreshed: false },
    editSafe("replaced", { ...forced, deletesFirst: true, ...ending(null, 0) }),
    unchecked("notRefreshed", {}, "shop-dev"),
  );
  judges("one of a schedule", stepsOf(schedule(capacity(1, 2, 3)), { op: "replace" }));
  judges(
    "one of a template without groups",
    stepsOf(cloudFormation({ templateBody: "{}" }), { op: "replace" }),
  );
});

describe("node-pool-edit-safe, on a pool that is deleted", () => {
  const urn = urnOf(group.type, "subject");
  const addAlias = `If it is the same one, give the new resource the option aliases: ["${urn}"].`;
  const stake = { what: "pool", nodes: 2, ...ending(2, 0) };
  const unknown = { what: "pool", ...ending(null, 0) };
  const moved = (inputs: object, changes = {}) => [
    ...stepsOf(nodeGroup({ ...scaling(1, 2, 40), ...inputs, ...changes }, { name: "next" }), {
      op: "create",
    }),
    ...stepsOf(nodeGroup({ ...scaling(1, 2, 40), ...inputs }), { op: "delete" }),
  ];
  judges(
    "a pool, however small",
    stepsOf(group, { op: "delete" }),
    editSafe("deleted", stake).says(
      "The update deletes the pool and its 2 nodes. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.",
    ),
  );
  judges("an empty one", stepsOf(nodeGroup(scaling(0, 0, 9)), { op: "delete" }));
  judges(
    "a GKE pool over several zones, whose count of 0 is rounded down",
    stepsOf(pool, { stored: { instanceGroupUrls: ["a", "b"], nodeCount: 0 }, op: "delete" }),
    editSafe("deleted", unknown).says(
      "The update deletes the pool and all its nodes. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.",
    ),
  );
  judges(
    "a group that is sized in vCPUs",
    stepsOf(autoScalingGroup({ ...capacity(8, 64, 99), desiredCapacityType: "vcpu" }), { op: "delete" }),
    editSafe("deleted", unknown),
  );
  judges(
    "a Karpenter NodePool, with the nodes in its status",
    stepsOf(karpenter({ spec: {} }), { stored: { status: { resources: { nodes: "2" } } }, op: "delete" }),
    editSafe("deleted", stake),
  );
  judges(
    "an empty one of those",
    stepsOf(karpenter({ spec: {} }), { stored: { status: { resources: { nodes: "0" } } }, op: "delete" }),
  );
  judges("a pool that is retained", stepsOf(group, { op: "delete", retainOnDelete: true }));
  judges(
    "a GKE pool that is abandoned",
    stepsOf(gkePool({ nodeCount: 5, deletionPolicy: "ABANDON" }), { op: "delete" }),
  );
  judges(
    "a rename of a pool with a fixed name",
    moved({ nodeGroupName: "web" }, { diskSize: 50 }),
    editSafe("renamed", { ...stake, alias: { urn }, to: "next", isNameTaken: true }).says(
      `The update deletes the pool and its 2 nodes, and creates "next", which looks like the same one under a new name or parent. Both have one name in the cloud, so the create will fail. ${addAlias}`,
    ),
  );
  judges(
    "a rename of a pool with a made-up name",
    moved({ nodeGroupName: "subject-1", __defaults: ["nodeGroupName"] }, { nodeGroupName: "next-2" }),
    editSafe("renamed", { ...stake, alias: { urn }, to: "next", isNameTaken: false }),
  );
  judges(
    "a rename that changes the name in the cloud too",
    moved({ nodeGroupName: "web" }, { nodeGroupName: "api" }),
    editSafe("renamed", {
      ...stake,
      alias: { urn, name: { path: "nodeGroupName", value: "web" } },
      to: "next",
      isNameTaken: false,
    }).says(
      'The update deletes the pool and its 2 nodes, and creates "next", which looks like the same one under a new name or parent. If it is the same one, give the new resource the option aliases: ["urn:pulumi:dev::shop::aws:eks/nodeGroup:NodeGroup::subject"]. Keep nodeGroupName as "web" too, since a new name replaces it. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.',
    ),
  );
  judges(
    "a pool that gives way to another kind",
    moved({}, { diskSize: 50 }),
    editSafe("deleted", { ...stake, alias: { urn } }).says(
      'The update deletes the pool and its 2 nodes. If it is the same one, give the new resource the option aliases: ["urn:pulumi:dev::shop::aws:eks/nodeGroup:NodeGroup::subject"]. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.',
    ),
  );
});

describe("node-pool-edit-safe, on a pool that an update deletes", () => {
  const pools = [2, 5].map((count) => ({ type: "g6", count }));
  const linode = ofType("linode:index/lkeCluster:LkeCluster");
  const unlisted = { path: "pools[1]", cause: "unlisted", nodes: 5, ...ending(5, 0) };
  judges(
    "the last pool of a Linode cluster",
    stepsOf(linode({ pools }), { edit: { pools: pools.slice(0, 1) } }),
    editSafe("dropped", unlisted).says(
      "The update deletes the pool and its 5 nodes at pools[1], since state has it and the program does not. To keep it, give the program a pool at pools[1] with the same settings and size. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.",
    ),
  );
  judges(
    "the same when it is empty",
    stepsOf(linode({ pools }), {
      live: { pools: [pools[0], { type: "g6", count: 0 }] },
      edit: { pools: pools.slice(0, 1) },
    }),
  );
  judges(
    "one that was made elsewhere, with no edit at all",
    stepsOf(linode({ pools: pools.slice(0, 1) }), {
      stored: { pools },
      op: "update",
      diffReasons: ["pools"],
    }),
    editSafe("dropped", unlisted),
  );
  for (const [key, value] of Object.entries({ type: "g7", diskEncryption: "enabled" })) {
    judges(
      `a Linode pool with a new ${key}`,
      stepsOf(linode({ pools }), { edit: { pools: [pools[0], { ...pools[1], [key]: value }] } }),
      editSafe("dropped", { ...unlisted, path: `pools[1].${key}`, cause: "remade" }).says(
        `The update deletes the pool and its 5 nodes without waiting for a new one, because of pools[1].${key}. To keep it, undo that edit. ${ACCEPT}`,
      ),
    );
  }

  judges(
    "the default pool of a GKE cluster",
    stepsOf(gkeCluster({ initialNodeCount: 3 }), {
      stored: { nodePools: [{ name: "default-pool", ...stored }] },
      edit: { removeDefaultNodePool: true },
    }),
    editSafe("dropped", { path: "removeDefaultNodePool", cause: "switch", nodes: 30, ...ending(30, 0) }).says(
      "The update deletes a pool and its 30 nodes, because of removeDefaultNodePool. To keep it, undo that edit. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.",
    ),
  );

  const autoMode = ofType("aws:eks/cluster:Cluster")({
    computeConfig: { enabled: true, nodePools: ["system", "general-purpose"] },
  });
  for (const [path, computeConfig] of Object.entries({
    "computeConfig.enabled": { enabled: false, nodePools: undefined },
    "computeConfig.nodePools": { nodePools: ["system"] },
  })) {
    judges(
      `the nodes of Auto Mode, over ${path}`,
      stepsOf(autoMode, { edit: { computeConfig } }),
      editSafe("dropped", { path, cause: "switch", ...ending(null, 0) }),
    );
  }
  judges(
    "Auto Mode's pools in another order",
    stepsOf(autoMode, { edit: { computeConfig: { nodePools: ["general-purpose", "system"] } } }),
  );

  const template = (groups: object) => ({
    templateBody: JSON.stringify({
      Resources: Object.fromEntries(
        Object.entries(groups).map(([key, more]) => [
          key,
          { Type: "AWS::AutoScaling::AutoScalingGroup", Properties: { MinSize: 1, MaxSize: 2 }, ...more },
        ]),
      ),
    }),
  });
  judges(
    "a group that leaves its template",
    stepsOf(cloudFormation(template({ Web: {}, Jobs: {} })), { edit: template({ Web: {} }) }),
    editSafe("dropped", { path: "templateBody.Resources.Jobs", cause: "unlisted", ...ending(null, 0) }),
  );
  judges(
    "one that is retained",
    stepsOf(cloudFormation(template({ Web: {}, Jobs: { DeletionPolicy: "Retain" } })), {
      edit: template({ Web: {} }),
    }),
  );
  judges(
    "a template that is not known yet",
    stepsOf(cloudFormation(template({ Web: {} })), { edit: { templateBody: UNKNOWN } }),
  );
  judges(
    "no group of a template that cannot be read",
    stepsOf(cloudFormation(template({ Web: {} })), {
      edit: { templateBody: "AWS::AutoScaling::AutoScalingGroup: [" },
    }),
  );
});
