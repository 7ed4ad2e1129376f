import { editSafe, kept, unchecked } from "../support/findings";
import {
  aksPool,
  autoScalingGroup,
  capacity,
  bounds,
  cloudFormation,
  gkeCluster,
  gkePool,
  nodeGroup,
  scaling,
} from "../support/resources";
import { sending } from "../support/edits";
import { ending, judges, stepsOf, urnOf } from "../support/steps";
import { ofType } from "../support/table";

const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
const sizes = (scalingConfig: object) => ({ scalingConfig });
const DESIRED = "scalingConfig.desiredSize";

const MANAGED = "eks:index:ManagedNodeGroup";

describe("node-pool-edit-safe", () => {
  describe("on a count that is sent", () => {
    const group = nodeGroup(scaling(1, 2, 40));
    const ignoring = nodeGroup(scaling(1, 2, 40), { ignoreChanges: [DESIRED] });
    const live = sizes({ desiredSize: 30 });
    const advice = { ...sending(DESIRED, 2), running: 30, left: 2, asked: 0, current: 30 };
    const shrink = { ...advice, ...ending(30, 2) };

    judges(
      "a raised maximum",
      stepsOf(group, { live, edit: sizes({ maxSize: 50 }) }),
      editSafe("shrinks", { ...shrink, remedy: "ignoreAndRefresh" }).says(
        'The update sends scalingConfig.desiredSize 2, which takes the pool from 30 nodes to 2. Nothing in the edit asks for fewer nodes. Add "scalingConfig.desiredSize" to ignoreChanges. Then apply it with clusterguard, which first refreshes a count that is out of date. Run `clusterguard up --stack dev`. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.',
      ),
    );
    judges(
      "a count that is raised, and is still below the pool's",
      stepsOf(group, { live, edit: sizes({ desiredSize: 3 }) }),
      editSafe("shrinks", {
        ...shrink,
        ...sending(DESIRED, 3),
        left: 3,
        ...ending(30, 3),
        remedy: "ignoreAndRefresh",
      }),
    );
    const withRefresh = { ...advice, remedy: "ignoreAndRefresh", onRefresh: true };
    judges(
      "only as advice, an edit that sends no size",
      stepsOf(group, { live, edit: { labels: { team: "shop" } } }),
      kept("shrinksOtherWay", withRefresh),
    );
    judges(
      "only as advice, a maximum that is edited and ignored",
      stepsOf(nodeGroup(scaling(1, 2, 40), { ignoreChanges: ["scalingConfig.maxSize"] }), {
        live,
        edit: { ...sizes({ maxSize: 50 }), labels: { team: "shop" } },
      }),
      kept("shrinksOtherWay", withRefresh),
    );
    judges(
      "only as advice, a new maximum for an Auto Scaling group, which is sent without the count",
      stepsOf(autoScalingGroup(capacity(1, 2, 40)), { live: { desiredCapacity: 30 }, edit: { maxSize: 50 } }),
      kept("shrinksOtherWay", { ...withRefresh, ...sending("desiredCapacity", 2), remedy: "ignore" }),
    );
    judges("a count that is raised to the pool's", stepsOf(group, { live, edit: live }));
    judges(
      "a maximum lowered to the count, although the edit asks for that",
      stepsOf(group, { live, edit: sizes({ maxSize: 2 }) }),
      editSafe("shrinks", { ...shrink, asked: 28, remedy: "ignoreAndRefresh", bound: 2 }),
    );
    judges(
      "a count that only seems lowered, since a refresh has rewritten it in state",
      stepsOf(nodeGroup(scaling(1, 30, 40)), { edit: scaling(1, 2, 50) }),
      editSafe("shrinks", { ...shrink, asked: 28, remedy: "ignoreAndRefresh" }).says(
        'The update sends scalingConfig.desiredSize 2, which takes the pool from 30 nodes to 2. If you did not lower that count, the pool has grown, and a refresh or an import has read its size. Add "scalingConfig.desiredSize" to ignoreChanges. Then apply it with clusterguard, which first refreshes a count that is out of date. Run `clusterguard up --stack dev`. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.',
      ),
    );
    judges(
      "a maximum that asks for less than the count takes",
      stepsOf(group, { live, edit: sizes({ maxSize: 20 }) }),
      editSafe("shrinks", { ...shrink, asked: 10, remedy: "ignoreAndRefresh", bound: 20 }).says(
        'The update sends scalingConfig.desiredSize 2, which takes the pool from 30 nodes to 2. The edit asks for only 10 fewer. Add "scalingConfig.desiredSize" to ignoreChanges. Then apply it with clusterguard, which first refreshes a count that is out of date. Run `clusterguard up --stack dev`. Before you apply it, scale the group in the cloud to 20, which its new bounds allow. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.',
      ),
    );
    judges(
      "an ignored count from stale state",
      stepsOf(ignoring, { live, edit: sizes({ desiredSize: 30, maxSize: 50 }) }),
      editSafe("shrinksFromStaleState", {
        ...shrink,
        ...sending(DESIRED, 2, true),
        remedy: "refresh",
      }).says(
        "The size in Pulumi's state is out of date. The update sends scalingConfig.desiredSize 2 from state, which takes the pool from 30 nodes to 2. Apply it with clusterguard, which first refreshes just such pools. Run `clusterguard up --stack dev`. Or refresh this resource alone, before the update. Run `pulumi refresh --stack dev --target urn:pulumi:dev::shop::aws:eks/nodeGroup:NodeGroup::subject`.",
      ),
    );
    judges(
      "a stale count that EKS refuses",
      stepsOf(ignoring, { live, edit: sizes({ minSize: 8, desiredSize: 30 }) }),
      editSafe("staleCountRefused", {
        count: { path: DESIRED, value: 2, isFromState: true },
        bound: "scalingConfig.minSize = 8",
        running: 30,
      }).says(
        "The update will fail: it sends scalingConfig.desiredSize 2 from state, but scalingConfig.minSize is 8. Pulumi's state is out of date: the group runs 30 nodes. Apply it with clusterguard, which first refreshes just such pools. Run `clusterguard up --stack dev`. Or refresh this resource alone, before the update. Run `pulumi refresh --stack dev --target urn:pulumi:dev::shop::aws:eks/nodeGroup:NodeGroup::subject`.",
      ),
    );
    judges(
      "a GKE count, in the nodes of all its zones",
      stepsOf(gkePool({ nodeCount: 4 }), {
        stored: { instanceGroupUrls: ["a", "b"] },
        live: { nodeCount: 6 },
        edit: { nodeCount: 3 },
      }),
      editSafe("shrinks", {
        ...sending("nodeCount", 3),
        running: 12,
        left: 6,
        ...ending(12, 6),
        asked: 2,
        remedy: "match",
        current: 6,
      }).says(
        "The update sends nodeCount 3, which takes the pool from 12 nodes to 6. The edit asks for only 2 fewer. Set nodeCount to 6, which it has now. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.",
      ),
    );
    judges(
      "a GKE count that is lowered by one node in each of two zones",
      stepsOf(gkePool({ nodeCount: 4 }), {
        stored: { instanceGroupUrls: ["a", "b"] },
        edit: { nodeCount: 3 },
      }),
    );
    judges(
      "a GKE count that the provider is told to leave alone",
      stepsOf(gkePool({ nodeCount: 4, ignoreNodeCountChanges: true }), {
        live: { nodeCount: 6 },
        edit: { nodeCount: 3 },
      }),
    );
    judges(
      "an ignored count that a refresh has stored, and that is no longer ignored",
      stepsOf(nodeGroup(scaling(1, 30, 40), { ignoreChanges: [DESIRED] }), { edit: scaling(1, 2, 40) }).map(
        (step) => ({ ...step, newState: step.newState && { ...step.newState, ignoreChanges: [] } }),
      ),
      editSafe("shrinks", { ...shrink, remedy: "ignoreAndRefresh" }),
    );
    judges(
      "a group that @pulumi/eks makes",
      [
        ...stepsOf({ type: MANAGED, name: "subject", inputs: {} }),
        ...stepsOf(group, { live, edit: sizes({ maxSize: 50 }) }).map((step) =>
          JSON.parse(
            JSON.stringify(step)
              .replaceAll("::aws:", () => `::${MANAGED}$aws:`)
              .replaceAll('"inputs"', `"parent":"${urnOf(MANAGED, "subject")}","inputs"`),
          ),
        ),
      ],
      editSafe("shrinks", {
        ...shrink,
        remedy: "ignoreAndRefresh",
        inside: ["ignoreScalingChanges", "ignoreOnChild"],
      }).says(
        'The update sends scalingConfig.desiredSize 2, which takes the pool from 30 nodes to 2. Nothing in the edit asks for fewer nodes. Add "scalingConfig.desiredSize" to ignoreChanges. Then apply it with clusterguard, which first refreshes a count that is out of date. On the component, ignoreChanges never reaches the group. Run `clusterguard up --stack dev`. Set ignoreScalingChanges on the eks component (@pulumi/eks 3.0.0 or later). Or give the group inside the component its own ignoreChanges, with the option transforms. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.',
      ),
    );
    judges("a count for which the provider plans nothing", {
      steps: stepsOf(group, { live }),
      willRefresh: true,
    });
    judges(
      "an Auto Scaling group, whose outputs give its units as empty text",
      stepsOf(autoScalingGroup(capacity(1, 2, 40)), {
        stored: { desiredCapacityType: "" },
        live: { desiredCapacity: 30 },
        edit: { desiredCapacity: 3 },
      }),
      editSafe("shrinks", {
        ...shrink,
        ...sending("desiredCapacity", 3),
        left: 3,
        ...ending(30, 3),
        remedy: "ignore",
      }),
    );
    judges("an exempt pool", {
      steps: stepsOf(group, { live, edit: sizes({ maxSize: 50 }) }),
      config: { "node-pool-edit-safe": { exemptions: [{ resource: "subject", reason: "Meant." }] } },
    });
  });

  describe("on the clouds that send the count with any change", () => {
    const digitalOcean = ofType("digitalocean:index/kubernetesNodePool:KubernetesNodePool");
    const autoscaled = { autoScale: true, minNodes: 1, maxNodes: 9 };
    const advice = { running: 7, left: 2, asked: 0, remedy: "ignoreAndRefresh", current: 7 };
    const shrink = { ...advice, ...ending(7, 2) };
    const fate = { live: { actualNodeCount: 7 }, edit: { tags: ["shop"] } };
    judges(
      "a DigitalOcean pool with a count",
      stepsOf(digitalOcean({ ...autoscaled, nodeCount: 2 }), fate),
      editSafe("shrinks", { ...shrink, ...sending("nodeCount", 2) }),
    );
    judges(
      "one without, for which the count in state is sent",
      stepsOf(digitalOcean(autoscaled), {
        ...fate,
        stored: { nodeCount: 2 },
        live: { nodeCount: 7, actualNodeCount: 7 },
      }),
      editSafe("shrinksFromStaleState", { ...shrink, ...sending("nodeCount", 2, true), remedy: "refresh" }),
    );
    judges(
      "one whose count is 0, which is not sent",
      stepsOf(digitalOcean({ ...autoscaled, nodeCount: 0 }), fate),
    );
    judges(
      "a DigitalOcean cluster's own pool without a count",
      stepsOf(ofType("digitalocean:index/kubernetesCluster:KubernetesCluster")({ nodePool: autoscaled }), {
        stored: { nodePool: { nodeCount: 2 } },
        live: { nodePool: { actualNodeCount: 7 } },
        edit: { nodePool: { maxNodes: 20 } },
      }),
    );

    const pool = (count?: number, max = 9) => ({
      type: "g6",
      ...(count && { count }),
      autoscaler: { min: 1, max },
    });
    const linodeCluster = ofType("linode:index/lkeCluster:LkeCluster");
    const linode = linodeCluster({ pools: [pool(3), pool(2)] });
    judges(
      "the pool of a Linode cluster that is edited",
      stepsOf(linode, { live: { pools: [pool(3), pool(7)] }, edit: { pools: [pool(3), pool(2, 20)] } }),
      editSafe("shrinks", { ...shrink, ...sending("pools[1].count", 2) }),
    );
    judges(
      "the same without a count, for which the one in state is sent",
      stepsOf(linodeCluster({ pools: [pool()] }), {
        stored: { pools: [pool(2)] },
        live: { pools: [pool(7)] },
        edit: { pools: [pool(undefined, 20)] },
      }),
      editSafe("shrinksFromStaleState", {
        ...shrink,
        ...sending("pools[0].count", 2, true),
        remedy: "refresh",
      }),
    );
    judges(
      "only as advice, a Linode pool that has grown, beside the one that is edited",
      stepsOf(linode, { live: { pools: [pool(3), pool(7)] }, edit: { pools: [pool(3, 20), pool(2)] } }),
      kept("shrinksOtherWay", { ...advice, ...sending("pools[1].count", 2), onRefresh: true }),
    );
    const separate = (more = {}) =>
      ofType("linode:index/lkeNodePool:LkeNodePool")({ nodeCount: 2, autoscaler: { min: 1, max: 9 } }, more);
    const raised = { live: { nodeCount: 7 }, edit: { autoscaler: { max: 20 } } };
    judges(
      "only as advice, a raised bound of a separate Linode pool, which is sent without the count",
      stepsOf(separate(), raised),
      kept("shrinksOtherWay", { ...advice, ...sending("nodeCount", 2), remedy: "ignore", onRefresh: true }),
    );
    judges("the same with its count ignored", stepsOf(separate({ ignoreChanges: ["nodeCount"] }), raised));

    const scaleway = ofType("scaleway:kubernetes/pool:Pool")({ autoscaling: true, size: 2, maxSize: 9 });
    judges("Scaleway, which does not", stepsOf(scaleway, { live: { currentSize: 7 }, edit: { size: 3 } }));
  });

  describe("on a replacement", () => {
    const running = { instanceGroupUrls: ["a"], nodeCount: 30 };
    judges(
      "a new initial count",
      stepsOf(gkePool({ initialNodeCount: 3, ...bounds(1, 40) }), {
        stored: running,
        edit: { initialNodeCount: 5 },
        replaceReasons: ["initialNodeCount"],
      }),
      editSafe("replacedOverCount", {
        what: "pool",
        nodes: 30,
        ...ending(30, 0),
        reasons: [],
        counts: [{ path: "initialNodeCount", from: 3, to: 5 }],
        pool: "GKE",
        address: "acme/europe-north1-a/shop/workers",
      }).says(
        'The update replaces the pool and its 30 nodes, only because of initialNodeCount (3 to 5). That count only sets the size of a new pool. It cannot resize one that is running. Add "initialNodeCount" to ignoreChanges. After that, resize it in the cloud. Run `gcloud container clusters resize shop --node-pool workers --num-nodes 5 --location europe-north1-a --project acme`.',
      ),
    );
    judges(
      "a cluster's own count that is removed",
      stepsOf(gkeCluster({ initialNodeCount: 3 }), {
        stored: { nodePools: [{ name: "default-pool", ...running }] },
        edit: { initialNodeCount: undefined },
        replaceReasons: ["initialNodeCount"],
      }),
      editSafe("replacedOverCount", {
        what: "cluster",
        nodes: 30,
        ...ending(30, 0),
        reasons: [],
        counts: [{ path: "initialNodeCount", from: 3 }],
        address: "",
      }),
    );

    const [web, jobs] = ["web", "jobs"].map((name) => ({ name, nodeCount: name.length }));
    const cluster = gkeCluster({ nodePools: [web, jobs] });
    const loss = { what: "cluster", nodes: 7, counts: [], ...ending(7, 0) };
    judges(
      "pools that change places",
      stepsOf(cluster, { edit: { nodePools: [jobs, web] }, replaceReasons: ["nodePools"] }),
      editSafe("clusterReplaced", {
        ...loss,
        reasons: ["nodePools[0].name", "nodePools[1].name"],
        list: "nodePools",
      }).says(
        'The update replaces the whole cluster and its 7 nodes, because of an edit of its pools: nodePools[0].name and nodePools[1].name. Everything that runs in the cluster goes with it. To keep the cluster, undo that edit, and declare the pool that you want as a resource of its own. Add "nodePools" to ignoreChanges too, or a refreshed update replaces the cluster over any pool that the list lacks.',
      ),
    );
    judges(
      "a cluster that is replaced for another reason too",
      stepsOf(cluster, { edit: { name: "next", nodePools: [web] }, replaceReasons: ["name", "nodePools"] }),
      editSafe("replaced", { ...loss, reasons: ["name", "nodePools[1]"], deletesFirst: false }),
    );
  });

  describe("on AKS", () => {
    const autoscaled = { autoScalingEnabled: true, minCount: 1, maxCount: 9, nodeCount: 2 };
    const pool = (more = {}) => aksPool({ vmSize: "small", ...autoscaled, ...more });
    const needsName = (...paths: string[]) => ({ paths, namePath: "temporaryNameForRotation" });
    const cluster = ofType("azure:containerservice/kubernetesCluster:KubernetesCluster");

    judges(
      "a new size of VM",
      stepsOf(pool(), { edit: { vmSize: "large" } }),
      editSafe("noTemporaryName", needsName("vmSize")).says(
        "The update will fail: the provider changes vmSize only by way of a temporary pool, and has no name for it. Set temporaryNameForRotation to a name that no pool has. The provider then makes the pool again, with new nodes.",
      ),
    );
    judges(
      "zones that are removed",
      stepsOf(pool({ zones: ["1"] }), { edit: { zones: undefined } }),
      editSafe("noTemporaryName", needsName("zones")),
    );
    judges(
      "a move to Windows 2022",
      stepsOf(pool({ osSku: "Windows2019" }), { edit: { osSku: "Windows2022" } }),
      editSafe("noTemporaryName", needsName("osSku")),
    );
    judges("a move to Azure Linux", stepsOf(pool({ osSku: "Ubuntu" }), { edit: { osSku: "AzureLinux" } }));
    for (const [title, before, edit] of [
      ["a value that the pool has, written out", {}, { maxPods: 30, fipsEnabled: false }],
      ["a value that the pool keeps, left out", { maxPods: 30 }, { maxPods: undefined }],
      ["the default disk type, left out", { osDiskType: "Managed" }, { osDiskType: undefined }],
    ] as const) {
      judges(
        title,
        stepsOf(cluster({ defaultNodePool: { ...autoscaled, ...before } }), {
          stored: { defaultNodePool: { maxPods: 30 } },
          edit: { defaultNodePool: { ...edit, maxCount: 20 } },
        }),
      );
    }
    judges(
      "as advice, a subnet that is not known yet",
      stepsOf(pool({ vnetSubnetId: "a" }), { edit: { vnetSubnetId: UNKNOWN } }),
      kept("recycled", { paths: ["vnetSubnetId"], nodes: 2, isInCluster: false }),
    );
    judges(
      "a new count for an autoscaled default pool",
      stepsOf(cluster({ defaultNodePool: autoscaled }), { edit: { defaultNodePool: { nodeCount: 3 } } }),
      editSafe("countBesideAutoscaler", { path: "defaultNodePool.nodeCount", from: 2, to: 3 }).says(
        'The update will fail: it changes defaultNodePool.nodeCount from 2 to 3, which the provider refuses while autoscaling is on. Add "defaultNodePool.nodeCount" to ignoreChanges. Then apply it with clusterguard, which first refreshes a count that is out of date. Run `clusterguard up --stack dev`.',
      ),
    );
    judges("a new count for another autoscaled pool", stepsOf(pool(), { edit: { nodeCount: 3 } }));
    judges(
      "an autoscaled pool without a maximum",
      stepsOf(pool(), { edit: { minCount: undefined, maxCount: undefined } }),
      editSafe("noMaximum", { path: "maxCount" }).says(
        "The update will fail: the provider refuses to change an autoscaled pool that has no maxCount. Set maxCount to at least the nodes that the pool runs. A pool that runs more than its new maximum shrinks.",
      ),
    );
  });

  describe("on what a preview does not show", () => {
    const group = (name: string) => nodeGroup(scaling(1, 2, 40), { name });
    judges(
      "once, that it did not refresh",
      { steps: [...stepsOf(group("a")), ...stepsOf(group("b"))], isRefreshed: false },
      unchecked("notRefreshed", {}, "shop-dev").says(
        "The preview did not refresh, so it did not see how many nodes each pool runs now, or whether its autoscaling was changed in the cloud. An update that shrinks a pool can pass. If you have checked it yourself, exempt the resource.",
      ),
    );
    judges("a new pool without a refresh", {
      steps: stepsOf(group("a"), { op: "create" }),
      isRefreshed: false,
    });
    judges(
      "once, a size that is a secret",
      stepsOf(nodeGroup(scaling(1, "[secret]", 40)), { edit: sizes({ maxSize: 50 }) }),
      unchecked("maskedInputs", { paths: [DESIRED] }),
    );
    judges(
      "a secret that is no size",
      stepsOf(nodeGroup({ ...scaling(1, 2, 40), tags: "[secret]" }), { edit: sizes({ maxSize: 50 }) }),
    );
    judges(
      "a size that is not known yet",
      stepsOf(group("subject"), { edit: sizes({ desiredSize: UNKNOWN }) }),
      unchecked("unknownSizes", { paths: [DESIRED] }).says(
        "The preview cannot know scalingConfig.desiredSize yet, so it is not known whether the update ends any nodes. If you have checked it yourself, exempt the resource.",
      ),
    );

    const template = (MaxSize: number) => ({
      templateBody: JSON.stringify({
        Resources: {
          Nodes: { Type: "AWS::AutoScaling::AutoScalingGroup", Properties: { MinSize: 1, MaxSize } },
        },
      }),
    });
    judges(
      "a size in a template",
      stepsOf(cloudFormation(template(4)), { edit: template(9) }),
      unchecked("liveSizeHidden").says(
        "The update changes a size or replaces the pool, but this resource's outputs do not show how many nodes run, so it is not known whether any are ended. If you have checked it yourself, exempt the resource.",
      ),
    );
  });
});
