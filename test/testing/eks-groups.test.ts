import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { createPolicies, defineRule } from "../../policies";
import { checkProgram, UNKNOWN } from "../../testing";
import { evidenceOf } from "../support/evidence";

const DEFAULT = "(the default of @pulumi/eks)";
const remote = (kind, inputs) => () =>
  void new pulumi.ComponentResource(
    `eks:index:${kind}`,
    "web",
    { cluster: "shop", ...inputs },
    { version: "4.3.0" },
    true,
  );
const found = async (program, options = {}) =>
  (await checkProgram(program, { ...options, details: true })).map(({ messageId, data }) => [
    messageId,
    evidenceOf(data),
  ]);

describe("an eks component that a plugin builds", () => {
  const aboveOne = (desired, max, pool) => [["aboveMaximum", { desired, max, pool }]];
  const selfManaged = aboveOne(`desiredCapacity = 2 ${DEFAULT}`, "maxSize = 1", "Auto Scaling");

  for (const [kind, sizes, expected] of [
    [
      "ManagedNodeGroup",
      (scalingConfig) => ({ scalingConfig }),
      aboveOne(`scalingConfig.desiredSize = 2 ${DEFAULT}`, "scalingConfig.maxSize = 1", "EKS"),
    ],
    ["NodeGroupV2", (given) => given, selfManaged],
    ["Cluster", (given) => given, selfManaged],
    ["Cluster", (nodeGroupOptions) => ({ nodeGroupOptions }), selfManaged],
    [
      "NodeGroup",
      (given) => given,
      aboveOne(
        "desiredCapacity = 2 (the default of @pulumi/eks, unless the program sets it)",
        "maxSize = 1",
        "Auto Scaling",
      ),
    ],
  ]) {
    it(`is judged with eks's defaults: ${kind} ${JSON.stringify(sizes({}))}`, async () => {
      assert.deepEqual(await found(remote(kind, sizes({ maxSize: 1 }))), expected);
      for (const maxSize of [2, UNKNOWN, undefined])
        assert.deepEqual(await found(remote(kind, sizes({ maxSize }))), []);
    });
  }

  it("keeps its zeros", async () => {
    const scalingConfig = { minSize: 0, desiredSize: 0, maxSize: pulumi.secret(1) };
    assert.deepEqual(await found(remote("ManagedNodeGroup", { scalingConfig })), []);
  });

  for (const without of [{ skipDefaultNodeGroup: true }, { fargate: {} }, { autoMode: { enabled: true } }]) {
    it(`has no default group with ${JSON.stringify(without)}`, async () =>
      assert.deepEqual(await found(remote("Cluster", { maxSize: 1, ...without })), []));
  }

  it("ignores its count if it is told to", async () => {
    assert.deepEqual(
      await found(remote("NodeGroupV2", { desiredCapacity: 3, maxSize: 1, ignoreScalingChanges: true })),
      aboveOne("desiredCapacity = 3, ignored", "maxSize = 1", "Auto Scaling"),
    );
  });

  it("shows a rule the group's other inputs as unknown, and a plain policy no group", async () => {
    const type = "aws:eks/nodeGroup:NodeGroup";
    const tags = defineRule({
      name: "tags",
      description: "Looks.",
      level: "advisory",
      messages: { seen: () => "" },
      resource: (resource, { report }) =>
        void (resource.type === type && report("seen", { isUnknown: resource.inputs.at("tags").isUnknown })),
    });
    const plain = {
      name: "plain",
      description: "Looks.",
      validateResource: (args, report) => args.type === type && report("seen"),
      validateStack: ({ resources }, report) =>
        resources.some((each) => each.type === type) && report("seen"),
    };
    const policies = [...createPolicies({ rules: [tags] }), plain];
    assert.deepEqual(await found(remote("ManagedNodeGroup", {}), { policies }), [
      ["seen", { isUnknown: true }],
    ]);
  });
});

describe("the image and template of a ManagedNodeGroup that a plugin builds", () => {
  const ids = async (inputs) => (await found(remote("ManagedNodeGroup", inputs))).map(([id]) => id);
  const instanceTypes = ["t4g.medium"];

  it("are judged as eks passes them on", async () => {
    assert.deepEqual(await ids({ instanceTypes }), ["wrongArchitecture"]);
    assert.deepEqual(await ids({ operatingSystem: "AL2", version: "1.33" }), ["amazonLinux2Ended"]);
    assert.deepEqual(await ids({ remoteAccess: { ec2SshKey: "key" }, enableIMDSv2: true }), [
      "besideTemplate",
    ]);
  });

  it("pass where eks picks the image, or moves the disk into its template", async () => {
    assert.deepEqual(await ids({ instanceTypes, operatingSystem: "AL2023" }), []);
    assert.deepEqual(await ids({ instanceTypes, diskSize: 80, kubeletExtraArgs: "--v=2" }), []);
  });
});
