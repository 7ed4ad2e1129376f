import assert from "node:assert/strict";
import { filesOf } from "../../tools/examples";
import { autoscaler, compatible, minimum, plausible, preserved, range, sorted } from "../support/printed";
import { bounds, capacity, GKE_POOL, scaling } from "../support/resources";
import { assertRun, FINDINGS } from "./known-faults";
import { declare, program, projectWith } from "./programs";

const gke = (name, inputs, options = {}) =>
  declare("gcp:container/nodePool:NodePool", name, { ...GKE_POOL, ...inputs }, options);
const group = (name, ...sizes) => declare("aws:eks/nodeGroup:NodeGroup", name, scaling(...sizes));

describe("node pools in a preview", () => {
  it("fires each rule, and is silent on its nearest good twin", async () => {
    const project = await projectWith(
      program(`
        ${gke("pinned", { nodeCount: 2, ...bounds(2, 9) })}
        ${gke("pinned-twin", { nodeCount: 2, ...bounds(2, 9) }, { ignoreChanges: ["nodeCount"] })}
        ${gke("short", { initialNodeCount: 1, ...bounds(2, 9) })}
        ${gke("short-twin", { initialNodeCount: 2, ...bounds(2, 9) })}
        ${gke("counts-twin", { initialNodeCount: 0, nodeCount: 1 })}
        ${group("huge", 0, 1, 451)}
        ${group("huge-twin", 0, 1, 450)}
        ${declare("aws:autoscaling/group:Group", "dropped", capacity(1, 0, 2))}
        ${declare("aws:autoscaling/group:Group", "dropped-twin", capacity(0, 0, 2))}
        ${declare("aws:autoscaling/schedule:Schedule", "night", { desiredCapacity: 0 })}
        ${declare("aws:autoscaling/schedule:Schedule", "night-twin", capacity(-1, 0, -1))}
        ${declare("aws:cloudformation/stack:Stack", "template", { templateBody: "Resources:\r\n  G:\r\n    Type: AWS::AutoScaling::AutoScalingGroup\r\n    Properties: { MinSize: 2, MaxSize: 1 }\r\n" })}
        const auto = new gcp.container.Cluster("auto", { name: "auto", location: "us-east1", enableAutopilot: true });
        new gcp.container.NodePool("on-auto", { cluster: auto.name, location: "us-east1", nodeCount: 1 });
      `),
    );
    assert.deepEqual(sorted((await project.preview()).findings), [
      preserved(
        "desiredCapacity is 0, but minSize is 1. On create the provider does not send the 0, so the group starts with 1; on update Auto Scaling refuses it. Leave desiredCapacity out: a new pool then starts at its minimum, and one that exists keeps its nodes. Or set minSize to 0 too, which empties a group that already exists.",
        "dropped",
      ),
      plausible(
        'scalingConfig.maxSize is 451, above the default quota of 450 nodes in an EKS node group. If your own limit is higher, exempt the resource. Otherwise the size has to come down. When any size changes, the provider also sends the desired size, which shrinks a group that has grown. So if the group exists, add "scalingConfig.desiredSize" to its ignoreChanges, and apply the change with pulumi up --refresh --target ITS_URN. Set scalingConfig.maxSize to at most 450. A pool that runs more than its new maximum shrinks.',
        "huge",
      ),
      preserved(
        "maxSize is left out, and the provider sends its default of 0 for that on create or replace, so the schedule would set 0 on the group. Write -1 to leave a size alone. Or write 0 if you mean it: a size or a maximum of 0 empties the group each time.",
        "night",
      ),
      compatible(
        'The cluster "auto" is an Autopilot cluster, which takes no node pools. If the cluster exists without Autopilot, leave Autopilot off: turning it on replaces the cluster. Otherwise remove the pool.',
        "on-auto",
      ),
      autoscaler(
        'nodeCount is 2 while autoscaling is on. After a refresh, each update resizes the pool back to that count. Add "nodeCount" to ignoreChanges.',
        "pinned",
      ),
      minimum(
        'initialNodeCount is 1, but autoscaling.minNodeCount is 2. GKE does not grow a pool to its minimum. If the pool is new, set initialNodeCount to at least 2. On a pool that exists, a new initialNodeCount replaces it, so that takes a resize by hand. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If the pool exists and is short of nodes, set each of its zones to the minimum: gcloud container clusters resize shop --node-pool workers --num-nodes 2 --location europe-north1-a --project acme',
        "short",
      ),
      range(
        "templateBody.Resources.G.Properties.MinSize is 2, but templateBody.Resources.G.Properties.MaxSize is 1. Auto Scaling refuses a minimum above the maximum. Raise the maximum. Or lower the minimum.",
        "template",
      ),
    ]);
  });

  it("holds pools to the limits of their stack, and passes those at the limits", async () => {
    const project = await projectWith(
      program([group("large", 2, 2, 51), group("small", 1, 2, 50), group("twin", 2, 2, 50)].join("\n")),
    );
    const limits = [{ maxNodes: 50 }, { stack: "d*", minNodes: 2 }, { stack: "prod", maxNodes: 1 }];
    const run = await project.preview({
      policyConfig: { "node-pool-within-limits": { enforcementLevel: "advisory", limits } },
    });
    assert.deepEqual(
      sorted(run.findings).map(({ policy, resource, message }) => [policy, resource, message.split(",")[0]]),
      [
        ["node-pool-within-limits", "large", "scalingConfig.maxSize is 51"],
        ["node-pool-within-limits", "small", "scalingConfig.minSize is 1"],
      ],
    );
  });

  it("compares the known sizes beside unknown ones, and bears any type", async () => {
    const project = await projectWith(
      program(`
        const later = new aws.iam.Role("nodes", { assumeRolePolicy: "{}" }).arn;
        const group = (name, scalingConfig) => new pulumi.CustomResource("aws:eks/nodeGroup:NodeGroup", name, { clusterName: later, scalingConfig });
        group("partly", { minSize: later, desiredSize: pulumi.secret(9), maxSize: 3 });
        group("wholly", later);
        group("list", [null, "x"]);
        group("odd", { minSize: true, desiredSize: {}, maxSize: "many" });
      `),
    );
    const message =
      'scalingConfig.desiredSize is 9, but scalingConfig.maxSize is 3. EKS refuses a size above the maximum. When any size changes, the provider also sends the desired size, which shrinks a group that has grown. So if the group exists, add "scalingConfig.desiredSize" to its ignoreChanges, and apply the change with pulumi up --refresh --target ITS_URN. Raise the maximum. Or set scalingConfig.desiredSize to a number within the bounds.';
    assertRun(await project.preview(), range(message, "partly"));
  });

  it("sees drift only in refreshed state, and not where Pulumi plans the repair", async () => {
    const project = await projectWith(filesOf("gke-autoscaling-off"));
    await project.deployUnguarded();
    const changes = { workers: { autoscaling: null } };
    project.setCloud({ changes });
    assertRun(await project.preview());
    assertRun(await project.analyze());

    project.setCloud({ changes, plansRepairs: true });
    const repairing = await project.preview({ flags: ["--refresh"] });
    assertRun(repairing);
    assert.deepEqual(repairing.changes, ["update workers"]);

    await project.must(["refresh", "--yes", "--skip-preview"]);
    assertRun(await project.analyze(), FINDINGS["gke-autoscaling-off"]());
  });
});
