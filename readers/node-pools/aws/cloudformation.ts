import type { Field } from "../../../core/field";
import type { ReaderContext } from "../../../core/reader";
import type { Resource } from "../../../core/resource";
import { gap } from "../../gaps";
import { type Cloud, sizesAt } from "../cloud";
import { doubt, type Doubts, type Fault } from "../faults";
import type { Limits, NodePool, Sizes } from "../node-pool";
import { isKnown, isPositive, sizeAt } from "../size";
import { AUTO_SCALING, groupLimits, unitsOf } from "./auto-scaling";
import { unrolledResources } from "./cloudformation-loops";
import {
  AUTO_SCALING_GROUP,
  EKS_NODE_GROUP,
  LARGEST_TEMPLATE,
  parseTemplate,
} from "./cloudformation-template";
import { EKS } from "./eks";
import { defaultSizeBesideZero, selfManagedMaker, withEksDefaults, withEksOrigins } from "./eks-components";

const IN_TEMPLATE: Partial<Limits> = { resendsCount: "perhaps", isInTemplate: true };

export const cloudFormation: Cloud = {
  "aws:cloudformation/stack:Stack": { read: readStack, doubts: [stuckRollingUpdates, defaultSizeBesideZero] },
};

function* readStack(resource: Resource, context: ReaderContext): Iterable<NodePool> {
  const body = resource.inputs.at("templateBody");
  const maker = selfManagedMaker(resource, "-nodes", context);
  const inGroup = { ...IN_TEMPLATE, hasOptionalCount: maker === undefined };
  // This component writes its defaults into its own arguments, so the request cannot show which sizes were left out.
  const marked = (sizes: Sizes): Sizes => withEksOrigins(sizes, maker && { requested: undefined });

  // The template of eks holds an id, so a first preview has only the request to go by.
  if (body.isUnknown && maker?.requested !== undefined)
    yield {
      key: undefined,
      limits: { ...AUTO_SCALING, ...inGroup },
      ...marked(withEksDefaults(maker.requested)),
    };
  const text = body.string;
  if (text === undefined || !(text.includes(AUTO_SCALING_GROUP) || text.includes(EKS_NODE_GROUP))) return;
  if (Buffer.byteLength(text) > LARGEST_TEMPLATE) return context.gap(gap("templateTooLarge", {}));

  const resources = unrolledResources(body, parseTemplate(text), context);
  if (!resources.isObject) context.gap(gap("templateUnreadable", {}));
  for (const key of resources.keys) {
    const entry = resources.at(key);
    const type = entry.at("Type").string;
    const properties = entry.at("Properties");
    const common = {
      key,
      isConditional: !entry.at("Condition").isAbsent,
      isRetained: entry.at("DeletionPolicy").string?.startsWith("Retain"),
    };
    if (type === EKS_NODE_GROUP) {
      const sizes = sizesAt(properties.at("ScalingConfig"), "MinSize", "DesiredSize", "MaxSize");
      yield { ...common, limits: { ...EKS, ...IN_TEMPLATE }, ...sizes };
    } else if (type === AUTO_SCALING_GROUP) {
      yield {
        ...common,
        limits: { ...groupLimits(properties.at("DesiredCapacityType")), ...inGroup },
        ...marked(sizesAt(properties, "MinSize", "DesiredCapacity", "MaxSize")),
        minInService: sizeAt(entry.at("UpdatePolicy", "AutoScalingRollingUpdate", "MinInstancesInService")),
        ...unitsOf(properties, (name) => name.charAt(0).toUpperCase() + name.slice(1)),
        rollsOver: rollsOver(entry),
      };
    }
  }
}

/** From CloudFormation's docs on `UpdatePolicy`. Without one, only new instances get the change. */
function rollsOver(group: Field): Field[] | undefined {
  const policy = group.at("UpdatePolicy");
  const rolls =
    policy.at("AutoScalingRollingUpdate").isObject ||
    policy.at("AutoScalingReplacingUpdate", "WillReplace").flag;
  const keys = ["LaunchConfigurationName", "LaunchTemplate", "MixedInstancesPolicy", "VPCZoneIdentifier"];
  return rolls ? keys.map((key) => group.at("Properties", key)) : undefined;
}

function* stuckRollingUpdates(_: Resource, pools: readonly NodePool[]): Iterable<Fault<Doubts>> {
  for (const pool of pools) {
    const { minInService: inService, max } = pool;
    if (isPositive(inService) && isKnown(max) && inService.value >= max.value)
      yield doubt("noRoomToRoll", { inService, max, pool });
  }
}
