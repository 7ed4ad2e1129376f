import assert from "node:assert/strict";
import { nameOf } from "../../core/urn";
import { autoscaler, preserved, range, unchecked } from "../support/printed";
import { assertRun, FINDINGS, IN_COMPONENT, keepNodes, UPGRADE } from "./known-faults";
import { program, projectWith } from "./programs";

const GROUP = "aws:eks/nodeGroup:NodeGroup";
const REMEDIATE = { policyConfig: { "node-pool-size-preserved": "remediate" } };
const ZEROS = { minSize: 0, desiredSize: 0, maxSize: 10 };

const calling = (calls: string) =>
  program(`
    import { cluster, nodeRole } from "./cluster";
    const zeros = ${JSON.stringify(ZEROS)};
    const group = (name, scalingConfig, opts = {}) => new eks.ManagedNodeGroup(name, { cluster, nodeRole, scalingConfig }, opts);
    const onChild = (change) => ({ transformations: [(child) => child.type.startsWith("aws:") ? change(child) : undefined] });
    ${calls}`);

const KINDS = `
  const parent = new pulumi.ComponentResource("acme:index:Platform", "platform");
  group("fine", { minSize: 1, desiredSize: 2, maxSize: 2 }, { parent });
  group("solo", { maxSize: 1 }, { parent });
  group("idle", { minSize: 0, desiredSize: 3, maxSize: 5 }, { parent });
  group("ignored", { minSize: 1, desiredSize: 3, maxSize: 5 }, { parent, ignoreChanges: ["scalingConfig.desiredSize"] });
  const network = { vpcId: "vpc-0a", subnetIds: ["subnet-0a"] };
  new eks.Cluster("small", { ...network, desiredCapacity: 5 });
  // The real class puts its own children into nodeGroupOptions, and so never registers when inputs are sent.
  new pulumi.ComponentResource("eks:index:Cluster", "zero", { minSize: 0, nodeGroupOptions: { maxSize: 4 } });
  const bare = new eks.Cluster("bare", { ...network, skipDefaultNodeGroup: true, maxSize: 1 });
  new eks.NodeGroup("legacy", { cluster: bare, instanceProfile: new aws.iam.InstanceProfile("nodes"), maxSize: 1 });`;

const REMEDIATED = 'group("plain", zeros); group("repaired", zeros); group("secret", pulumi.secret(zeros));';

// The steps build on each other.
describe("the real @pulumi/eks", () => {
  let project;
  const created = (name) =>
    project.creations.find((each) => each.type === GROUP && each.name === name).inputs;

  it("starts two nodes without the pack", async () => {
    project = await projectWith(
      calling(`group("plain", zeros);
        group("kept", { minSize: 1, desiredSize: 2, maxSize: 10 });
        group("left-out", { minSize: 3, desiredSize: 4, maxSize: 10 });`),
    );
    await project.deployUnguarded();
    assert.deepEqual(created("plain").scalingConfig, { minSize: 1, desiredSize: 2, maxSize: 10 });
  });

  describe("in one preview", () => {
    const DIFFERING = ["transformed", "kept", "left-out"];
    let run;
    before(async () => {
      project.edit({
        files: calling(`${KINDS}
          group("plain", { minSize: 1, desiredSize: 2, maxSize: 10 });
          group("transformed", zeros, onChild(({ props, opts }) => ({ props: { ...props, scalingConfig: { minSize: 3, desiredSize: 4, maxSize: 10 } }, opts })));
          group("kept", zeros, onChild(({ props, opts }) => ({ props, opts: { ...opts, ignoreChanges: ["scalingConfig"] } })));
          group("left-out", zeros);`),
      });
      run = await project.preview({ flags: ["--exclude", "**::left-out"] });
    });

    it("passes a child that differs through a transformation, ignoreChanges or being left out of the update", () =>
      assert.deepEqual(
        run.findings.filter(({ resource }) => DIFFERING.includes(resource)),
        [],
      ));

    it("checks each kind of component, also nested and several in a stack", () =>
      assertRun(
        run,
        preserved(
          `scalingConfig.minSize is 0 in the program, but the node group would get 1: @pulumi/eks before 0.37.0 replaces a zero with its default. ${UPGRADE}`,
          "idle",
        ),
        autoscaler(
          'ignoreChanges has "scalingConfig.desiredSize", but on a component it never reaches the node group. Set ignoreScalingChanges (@pulumi/eks 3.0.0 or later). Or give the group inside the component its own ignoreChanges, with the option transforms.',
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
          `scalingConfig.desiredSize is 2 (the default of @pulumi/eks), but scalingConfig.maxSize is 1. EKS refuses a size above the maximum. ${keepNodes("solo", `acme:index:Platform$${IN_COMPONENT}`)} Raise the maximum. Or set scalingConfig.desiredSize to a number within the bounds. If the size that it runs is out of bounds too, first scale the group in EKS to within them.`,
          "solo",
        ),
        preserved(
          "minSize is 0 in the program, but the default node group would get 1 (the default of @pulumi/eks): eks drops a zero that stands beside nodeGroupOptions. Move it into nodeGroupOptions; a group that already exists will then get the 0.",
          "zero",
        ),
      ));
  });

  it("starts an empty group with the repair, changing nothing else, and shrinks one that exists", async () => {
    project.edit({ files: calling(REMEDIATED) });
    const run = await project.up(REMEDIATE);
    assertRun(run);
    assert.deepEqual(created("repaired"), { ...created("plain"), scalingConfig: ZEROS });
    assert.deepEqual(
      run.steps.filter(({ op }) => op === "update").map(({ urn }) => urn.split("$").at(-1)),
      [`${GROUP}::plain`],
    );
  });

  it("keeps a repaired size secret", async () => {
    const state = await project.resources("--show-secrets");
    const { inputs } = state.find(({ type, urn }) => type === GROUP && nameOf(urn) === "secret");
    assert.deepEqual(JSON.parse(inputs.scalingConfig.plaintext), ZEROS);
  });

  it("plans no change after the repair, and still blocks a hidden request at level remediate", async () => {
    project.edit({
      files: calling(`${REMEDIATED}
        new pulumi.ComponentResource("eks:index:ManagedNodeGroup", "plugin-render", { cluster, nodeRole, scalingConfig: zeros }, { version: "0.36.0" }, true);`),
    });
    const run = await project.preview(REMEDIATE);
    assertRun(run, FINDINGS["eks-zero-size-plugin"]());
    assert.deepEqual(
      run.changes.filter((change) => / (plain|repaired|secret)$/.test(change)),
      [],
    );
  });

  it("says that it cannot tell when both the request and the version are hidden", async () => {
    const hidden = await projectWith(calling('group("render", zeros);'), {
      env: { PULUMI_NODEJS_SKIP_COMPONENT_INPUTS: "true" },
    });
    assertRun(
      await hidden.preview(),
      unchecked(
        "scalingConfig.minSize is 1 and scalingConfig.desiredSize is 2, which @pulumi/eks before 0.37.0 also puts in place of a 0. If you run 0.37.0 or later, exempt the resource. Or upgrade @pulumi/eks to 0.37.0 or later; a group that already exists will then shrink to the sizes asked for. Policies can see neither the eks version nor what the program gave the eks component.",
        "render",
      ),
    );
  });
});
