import assert from "node:assert/strict";
import { runInNewContext } from "node:vm";
import * as policies from "../../policies";
import { checkEdit, checkProgram, checkResources } from "../../testing";
import { filesIn } from "../support/docs";
import { nodeGroup, scaling } from "../support/resources";
import { ofType } from "../support/table";

const brief = (findings) => findings.map(({ policy, resource }) => `${policy} ${resource}`);
const group = (maxSize, more = {}) => ({ ...nodeGroup(scaling(1, 2, maxSize)), ...more });

describe("checkEdit", () => {
  const raised = {
    before: [group(40)],
    after: [group(50)],
    live: { subject: { scalingConfig: { desiredSize: 30 } } },
  };

  it("gives findings as checkResources does, and the loss among the details", async () => {
    const [finding] = await checkEdit(raised);
    assert.deepEqual(Object.keys(finding), ["policy", "level", "resource", "message"]);
    assert.deepEqual(
      (await checkEdit(raised, { details: true })).map(({ loss }) => loss),
      [{ running: 30, left: 2 }],
    );
    assert.deepEqual(await checkEdit({ ...raised, live: {} }), []);
  });

  it("replaces a resource only if a property of `replaces` changes", async () => {
    const after = (replaces) => [group(50, { replaces, deleteBeforeReplace: true })];
    const ids = async (replaces) =>
      (await checkEdit({ before: [group(40)], after: after(replaces) }, { details: true })).map(
        ({ messageId }) => messageId,
      );
    assert.deepEqual([await ids(["scalingConfig"]), await ids(["diskSize"])], [["replaced"], []]);
  });
});

describe("a key that a helper does not know", () => {
  const REFUSED = {
    '"subject" has the unknown key "change". To test an edit, use checkEdit.': () =>
      checkResources([group(3, { change: {} })]),
    'The object of options has the unknown key "previous".': () =>
      checkResources([], { previous: [] } as never),
    'The object of options has the unknown key "mock". It takes config': () =>
      checkProgram(() => 0, { mock: {} } as never),
    'The edit has the unknown key "cloud".': () => checkEdit({ before: [], after: [], cloud: {} } as never),
    '"subject" in before has the unknown key "replaces".': () =>
      checkEdit({ before: [group(3, { replaces: [] })], after: [] }),
    'live has "other", which is not in before.': () =>
      checkEdit({ before: [], after: [], live: { other: {} } }),
  };
  for (const [message, call] of Object.entries(REFUSED))
    it(`is refused: ${message}`, () =>
      assert.rejects(call, (error: Error) => error.message.startsWith(message)));
});

describe("the rules of a platform team, from the docs", () => {
  const source = filesIn("docs/own-pack.md")["platform.js"];
  const module = { exports: { rules: [] }, require: () => policies };
  runInNewContext(source, module);
  const own = () =>
    policies
      .createPolicies({ rules: [...module.exports.rules] })
      .filter(({ name }) => name.startsWith("no-"));
  const found = async (resource, stack) =>
    brief(await checkResources([resource], { policies: own(), stack }));

  it("take under 15 lines each", () =>
    assert.deepEqual(
      source.match(/^const \w+ = defineRule.*?^\}\);/gms).map((rule) => rule.split("\n").length < 15),
      [true, true, true],
    ));

  it("keep spot out of production", async () => {
    const spot = ofType("gcp:container/nodePool:NodePool")({ nodeConfig: { spot: true } });
    assert.deepEqual(
      [await found(spot, "prod"), await found(spot, "dev"), await found(group(3), "prod")],
      [["no-spot subject"], [], []],
    );
  });

  it("keep GPUs in their stacks", async () => {
    const gpus = nodeGroup({ ...scaling(1, 2, 3), instanceTypes: ["m5.large", "p5.48xlarge"] });
    assert.deepEqual([await found(gpus, "dev"), await found(gpus, "training")], [["no-gpus subject"], []]);
  });

  it("never replace a production cluster", async () => {
    const cluster = (roleArn, more = {}) => ({ ...ofType("aws:eks/cluster:Cluster")({ roleArn }), ...more });
    const edit = { before: [cluster("a")], after: [cluster("b", { replaces: ["roleArn"] })] };
    const on = async (stack) =>
      brief(await checkEdit(edit, { policies: own(), stack, config: { "node-pool-edit-safe": "disabled" } }));
    assert.deepEqual([await on("prod"), await on("dev")], [["no-new-cluster subject"], []]);
  });
});

describe("what a pool from nodePools runs", () => {
  const template = ofType("aws:ec2/launchTemplate:LaunchTemplate")(
    { name: "t", instanceType: "c7g.large", instanceMarketOptions: { marketType: "spot" } },
    { name: "t" },
  );
  const mixed = {
    launchTemplate: { overrides: [{ instanceType: "m5.large" }] },
    instancesDistribution: { onDemandPercentageAboveBaseCapacity: 20 },
  };
  for (const [type, inputs, expected] of [
    [
      "aws:eks/nodeGroup:NodeGroup",
      { clusterName: "shop", capacityType: "SPOT", version: "1.33", launchTemplate: { name: "t" } },
      "c7g.large true 1.33 shop",
    ],
    ["aws-native:eks:Nodegroup", { clusterName: "shop", instanceTypes: ["a", "b"] }, "a,b false - shop"],
    ["aws:autoscaling/group:Group", { launchTemplate: { name: "t" } }, "c7g.large true - -"],
    ["aws:autoscaling/group:Group", { mixedInstancesPolicy: mixed }, "m5.large true - -"],
    [
      "gcp:container/nodePool:NodePool",
      {
        cluster: "projects/a/locations/b/clusters/shop",
        version: "1.32",
        nodeConfig: { machineType: "e2", preemptible: true },
      },
      "e2 true 1.32 shop",
    ],
    [
      "gcp:container/cluster:Cluster",
      { name: "shop", initialNodeCount: 1, nodeVersion: "1.31", nodeConfig: { machineType: "n2" } },
      "n2 false 1.31 shop",
    ],
    [
      "azure:containerservice/kubernetesClusterNodePool:KubernetesClusterNodePool",
      { kubernetesClusterId: "/a/shop", vmSize: "D2", priority: "Spot", orchestratorVersion: "1.30" },
      "D2 true 1.30 shop",
    ],
    [
      "azure-native:containerservice:ManagedCluster",
      { resourceName: "shop", agentPoolProfiles: [{ vmSize: "D4", scaleSetPriority: "Regular" }] },
      "D4 false - shop",
    ],
    [
      "digitalocean:index/kubernetesCluster:KubernetesCluster",
      { name: "shop", version: "1.33", nodePool: { size: "s-2" } },
      "s-2 false 1.33 shop",
    ],
    ["linode:index/lkeNodePool:LkeNodePool", { clusterId: 7, type: "g6" }, "g6 false - 7"],
    ["scaleway:kubernetes/pool:Pool", { clusterId: "fr-par/id", nodeType: "DEV1" }, "DEV1 false - id"],
  ] as const) {
    it(`is "${expected}" for ${type}`, async () => {
      const rule = policies.defineRule({
        name: "own",
        description: "Own.",
        level: "advisory",
        messages: {
          is: ({ instanceTypes, isSpot, version = "-", clusterName = "-" }) =>
            `${instanceTypes} ${isSpot} ${version} ${clusterName}`,
        },
        resource: (resource, context) =>
          context.read(policies.nodePools, resource).forEach((pool) => context.report("is", pool as never)),
      });
      const findings = await checkResources([template, ofType(type)(inputs)], {
        policies: policies.createPolicies({ rules: [rule] }),
      });
      assert.deepEqual(
        findings.filter(({ policy }) => policy === "own").map(({ message }) => message),
        [expected],
      );
    });
  }
});
