import assert from "node:assert/strict";
import { secret } from "@pulumi/pulumi";
import { architectureOf } from "../../../clouds/aws/eks-images";
import { UNKNOWN } from "../../../testing";
import { canScale, compatible, plausible } from "../../support/findings";
import {
  autoScalingGroup,
  capacity,
  cloudFormation,
  managed,
  nodeGroup,
  scaling,
} from "../../support/resources";
import { findingsOf, finds, ofType, passes } from "../../support/table";

const launchTemplate = { name: "nodes", version: "1" };
const templated = (inputs = {}, more = {}) => nodeGroup({ launchTemplate, ...inputs }, more);
const template = (inputs, outputs?) =>
  ofType("aws:ec2/launchTemplate:LaunchTemplate")({ name: "nodes", ...inputs }, { name: "nodes", outputs });
const cluster = (version) => ofType("aws:eks/cluster:Cluster")({ name: "shop", version }, { name: "shop" });
const inStack = (Properties, more = {}) =>
  cloudFormation({
    templateBody: JSON.stringify({ Resources: { G: { Type: "AWS::EKS::Nodegroup", Properties, ...more } } }),
  });
const spot = { instanceMarketOptions: { marketType: "spot" } };
const IMPORTED = {
  amiType: "AL2023_x86_64_STANDARD",
  capacityType: "ON_DEMAND",
  version: "1.32",
  releaseVersion: "1.32.9-20251016",
};

describe("an EKS group and its launch template", () => {
  const disk = { paths: ["diskSize"], madeFor: [] };
  finds(
    "a disk size beside a template",
    templated({ diskSize: 80 }),
    compatible("besideTemplate", disk).says(
      "diskSize is set beside a launch template, which EKS refuses on create or replace. The template sets the disk with blockDeviceMappings, and the SSH key with keyName. Remove diskSize from the group.",
    ),
  );
  finds(
    "the same where the id is not known yet",
    nodeGroup({ diskSize: 80, launchTemplate: { id: UNKNOWN, version: UNKNOWN } }),
    compatible("besideTemplate", disk),
  );
  finds(
    "the same in aws-native",
    ofType("aws-native:eks:Nodegroup")({ launchTemplate, diskSize: 80 }),
    compatible("besideTemplate", disk),
  );
  finds(
    "the same in CloudFormation",
    inStack({ DiskSize: 80, LaunchTemplate: { Id: { Ref: "T" } } }),
    compatible("besideTemplate", { ...disk, paths: ["templateBody.Resources.G.Properties.DiskSize"] }),
  );
  finds(
    "an ignored disk size, as advice",
    templated({ diskSize: 80 }, { ignoreChanges: ["diskSize"] }),
    plausible("besideTemplate", { ...disk, restsOnIgnored: true }),
  );
  const remoteAccess = { ec2SshKey: "key" };
  finds(
    "remote access on a component that makes a template",
    managed(
      { remoteAccess, kubeletExtraArgs: "--v=2", ...scaling(1, 2, 3) },
      { remoteAccess, launchTemplate, ...scaling(1, 2, 3) },
    ),
    compatible("besideTemplate", { paths: ["remoteAccess"], madeFor: ["kubeletExtraArgs"] }).says(
      "remoteAccess is set beside a launch template, which EKS refuses on create or replace. The eks component makes that template for kubeletExtraArgs. Remove remoteAccess from the group.",
    ),
  );
  passes("a disk size of 0", templated({ diskSize: 0 }));
  passes("a disk size that an import read back", templated({ diskSize: 20, ...IMPORTED }));
  passes("a disk size beside what may be no template", nodeGroup({ diskSize: 80, launchTemplate: UNKNOWN }));
  passes(
    "a template that a condition may leave out",
    inStack({ DiskSize: 80, LaunchTemplate: { "Fn::If": ["C", {}, {}] } }),
  );

  const refused = (kind, path) => canScale("refusedInTemplate", { kind, path, template: "nodes" });
  finds(
    "Spot in the template",
    [templated(), template(spot)],
    refused("spot", "instanceMarketOptions").says(
      'The launch template "nodes" has instanceMarketOptions, which EKS refuses for this group. A new group asks for Spot with capacityType "SPOT". Remove instanceMarketOptions from the template, or give the group a template without it.',
    ),
  );
  finds(
    "a subnet that is yet to be created",
    [templated(), template({ networkInterfaces: [{}, { subnetId: UNKNOWN }] })],
    refused("subnet", "networkInterfaces[1].subnetId"),
  );
  finds(
    "a profile in a template of aws-native",
    [
      templated(),
      ofType("aws-native:ec2:LaunchTemplate")(
        { launchTemplateName: "nodes", launchTemplateData: { iamInstanceProfile: { name: "p" } } },
        { name: "nodes" },
      ),
    ],
    refused("profile", "launchTemplateData.iamInstanceProfile"),
  );
  finds(
    "a type in both",
    [templated({ instanceTypes: ["m5.large"] }), template({ instanceType: "m5.large" })],
    refused("type", "instanceType"),
  );
  finds(
    "the newest version of a template that exists",
    [
      templated({ launchTemplate: { name: "nodes", version: "3" } }),
      template(spot, { id: "lt-1", latestVersion: 3 }),
    ],
    refused("spot", "instanceMarketOptions"),
  );
  passes("an older version than the program shows", [
    templated(),
    template(spot, { id: "lt-1", latestVersion: 3 }),
  ]);
  passes("a fixed version of a template that is being changed", [
    templated(),
    template(spot, { id: "lt-1", latestVersion: UNKNOWN }),
  ]);
  passes("a capacity block", [
    templated(),
    template({ instanceMarketOptions: { marketType: "capacity-block" } }),
  ]);
  passes("hibernation that is off", [templated(), template({ hibernationOptions: { configured: false } })]);
  passes("types beside a template that has none", [templated({ instanceTypes: ["m5.large"] }), template({})]);
  passes("the template's type, read back", [
    templated({ instanceTypes: ["m5.large"] }, { outputs: { arn: "arn" } }),
    template({ instanceType: "m5.large" }),
  ]);
  passes("a template of that name in another region", [
    templated({ region: "us-east-1" }),
    template({ ...spot, region: "eu-west-1" }),
  ]);
  passes("a self-managed group", [
    autoScalingGroup({ ...capacity(1, 1, 1), launchTemplate }),
    template(spot),
  ]);

  finds(
    "a version beside CUSTOM",
    templated({ amiType: "CUSTOM", version: "1.33" }),
    compatible("besideOwnImage", { paths: ["version"] }).says(
      "version is set, but the group's launch template brings its own image. EKS refuses them together. A group that runs an image of EKS cannot change to your own, so that takes a second group. Remove version from the group.",
    ),
  );
  finds(
    "an image type beside the template's image",
    [templated({ amiType: "BOTTLEROCKET_x86_64" }), template({ imageId: "ami-1" })],
    canScale("besideOwnImage", { paths: ["amiType"] }),
  );
  passes("CUSTOM with the template's image", [
    templated({ amiType: "CUSTOM" }),
    template({ imageId: "ami-1" }),
  ]);
  passes(
    "an own image, read back",
    templated({ amiType: "CUSTOM", version: "1.33", releaseVersion: "ami-1" }),
  );

  for (const alias of ["$Latest", "$Default"]) {
    const found = plausible("templateVersionAlias", { path: "launchTemplate.version", alias });
    finds(
      alias,
      nodeGroup({ launchTemplate: { name: "nodes", version: alias } }),
      alias === "$Latest"
        ? found.says(
            'launchTemplate.version is "$Latest", which EKS reads back as a number. So every preview shows a change, and any update may roll the nodes. Set launchTemplate.version to a number: the one that the group runs, or for a new group the template\'s latestVersion.',
          )
        : found,
    );
  }
  passes(
    "an alias that is ignored",
    nodeGroup(
      { launchTemplate: { name: "nodes", version: "$Latest" } },
      { ignoreChanges: ["launchTemplate.version"] },
    ),
  );
});

describe("the image of an EKS group", () => {
  it("tells an architecture by the rule for names", () => {
    const types = {
      Arm: "a1.large t4g.nano g5g.xlarge i4g.large im4gn.large is4gen.medium c7gn.metal hpc7g.4xlarge x2gd.large i8ge.metal-48xl",
      x86: "g4dn.xlarge g5.xlarge gr6.4xlarge m7i-flex.large inf2.xlarge trn1n.32xlarge m6a.large p5en.48xlarge",
      undefined:
        "mac2.metal mac1.metal p6e-gb200.36xlarge u-6tb1.metal u7i-12tb.224xlarge T4G.large t4g large",
    };
    for (const [architecture, names] of Object.entries(types))
      for (const name of names.split(" ")) assert.equal(String(architectureOf(name)), architecture, name);
  });

  const arm = { path: "instanceTypes", amiPath: "amiType", types: ["t4g.medium"], architecture: "Arm" };
  const fitting = "AL2023_ARM_64_STANDARD";
  finds(
    "an Arm type with no image type",
    nodeGroup({ instanceTypes: ["t4g.medium"] }),
    compatible("wrongArchitecture", { ...arm, fitting }).says(
      '"t4g.medium" is Arm, but without amiType the image is x86. EKS refuses that. If the group exists, keep the image and instance types that it runs with, and add a second group for the new settings. If the group is new, set amiType to "AL2023_ARM_64_STANDARD".',
    ),
  );
  finds(
    "an x86 type with an Arm image",
    nodeGroup({ instanceTypes: ["g5.xlarge"], amiType: "BOTTLEROCKET_ARM_64_NVIDIA" }),
    compatible("wrongArchitecture", {
      ...arm,
      types: ["g5.xlarge"],
      architecture: "x86",
      amiType: "BOTTLEROCKET_ARM_64_NVIDIA",
      fitting: "BOTTLEROCKET_x86_64_NVIDIA",
    }),
  );
  finds(
    "types of both kinds",
    nodeGroup({ instanceTypes: ["t3.medium", "t4g.medium"], amiType: "BOTTLEROCKET_x86_64" }),
    compatible("wrongArchitecture", { ...arm, amiType: "BOTTLEROCKET_x86_64" }).says(
      '"t4g.medium" is Arm, but amiType is "BOTTLEROCKET_x86_64". EKS refuses that. If the group exists, keep the image and instance types that it runs with, and add a second group for the new settings. If the group is new, set instanceTypes to x86 types only.',
    ),
  );
  finds(
    "an Arm type in a template without an image",
    [templated(), template({ instanceType: "t4g.medium" })],
    canScale("wrongArchitecture", { ...arm, path: "instanceType", fitting }),
  );
  passes(
    "an Arm type beside a template that is not in the stack",
    templated({ instanceTypes: ["t4g.medium"] }),
  );
  passes("an Arm type with the template's image", [
    templated({ instanceTypes: ["t4g.medium"] }),
    template({ imageId: UNKNOWN }),
  ]);
  passes("an Arm group that keeps the image that it runs", [
    templated({ instanceTypes: ["t4g.medium"] }, { outputs: { arn: "arn", amiType: fitting } }),
    template({}),
  ]);
  passes(
    "an image type that is not known yet",
    nodeGroup({ instanceTypes: ["t4g.medium"], amiType: UNKNOWN }),
  );

  const ended = { path: "amiType", value: "AL2_x86_64", version: "1.33", needed: "AL2023_x86_64_STANDARD" };
  const al2 = { amiType: "AL2_x86_64", clusterName: "shop" };
  finds(
    "Amazon Linux 2 on 1.33",
    nodeGroup({ ...al2, version: "1.33" }),
    compatible("amazonLinux2Ended", ended).says(
      'amiType is "AL2_x86_64", and the group\'s version is "1.33". EKS has no Amazon Linux 2 after 1.32. If the group exists, keep the image and version that it runs with, and add a second group for the new settings. If the group is new, set amiType to "AL2023_x86_64_STANDARD".',
    ),
  );
  finds(
    "the same with GPUs",
    nodeGroup({ amiType: "AL2_x86_64_GPU", version: "1.33" }),
    compatible("amazonLinux2Ended", { ...ended, value: "AL2_x86_64_GPU", needed: "AL2023_x86_64_NVIDIA" }),
  );
  finds(
    "the same by the cluster's version",
    [cluster("1.33"), nodeGroup(al2)],
    canScale("amazonLinux2Ended", ended),
  );
  finds(
    "the same by a component's operatingSystem",
    managed(
      { operatingSystem: "AL2", ...scaling(1, 2, 3) },
      { ...al2, version: "1.33", ...scaling(1, 2, 3) },
    ),
    compatible("amazonLinux2Ended", { ...ended, path: "operatingSystem", value: "AL2", needed: "AL2023" }),
  );
  it("shows no version that is a secret", async () => {
    const [{ problem }] = await findingsOf(nodeGroup({ ...al2, version: secret("1.47") }));
    assert.equal(
      problem,
      'amiType is "AL2_x86_64", and the group\'s version is "[secret]". EKS has no Amazon Linux 2 after 1.32.',
    );
  });
  passes("Amazon Linux 2 on 1.32", nodeGroup({ ...al2, version: "1.32" }));
  passes("a group that stays behind its cluster", [
    cluster("1.33"),
    nodeGroup(al2, { outputs: { arn: "arn" } }),
  ]);

  const release = (releaseVersion, amiType?) => nodeGroup({ version: "1.33", releaseVersion, amiType });
  const other = (text) =>
    compatible("releaseOfOtherMinor", { path: "releaseVersion", release: text, version: "1.33" });
  finds(
    "a release of another minor",
    release("1.32.9-20251016"),
    other("1.32.9-20251016").says(
      'releaseVersion is "1.32.9-20251016", and the group\'s version is "1.33". EKS refuses a release of another minor. Remove releaseVersion, or give it a release of that version. A group that gets a new version or release rolls its nodes.',
    ),
  );
  finds(
    "the same on Windows",
    release("1.32-2025.10.18", "WINDOWS_CORE_2022_x86_64"),
    other("1.32-2025.10.18"),
  );
  passes("a release of that minor", release("1.33.5-20251016"));
  passes("a release of Bottlerocket", release("1.49.0-20251016", "BOTTLEROCKET_x86_64"));
});
