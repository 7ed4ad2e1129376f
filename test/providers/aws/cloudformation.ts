import type { Case } from "../support/case";
import { cloudFormationStack as kind } from "../support/kinds";

const template = (Nodes: object, rest = {}) => ({
  templateBody: JSON.stringify({ ...rest, Resources: { Nodes } }),
});
const group = (MinSize, DesiredCapacity, MaxSize, more = {}) => ({
  Type: "AWS::AutoScaling::AutoScalingGroup",
  Properties: { MinSize, DesiredCapacity, MaxSize },
  ...more,
});
const eksGroup = (MinSize, DesiredSize, MaxSize) => ({
  Type: "AWS::EKS::Nodegroup",
  Properties: { ScalingConfig: { MinSize, DesiredSize, MaxSize } },
});
const rolling = { UpdatePolicy: { AutoScalingRollingUpdate: { MinInstancesInService: 1 } } };
const withParameter = template(group(1, { Ref: "DesiredCapacity" }, 40), {
  Parameters: { DesiredCapacity: { Type: "Number" } },
});

const grown = { kind, deployed: { inputs: template(group(1, 5, 40)) }, scaledTo: 30 };

// The provider only passes a template on. What becomes of the nodes is the loopback cloud's reading of AWS's docs.
export const TEMPLATES: Case[] = [
  {
    fix: "leaveCountOut",
    title: "a size below the minimum in a template",
    ...grown,
    inputs: template(group(8, 5, 40)),
    after: { inputs: template(group(8, undefined, 40)) },
    onNew: { does: "create", nodes: 8 },
    onRunning: { does: "update", nodes: [30, 30] },
  },
  {
    fix: "lowerMinimum",
    title: "a size below the minimum in a template, which sets the group back as the message warns",
    ...grown,
    inputs: template(group(8, 5, 40)),
    after: { inputs: template(group(4, 5, 40)) },
    onNew: { does: "create", nodes: 5 },
    onRunning: { does: "update", nodes: [30, 5] },
  },
  {
    fix: "raiseMaximum",
    title: "an EKS group's size above its maximum in a template",
    ...grown,
    inputs: template(eksGroup(1, 45, 40)),
    deployed: { inputs: template(eksGroup(1, 5, 40)) },
    after: { inputs: template(eksGroup(1, 45, 50)) },
    onNew: { does: "create", nodes: 45 },
    onRunning: { does: "update", nodes: [30, 45] },
  },
  {
    fix: "setNumber",
    title: "a rolling update with no room",
    kind,
    inputs: template(group(1, 1, 1, rolling)),
    after: { inputs: template(group(1, 1, 2, rolling)) },
    onNew: { does: "create", nodes: 1 },
    onRunning: { does: "update", nodes: [1, 1] },
  },
  {
    title: "ignoring a parameter keeps the nodes, and the pack lets it be",
    kind,
    withPack: true,
    inputs: { ...withParameter, parameters: { DesiredCapacity: "5" } },
    ignoreChanges: ["parameters.DesiredCapacity"],
    scaledTo: 30,
    after: { inputs: { parameters: { DesiredCapacity: "6" } } },
    onRunning: { does: "same", nodes: [30, 30] },
  },
  {
    title: "ignoring a path inside templateBody ignores nothing",
    ...grown,
    inputs: template(group(1, 6, 40)),
    ignoreChanges: ["templateBody.Resources.Nodes.Properties.DesiredCapacity"],
    onRunning: { does: "update", nodes: [30, 6] },
  },
];
