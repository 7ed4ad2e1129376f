import { cloudFormationStack, eksGroup } from "../support/kinds";
import type { Refusal } from "../support/try-refusals";

const scalingConfig = { minSize: 1, desiredSize: 6, maxSize: 9 };
const group = (inputs = {}) => ({ kind: eksGroup, inputs: { scalingConfig, ...inputs } });
const cluster = (version: string) => ({
  kind: { type: "aws:eks/cluster:Cluster", inputs: (name) => ({ name }) },
  inputs: {
    version,
    roleArn: "arn:aws:iam::123456789012:role/plane",
    vpcConfig: { subnetIds: ["subnet-1", "subnet-2"] },
  },
});
const template = (inputs = {}) => ({
  kind: { type: "aws:ec2/launchTemplate:LaunchTemplate", inputs: (name) => ({ name }) },
  inputs: { keyName: "key", ...inputs },
});
const launchTemplate = { id: "@template.id", version: "@template.latestVersion" };
const clusterName = "@cluster.name";
const REPLACED = ["group: replaced!", "group: leftWithout!"];

const without = (inputs: object) => Object.fromEntries(Object.keys(inputs).map((key) => [key, undefined]));

const besideTemplate = (title: string, inputs: object): Refusal => {
  const fixed = { fix: "removeFromGroup", edits: { group: without(inputs) } };
  return {
    title,
    resources: { template: template(), group: group({ launchTemplate }) },
    faulty: { group: inputs },
    error: /belongs in the launch template/,
    onNew: { says: ["group: besideTemplate!"], ...fixed },
    onRunning: { says: ["group: besideTemplate!", ...REPLACED], ...fixed },
  };
};

const inTemplate = (title: string, inputs: object, error = /setting that EKS manages/): Refusal => {
  const fixed = { fix: "removeFromTemplate", edits: { template: without(inputs) } };
  return {
    title,
    resources: { template: template(), group: group({ launchTemplate, instanceTypes: ["m5.large"] }) },
    faulty: { template: inputs },
    error,
    onNew: { says: ["group: refusedInTemplate!"], ...fixed },
    onRunning: { says: ["group: refusedInTemplate!", "group: recycled"], ...fixed },
  };
};

const inStack = (Version: string, tier: string) => {
  const Properties = { Version, Labels: { tier }, ScalingConfig: { MinSize: 1, DesiredSize: 6, MaxSize: 9 } };
  return {
    templateBody: JSON.stringify({ Resources: { Group: { Type: "AWS::EKS::Nodegroup", Properties } } }),
  };
};

export const AWS_REFUSALS: Refusal[] = [
  besideTemplate("a disk size beside a template", { diskSize: 80 }),
  besideTemplate("remote access beside a template", { remoteAccess: { ec2SshKey: "key" } }),
  inTemplate("Spot in a template", { instanceMarketOptions: { marketType: "spot" } }),
  inTemplate("an instance profile in a template", { iamInstanceProfile: { name: "nodes" } }),
  inTemplate("a subnet in a template", { networkInterfaces: [{ subnetId: "subnet-1" }] }),
  inTemplate("hibernation in a template", { hibernationOptions: { configured: true } }),
  inTemplate("an instance type in the group and its template", { instanceType: "c5.large" }, /given twice/),
  {
    title: "a version beside a template's own image",
    resources: { template: template({ imageId: "ami-1" }), group: group({ launchTemplate }) },
    faulty: { group: { version: "1.33" } },
    error: /custom image takes no version/,
    onNew: {
      says: ["group: besideOwnImage!"],
      fix: "removeFromGroup",
      edits: { group: { version: undefined } },
    },
    onRunning: {
      says: ["group: besideOwnImage!", "group: recycled"],
      fix: "removeFromGroup",
      edits: { group: { version: undefined } },
    },
  },
  {
    title: "a template at $Latest",
    resources: {
      template: template(),
      group: group({ launchTemplate: { ...launchTemplate, version: "$Latest" } }),
    },
    faulty: {},
    onNew: {
      says: ["group: templateVersionAlias"],
      fix: "numberTemplateVersion",
      edits: { group: { launchTemplate } },
    },
    onRunning: {
      says: ["group: templateVersionAlias"],
      fix: "numberTemplateVersion",
      edits: { group: { launchTemplate: { version: "1" } } },
    },
  },
  {
    title: "an Arm type with the default image",
    resources: {
      group: group({ instanceTypes: ["m5.large"] }),
      second: group({ instanceTypes: ["t4g.medium"], amiType: "AL2023_ARM_64_STANDARD" }),
    },
    deployed: { second: undefined },
    faulty: { group: { instanceTypes: ["t4g.medium"] }, second: undefined },
    error: /not valid for the AMI type/,
    onNew: {
      says: ["group: wrongArchitecture!"],
      fix: "setIfNew",
      edits: { group: { amiType: "AL2023_ARM_64_STANDARD" } },
    },
    onRunning: {
      says: ["group: wrongArchitecture!", ...REPLACED],
      fix: "keepIfExists",
      edits: { group: { instanceTypes: ["m5.large"] }, second: {} },
    },
  },
  {
    title: "Amazon Linux 2 on 1.33",
    resources: {
      group: group({ amiType: "AL2_x86_64", version: "1.32" }),
      second: group({ version: "1.33" }),
    },
    deployed: { second: undefined },
    faulty: { group: { version: "1.33" }, second: undefined },
    error: /only supported for 1.32 or earlier/,
    onNew: {
      says: ["group: amazonLinux2Ended!"],
      fix: "setIfNew",
      edits: { group: { amiType: "AL2023_x86_64_STANDARD" } },
    },
    onRunning: {
      says: ["group: amazonLinux2Ended!", "group: recycled"],
      fix: "keepIfExists",
      edits: { group: { version: "1.32" }, second: {} },
    },
  },
  {
    title: "a release of another minor",
    resources: { group: group({ version: "1.32", releaseVersion: "1.32.9-20251016" }) },
    faulty: { group: { version: "1.33" } },
    error: /release is not valid/,
    onNew: {
      says: ["group: releaseOfOtherMinor!"],
      fix: "removeRelease",
      edits: { group: { releaseVersion: undefined } },
    },
    onRunning: {
      says: ["group: releaseOfOtherMinor!", "group: recycled"],
      fix: "removeRelease",
      edits: { group: { releaseVersion: undefined } },
      remains: ["group: recycled"],
    },
  },
  {
    title: "an EKS group ahead of its control plane",
    resources: { cluster: cluster("1.32"), group: group({ clusterName, version: "1.32" }) },
    faulty: { group: { version: "1.33" } },
    error: /ahead of its control plane/,
    onNew: { says: ["group: versionSkew!"], fix: "matchControlPlane", edits: { group: { version: "1.32" } } },
    onRunning: {
      says: ["group: versionSkew!", "group: recycled"],
      fix: "matchControlPlane",
      edits: { group: { version: "1.32" } },
    },
  },
  {
    title: "an EKS control plane that leaves a group too far behind",
    resources: { cluster: cluster("1.33"), group: group({ clusterName, version: "1.30" }) },
    faulty: { cluster: { version: "1.34" } },
    error: /too far behind/,
    onRunning: {
      says: ["group: versionSkew!"],
      fix: "matchControlPlane",
      edits: { cluster: { version: "1.33" }, group: { version: "1.33" } },
      remains: ["group: recycled"],
    },
  },
  {
    title: "an EKS control plane that skips a minor",
    resources: { cluster: cluster("1.31") },
    faulty: { cluster: { version: "1.33" } },
    error: /cannot skip a minor/,
    onRunning: {
      says: ["cluster: minorSkipped!"],
      fix: "oneMinorAtATime",
      edits: { cluster: { version: "1.32" } },
    },
  },
  {
    title: "a dot in the name of an EKS group",
    resources: { group: group() },
    faulty: { group: { nodeGroupName: "#g.2" } },
    error: /invalid characters/,
    onNew: { says: ["group: nameRefused!"], fix: "setIfNew", edits: { group: { nodeGroupName: "#g-2" } } },
    onRunning: {
      says: ["group: nameRefused!", ...REPLACED],
      fix: "undoEdit",
      edits: { group: { nodeGroupName: "#g" } },
    },
  },
  {
    title: "two EKS groups of one name",
    resources: { group: group(), second: group() },
    faulty: { second: { nodeGroupName: "#g" } },
    deployed: { second: undefined },
    error: /already exists/,
    onRunning: { says: ["second: nameTaken!"], fix: "setIfNew", edits: { second: { nodeGroupName: "#s" } } },
  },
  {
    title: "a version together with a label, in CloudFormation",
    resources: { stack: { kind: cloudFormationStack, inputs: inStack("1.32", "a") } },
    faulty: { stack: inStack("1.33", "b") },
    error: /cannot be combined with other updates/,
    onRunning: {
      says: ["stack: versionNotAlone!"],
      fix: "versionAlone",
      edits: { stack: inStack("1.32", "b") },
    },
  },
  {
    title: "a version together with a label, in aws-native",
    resources: {
      group: {
        kind: {
          type: "aws-native:eks:Nodegroup",
          inputs: (nodegroupName) => ({ nodegroupName, clusterName: "host" }),
        },
        inputs: { scalingConfig, version: "1.32", labels: { tier: "a" } },
      },
    },
    faulty: { group: { version: "1.33", labels: { tier: "b" } } },
    onRunning: {
      says: ["group: versionNotAlone!"],
      fix: "versionAlone",
      edits: { group: { version: "1.32" } },
    },
  },
];
