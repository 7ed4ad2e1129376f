import { isDeepStrictEqual } from "node:util";
import { checkRange, found, refuseIf, sum } from "./api";
import { resized } from "./auto-scaling";
import { QueryApi } from "./aws-protocols";
import { checkNodeGroup } from "./eks-rules";

const ARN = "arn:aws:cloudformation:us-east-1:123456789012:stack/";

/** Stacks of Auto Scaling groups and EKS node groups, in JSON. A faulty template is refused at once. */
export class CloudFormation extends QueryApi {
  private readonly stacks = new Map();

  find = (name: string) => this.stacks.get(name.replace(ARN, ""));
  nodes = (name: string) => sum(this.groupsOf(name).map((group) => group.DesiredCapacity));

  /** Scales each group of a stack, as the autoscaler does. */
  scale(name: string, DesiredCapacity: number) {
    for (const group of this.groupsOf(name)) group.DesiredCapacity = DesiredCapacity;
  }

  protected readonly actions = {
    CreateStack: (request) => this.save(request, "CREATE_COMPLETE"),
    UpdateStack: (request) => this.save(request, "UPDATE_COMPLETE"),
    DescribeStacks: ({ StackName: name }) => {
      const { StackId, StackName, StackStatus, Parameters } = found(this.find(name), `Stack with id ${name}`);
      return { Stacks: [{ StackId, StackName, StackStatus, Parameters, DisableRollback: false }] };
    },
    GetTemplate: ({ StackName }) => ({ TemplateBody: this.find(StackName).TemplateBody }),
    DeleteStack: ({ StackName }) => {
      this.stacks.delete(StackName.replace(ARN, ""));
      this.deleted.push(StackName.replace(ARN, ""));
      return {};
    },
  };

  private groupsOf(name: string) {
    return Object.values<{ DesiredCapacity: number }>(this.find(name)?.groups ?? {});
  }

  private save({ StackName: nameOrId, TemplateBody, Parameters }, StackStatus: string) {
    const StackName = nameOrId.replace(ARN, "");
    const StackId = ARN + StackName;
    const old = this.find(StackName);
    const resources = resourcesOf(TemplateBody, Parameters || []);
    const groups = Object.fromEntries(
      Object.entries(resources).map(([key, resource]) => {
        const running = old?.groups[key];
        checkVersionAlone(old?.resources[key]?.Properties, resource.Properties);
        return [
          key,
          isDeepStrictEqual(old?.resources[key], resource) ? running : deployed(resource, running),
        ];
      }),
    );
    this.stacks.set(StackName, {
      StackId,
      StackName,
      StackStatus,
      TemplateBody,
      Parameters,
      resources,
      groups,
    });
    return { StackId };
  }
}

function resourcesOf(
  template: string,
  parameters: { ParameterKey: string; ParameterValue: unknown }[],
): object {
  const resolved = (_key, value) =>
    parameters.find(({ ParameterKey }) => ParameterKey === value?.Ref)?.ParameterValue ?? value;
  return JSON.parse(template, resolved).Resources;
}

function deployed({ Type, Properties, UpdatePolicy }, running) {
  if (Type === "AWS::EKS::Nodegroup") {
    const { MinSize, DesiredSize, MaxSize } = Properties.ScalingConfig;
    checkNodeGroup({ minSize: MinSize, desiredSize: DesiredSize, maxSize: MaxSize });
    return { MinSize, DesiredCapacity: DesiredSize, MaxSize };
  }
  const group = resized(running ?? { DesiredCapacity: Properties.MinSize }, Properties);
  checkRange(group.MinSize, group.DesiredCapacity, group.MaxSize);
  const inService = UpdatePolicy?.AutoScalingRollingUpdate?.MinInstancesInService;
  refuseIf(running !== undefined && inService >= group.MaxSize, "MinInstancesInService is not below MaxSize");
  return group;
}

function checkVersionAlone(old, { Version, ...rest }) {
  refuseIf(
    old !== undefined &&
      old.Version !== Version &&
      !isDeepStrictEqual({ ...old, Version }, { ...rest, Version }),
    "Version and ReleaseVersion updates cannot be combined with other updates",
  );
}
