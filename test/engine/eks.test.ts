import assert from "node:assert/strict";
import { filesOf } from "../../tools/examples";
import { autoscaler, preserved, range, sorted, unchecked } from "../support/printed";
import { asking, assertRun, FINDINGS } from "./known-faults";
import { program, projectWith } from "./programs";

const ZEROS = "{ minSize: 0, desiredSize: 0, maxSize: 10 }";
const REMEDIATE = { policyConfig: { "node-pool-size-preserved": "remediate" } };
const transforming = (change) =>
  `, { transformations: [({ type, props, opts }) => type.startsWith("aws:") ? ${change} : undefined] }`;
const nodeGroupOf = (project) =>
  project.creations.find(({ type }) => type === "aws:eks/nodeGroup:NodeGroup").inputs;

describe("the real @pulumi/eks", () => {
  it("starts two nodes without the pack, and an empty group with the repair, changing nothing else", async () => {
    const [plain, repaired] = await Promise.all([1, 2].map(() => projectWith(filesOf("eks-zero-size"))));
    await plain.deployUnguarded();
    assert.deepEqual(nodeGroupOf(plain).scalingConfig, { minSize: 1, desiredSize: 2, maxSize: 10 });

    assertRun(await repaired.up(REMEDIATE));
    assert.deepEqual(nodeGroupOf(repaired), {
      ...nodeGroupOf(plain),
      scalingConfig: { minSize: 0, desiredSize: 0, maxSize: 10 },
    });
    assert.deepEqual((await repaired.preview(REMEDIATE)).changes, []);
    assert.deepEqual(
      (await plain.preview(REMEDIATE)).changes,
      ["update render"],
      "a group that exists shrinks",
    );
  });

  it("keeps a repaired size secret", async () => {
    const project = await projectWith(asking("eks-zero-size", `require("@pulumi/pulumi").secret(${ZEROS})`));
    assertRun(await project.up(REMEDIATE));
    const { resources } = JSON.parse(await project.must(["stack", "export", "--show-secrets"])).deployment;
    const { scalingConfig } = resources.find(({ type }) => type === "aws:eks/nodeGroup:NodeGroup").inputs;
    assert.deepEqual(JSON.parse(scalingConfig.plaintext), { minSize: 0, desiredSize: 0, maxSize: 10 });
  });

  it("still blocks a hidden request at level remediate", async () => {
    const project = await projectWith(filesOf("eks-zero-size-plugin"));
    assertRun(await project.preview(REMEDIATE), FINDINGS["eks-zero-size-plugin"]());
  });

  it("passes a child that a transformation changed", async () => {
    const sizes = "{ props: { ...props, scalingConfig: { minSize: 3, desiredSize: 4, maxSize: 10 } }, opts }";
    assertRun(await (await projectWith(asking("eks-zero-size", ZEROS, transforming(sizes)))).preview());
  });

  it("passes a child that keeps its sizes through ignoreChanges", async () => {
    const project = await projectWith(asking("eks-zero-size", "{ minSize: 1, desiredSize: 2, maxSize: 10 }"));
    await project.deployUnguarded();
    project.edit({
      files: asking(
        "eks-zero-size",
        ZEROS,
        transforming('{ props, opts: { ...opts, ignoreChanges: ["scalingConfig"] } }'),
      ),
    });
    assertRun(await project.preview());
  });

  it("passes a child that keeps its sizes through --target", async () => {
    const project = await projectWith(asking("eks-zero-size", "{ minSize: 3, desiredSize: 4, maxSize: 10 }"));
    await project.deployUnguarded();
    project.edit({ files: asking("eks-zero-size", ZEROS) });
    assertRun(
      await project.preview({ flags: ["--target", "urn:pulumi:dev::shop::aws:iam/role:Role::nodes"] }),
    );
  });

  it("says that it cannot tell when both the request and the version are hidden", async () => {
    const project = await projectWith(filesOf("eks-zero-size"), {
      env: { PULUMI_NODEJS_SKIP_COMPONENT_INPUTS: "true" },
    });
    assertRun(
      await project.preview(),
      unchecked(
        "scalingConfig.minSize is 1 and scalingConfig.desiredSize is 2, which @pulumi/eks before 0.37.0 also puts in place of a 0. Policies can see neither the eks version nor what the program gave the eks component. If you run 0.37.0 or later, exempt the resource. Or upgrade to 0.37.0 or later; a group that already exists will then shrink to the sizes asked for.",
        "render",
      ),
    );
  });

  it("checks each kind of component, also nested and several in a stack", async () => {
    const project = await projectWith(
      program(`
        import { cluster, nodeRole } from "./cluster";
        const parent = new pulumi.ComponentResource("acme:index:Platform", "platform");
        const group = (name, scalingConfig, opts = {}) => new eks.ManagedNodeGroup(name, { cluster, nodeRole, scalingConfig }, { parent, ...opts });
        group("fine", { minSize: 1, desiredSize: 2, maxSize: 2 });
        group("solo", { maxSize: 1 });
        group("idle", { minSize: 0, desiredSize: 3, maxSize: 5 });
        group("ignored", { minSize: 1, desiredSize: 3, maxSize: 5 }, { ignoreChanges: ["scalingConfig.desiredSize"] });
        const network = { vpcId: "vpc-0a", subnetIds: ["subnet-0a"] };
        new eks.Cluster("small", { ...network, desiredCapacity: 5 });
        // The real class puts its own children into nodeGroupOptions, and so never registers when inputs are sent.
        new pulumi.ComponentResource("eks:index:Cluster", "zero", { minSize: 0, nodeGroupOptions: { maxSize: 4 } });
        const bare = new eks.Cluster("bare", { ...network, skipDefaultNodeGroup: true, maxSize: 1 });
        new eks.NodeGroup("legacy", { cluster: bare, instanceProfile: new aws.iam.InstanceProfile("nodes"), maxSize: 1 });
      `),
    );
    const run = await project.preview();
    assert.deepEqual(sorted(run.findings), [
      preserved(
        "scalingConfig.minSize is 0 in the program, but the node group would get 1: @pulumi/eks before 0.37.0 replaces a zero with its default. Upgrade to 0.37.0 or later; a group that already exists will then shrink to the sizes asked for. To keep a running group, first write its present sizes in place of the zeros.",
        "idle",
      ),
      autoscaler(
        'ignoreChanges has "scalingConfig.desiredSize", but on a component it never reaches the node group. Set ignoreScalingChanges (@pulumi/eks 3.0.0 or later). Or give the group inside the component its own ignoreChanges, with a transformation.',
        "ignored",
      ),
      range(
        "desiredCapacity is 2 (the default of @pulumi/eks, unless the program sets it), but maxSize is 1. Auto Scaling refuses a size above the maximum. Raise the maximum. Or set desiredCapacity to a number within the bounds. With any such edit, the provider may also send the count, which shrinks a pool that has grown.",
        "legacy-nodes",
      ),
      range(
        "desiredCapacity is 5, but maxSize is 2 (the default of @pulumi/eks, unless the program sets it). Auto Scaling refuses a size above the maximum. Raise the maximum. Or set desiredCapacity to a number within the bounds. With any such edit, the provider may also send the count, which shrinks a pool that has grown.",
        "small-nodes",
      ),
      range(
        'scalingConfig.desiredSize is 2 (the default of @pulumi/eks), but scalingConfig.maxSize is 1. EKS refuses a size above the maximum. When any size changes, the provider also sends the desired size, which shrinks a group that has grown. So if the group exists, add "scalingConfig.desiredSize" to its ignoreChanges, and apply the change with pulumi up --refresh --target ITS_URN. Raise the maximum. Or set scalingConfig.desiredSize to a number within the bounds.',
        "solo",
      ),
      preserved(
        "minSize is 0 in the program, but the default node group would get 1 (the default of @pulumi/eks): eks drops a zero that stands beside nodeGroupOptions. Move it into nodeGroupOptions; a group that already exists will then get the 0.",
        "zero",
      ),
    ]);
  });
});
