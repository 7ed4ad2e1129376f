import { UNKNOWN } from "../../testing";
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
} from "../support/resources";
import { addSecond, sending } from "../support/edits";
import { ending, judges, stepsOf } from "../support/steps";
import { ofType } from "../support/table";

const DESIRED = "scalingConfig.desiredSize";
const group = nodeGroup(scaling(1, 2, 40));
const pool = gkePool({ initialNodeCount: 3, ...bounds(1, 40) });
const stored = { instanceGroupUrls: ["a"], nodeCount: 30 };

describe("node-pool-kept", () => {
  describe("on a replacement whose new pool comes first", () => {
    const madeUp = (desired) =>
      nodeGroup({ ...scaling(1, desired, 40), nodeGroupName: "a-1", __defaults: ["nodeGroupName"] });
    const forced = { what: "pool", nodes: 6, reasons: [], counts: [] };
    const grown = { op: "replace", live: { scalingConfig: { desiredSize: 6 } } };
    judges(
      "one of the same size",
      stepsOf(madeUp(6), { op: "replace" }),
      kept("replaced", forced).says(
        `The update replaces the pool and its 6 nodes, because of another resource or an option, since the provider names no property. The new pool comes first. ${addSecond()}`,
      ),
    );
    judges(
      "one that starts two nodes smaller",
      stepsOf(madeUp(4), grown),
      kept("replaced", { ...forced, ...ending(6, 4) }).says(
        `The update replaces the pool and its 6 nodes, because of another resource or an option, since the provider names no property. The new pool comes first, and starts with 4 nodes. ${addSecond()}`,
      ),
    );
    judges(
      "one that starts smaller within the organisation's own limit",
      { steps: stepsOf(madeUp(1), grown), config: { "node-pool-edit-safe": { maxNodesLost: 5 } } },
      kept("replaced", { ...forced, ...ending(6, 1) }),
    );
    judges(
      "one whose size is not known yet",
      stepsOf(madeUp(6), { op: "replace", edit: { scalingConfig: { desiredSize: UNKNOWN } } }),
      kept("replaced", { what: "pool", reasons: [], counts: [] }),
      unchecked("unknownSizes", { paths: [DESIRED] }),
    );
  });

  describe("on an update that recreates nodes", () => {
    const alone = { isInCluster: false };
    const edit = { nodeConfig: { machineType: "e2-small" } };
    judges(
      "a new machine type",
      stepsOf(pool, { stored, edit }),
      kept("recycled", { paths: ["nodeConfig.machineType"], nodes: 30, ...alone }).says(
        `The preview shows an update, but a change of nodeConfig.machineType recreates the pool's 30 nodes. ${addSecond()}`,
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

    judges(
      "a new Kubernetes version of a Linode cluster",
      stepsOf(ofType("linode:index/lkeCluster:LkeCluster")({ k8sVersion: "1.32", pools: [{ count: 3 }] }), {
        edit: { k8sVersion: "1.33" },
      }),
      kept("recycled", { paths: ["k8sVersion"], isWholeCluster: true, ...alone, isInCluster: true }).says(
        "The preview shows an update, but a change of k8sVersion recreates every node of the cluster. If its workloads can bear that, exempt the resource.",
      ),
    );

    const karpenter = ofType("kubernetes:karpenter.sh/v1:NodePool")({
      spec: { template: { metadata: { labels: { tier: "a" } } } },
    });
    const status = { status: { resources: { nodes: "40" } } };
    judges(
      "a new template for a Karpenter NodePool",
      stepsOf(karpenter, {
        stored: status,
        edit: { spec: { template: { metadata: { labels: { tier: "b" } } } } },
      }),
      kept("recycled", { paths: ["spec.template.metadata"], nodes: 40, ...alone }),
    );
    judges(
      "a new limit or weight for it",
      stepsOf(karpenter, { stored: status, edit: { spec: { weight: 5, limits: { cpu: 9 } } } }),
    );

    const ROLLS = { UpdatePolicy: { AutoScalingRollingUpdate: { MaxBatchSize: 1 } } };
    const templateWith = (LaunchConfigurationName, policy: object = ROLLS) => ({
      templateBody: JSON.stringify({
        Resources: {
          Nodes: {
            Type: "AWS::AutoScaling::AutoScalingGroup",
            Properties: { MinSize: 1, MaxSize: 2, LaunchConfigurationName },
            ...policy,
          },
        },
      }),
    });
    judges(
      "a new launch configuration for a CloudFormation group with an UpdatePolicy",
      stepsOf(cloudFormation(templateWith("a")), { edit: templateWith("b") }),
      kept("recycled", {
        paths: ["templateBody.Resources.Nodes.Properties.LaunchConfigurationName"],
        ...alone,
      }),
    );
    judges(
      "the same without one",
      stepsOf(cloudFormation(templateWith("a", {})), { edit: templateWith("b", {}) }),
    );
    judges(
      "a template for such a group that the preview does not know",
      stepsOf(cloudFormation(templateWith("a")), { edit: { templateBody: UNKNOWN } }),
      kept("recycled", { paths: ["templateBody"], isUnsure: true, ...alone }).says(
        `The preview shows an update, but a change of templateBody may recreate every node of the pool. ${addSecond()}`,
      ),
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
        ...sending("count", 2),
        running: 7,
        left: 2,
        asked: 0,
        remedy: "ignoreAndRefresh",
        current: 7,
        ...ending(7, null),
      }).says(
        'The update sends count 2, which may take the pool from 7 nodes to 2. Add "count" to ignoreChanges. Then apply it with clusterguard, which first refreshes a count that is out of date. Run `clusterguard up --stack dev`.',
      ),
    );
    judges(
      "a GKE maximum below what the pool runs, on which only the autoscaler acts",
      stepsOf(pool, { stored, edit: bounds(1, 20) }),
      kept("mayShrink", {
        by: "maximum",
        size: { path: "autoscaling.maxNodeCount", value: 20, isFromState: false },
        running: 30,
        left: 20,
        asked: 10,
        current: 30,
        ...ending(30, null),
      }).says(
        "The update lowers autoscaling.maxNodeCount to 20, which may take the pool from 30 nodes to 20. Set autoscaling.maxNodeCount to at least 30, which it has now.",
      ),
    );
    judges("one that is two below it", stepsOf(pool, { stored, edit: bounds(1, 28) }));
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
        ...sending(DESIRED, 2),
        remedy: "ignoreAndRefresh",
        onRefresh: true,
      }).says(
        'A plain update is safe. But with --refresh, it sends scalingConfig.desiredSize 2, which takes the pool from 30 nodes to 2. Apply it without --refresh, and with no pulumi refresh before it. Or add "scalingConfig.desiredSize" to ignoreChanges. Then apply it with clusterguard, which first refreshes a count that is out of date. Run `clusterguard up --stack dev`.',
      ),
    );
    judges(
      "a count that a plain update would send",
      { steps: stepsOf(ignoring, { live, edit: scaling(1, 30, 50) }), willRefresh: true },
      kept("shrinksOtherWay", {
        ...shrink,
        ...sending(DESIRED, 2, true),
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
    judges(
      "only as advice at any level",
      {
        steps: stepsOf(group, { live, op: "update", diffReasons: ["scalingConfig"] }),
        config: { "node-pool-kept": "mandatory" },
      },
      kept("shrinksOtherWay", {
        ...shrink,
        ...sending(DESIRED, 2),
        remedy: "ignoreAndRefresh",
        onRefresh: true,
      }),
    );
    const linodePool = { type: "g6", count: 2 };
    judges(
      "a pool that was added to a Linode cluster since the last update",
      stepsOf(ofType("linode:index/lkeCluster:LkeCluster")({ pools: [linodePool] }), {
        live: { pools: [linodePool, { type: "g6", count: 5 }] },
        op: "update",
        diffReasons: ["pools"],
      }),
      kept("droppedOtherWay", { path: "pools[1]", cause: "unlisted", nodes: 5, onRefresh: true }).says(
        "A plain update is safe. But with --refresh, it deletes the pool and its 5 nodes at pools[1], since state has it and the program does not. Apply it without --refresh, and with no pulumi refresh before it. Or to keep it, give the program a pool at pools[1] with the same settings and size.",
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
