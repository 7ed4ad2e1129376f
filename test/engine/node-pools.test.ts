import assert from "node:assert/strict";
import { checkResources } from "../../testing";
import { runCommand } from "../support/command";
import { autoscaler, compatible, minimum, plausible, preserved, range, sorted } from "../support/printed";
import {
  autoScalingGroup,
  bounds,
  capacity,
  cloudFormation,
  GKE_POOL,
  scaling,
  schedule,
} from "../support/resources";
import { ofType } from "../support/table";
import { forEach, group as templateGroup, templateOf } from "../support/templates";
import { declare, program, projectWith } from "./programs";
import { keepNodes } from "./known-faults";

const gke = (name, inputs, options = {}) =>
  declare(
    "gcp:container/nodePool:NodePool",
    name,
    { ...GKE_POOL, name: name === "short" ? "workers" : name, ...inputs },
    options,
  );
const group = (name, ...sizes) => declare("aws:eks/nodeGroup:NodeGroup", name, scaling(...sizes));
const declared = (resources) =>
  resources.map(({ type, name, inputs }) => declare(type, name, inputs)).join("\n");

const FAULTS_AND_TWINS = `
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
  const auto = ${declare("gcp:container/cluster:Cluster", "auto", { name: "auto", location: "us-east1", enableAutopilot: true })}
  new pulumi.CustomResource("gcp:container/nodePool:NodePool", "on-auto", { cluster: "auto", location: "us-east1", nodeCount: 1 }, { dependsOn: auto });`;

const LIMITED = [
  group("limit-large", 2, 2, 51),
  group("limit-small", 1, 2, 50),
  group("limit-twin", 2, 2, 50),
];
const LIMITS = [{ maxNodes: 50 }, { stack: "d*", minNodes: 2 }, { stack: "prod", maxNodes: 1 }];

const ODD_VALUES = `
  const later = new pulumi.CustomResource("aws:iam/role:Role", "nodes", {}).id;
  const group = (name, scalingConfig) => new pulumi.CustomResource("aws:eks/nodeGroup:NodeGroup", "odd-" + name, { clusterName: later, scalingConfig });
  group("partly", { minSize: later, desiredSize: pulumi.secret(9), maxSize: 3 });
  group("wholly", later);
  group("list", [null, "x"]);
  group("types", { minSize: true, desiredSize: {}, maxSize: "many" });`;

const looping = (name, MaxSize) => {
  const groups = forEach("Id", ["B"], { "N${Zone}${Id}": templateGroup({ MinSize: 5, MaxSize }) });
  return cloudFormation({ templateBody: templateOf(forEach("Zone", ["A"], groups)) }, { name });
};
const YAML_LOOP = `Resources:\n  Fn::ForEach::A:\n  - Max\n  - [2]\n  - N\${Max}:\n      Type: ${templateGroup({}).Type}\n      Properties: { MinSize: 5, MaxSize: !Ref Max }`;
const LOOPS = [
  looping("loop-good", 5),
  looping("loop-bad", 2),
  looping("loop-parameter", { Ref: "Max" }),
  cloudFormation({ templateBody: YAML_LOOP }, { name: "loop-yaml" }),
];

const inHelper = async (resources, stackConfig = {}) =>
  sorted(await checkResources(resources, { project: "shop", stack: "dev", stackConfig }));

describe("node pools in one preview", () => {
  let findings;
  const on = (names: RegExp) => findings.filter(({ resource }) => names.test(resource));

  before(async () => {
    const project = await projectWith(
      program([FAULTS_AND_TWINS, ...LIMITED, ODD_VALUES, declared(LOOPS)].join("\n")),
    );
    const limits = LIMITS.map((limit) => ({ ...limit, resource: "limit-*" }));
    const run = await project.preview({ policyConfig: { "node-pool-within-limits": { limits } } });
    findings = sorted(run.findings);
  });

  it("fires each rule, and is silent on its nearest good twin", () =>
    assert.deepEqual(on(/^(?!limit-|odd-|loop-)/), [
      preserved(
        "desiredCapacity is 0, but minSize is 1. On create the provider does not send the 0, so the group starts with 1; on update Auto Scaling refuses it. Leave desiredCapacity out: a new pool then starts at its minimum, and one that exists keeps its nodes. Or set minSize to 0 too, which empties a group that already exists.",
        "dropped",
      ),
      plausible(
        `scalingConfig.maxSize is 451, above the default quota of 450 nodes in an EKS node group. If your own limit is higher, exempt the resource. Otherwise the size has to come down. ${keepNodes("huge")} Set scalingConfig.maxSize to at most 450. A pool that runs more than its new maximum shrinks.`,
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
        'initialNodeCount is 1, but autoscaling.minNodeCount is 2. GKE does not grow a pool to its minimum. If the pool is new, set initialNodeCount to at least 2. On a pool that exists, a new initial count replaces it, so that takes a resize by hand. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If the pool exists and is short of nodes, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool workers --num-nodes 2 --location europe-north1-a --project acme`.',
        "short",
      ),
      range(
        "templateBody.Resources.G.Properties.MinSize is 2, but templateBody.Resources.G.Properties.MaxSize is 1. Auto Scaling refuses a minimum above the maximum. Raise the maximum. Or lower the minimum.",
        "template",
      ),
    ]));

  it("holds pools to the limits of their stack, and passes those at the limits", () =>
    assert.deepEqual(
      on(/^limit-/).map(({ policy, resource, message }) => [policy, resource, message.split(",")[0]]),
      [
        ["node-pool-within-limits", "limit-large", "scalingConfig.maxSize is 51"],
        ["node-pool-within-limits", "limit-small", "scalingConfig.minSize is 1"],
      ],
    ));

  it("compares the known sizes beside unknown ones, and bears any type", () => {
    const message = `scalingConfig.desiredSize is [secret], but scalingConfig.maxSize is 3. EKS refuses a size above the maximum. ${keepNodes("odd-partly")} Raise the maximum. Or set scalingConfig.desiredSize to a number within the bounds. If the size that it runs is out of bounds too, first scale the group in EKS to within them.`;
    assert.deepEqual(on(/^odd-/), [range(message, "odd-partly")]);
  });

  it("judges the groups of an Fn::ForEach or reports them as unchecked, in the test helper's words", async () => {
    assert.deepEqual(
      on(/^loop-/).map(({ resource, policy }) => `${resource} ${policy}`),
      ["loop-bad node-pool-size-range", "loop-parameter unchecked", "loop-yaml node-pool-size-range"],
    );
    assert.deepEqual(on(/^loop-/), await inHelper(LOOPS));
  });
});

describe("a pool that comes before its Autopilot cluster", () => {
  it("gets advice from the pack, and a block from the command", async () => {
    const project = await projectWith(
      program(`
        const pool = ${declare("gcp:container/nodePool:NodePool", "early", { cluster: "auto", nodeCount: 1 })}
        new pulumi.CustomResource("gcp:container/cluster:Cluster", "auto", { name: "auto", enableAutopilot: true }, { dependsOn: pool });`),
    );
    const listed = ({ findings }) => findings.map(({ policy, level, resource }) => [policy, level, resource]);
    assert.deepEqual(listed(await project.preview()), [["node-pool-can-scale", "advisory", "early"]]);
    assert.deepEqual(listed(await runCommand(project, ["preview"])), [
      ["node-pool-edit-safe", "mandatory", "early"],
    ]);
  });
});

describe("the 0 of a schedule, a warm pool or a scaling target", () => {
  it("accounts only for a key of the config that names it, in a preview as in the test helper", async () => {
    const resources = [
      autoScalingGroup({ ...capacity(3, 3, 6), warmPool: { minSize: 0 } }),
      schedule(capacity(0, -1, -1)),
      ofType("aws:appautoscaling/target:Target")({ minCapacity: 0, maxCapacity: 2 }),
    ];
    const stackConfig = { minClusterSize: "0", nightMinNodes: "0", warmMinNodes: "0" };
    const { findings } = await (await projectWith(program(declared(resources)), { stackConfig })).preview();
    assert.deepEqual(
      findings.map(({ policy, message }) => [policy, message.split(" ")[0]]),
      [["node-pool-config-applied", '"shop:minClusterSize"']],
    );
    assert.deepEqual(findings, await inHelper(resources, stackConfig));
  });
});
