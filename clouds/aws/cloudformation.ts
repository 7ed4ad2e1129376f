import { isAlike } from "../../core/differences";
import type { Field } from "../../core/field";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { keepingNodes } from "../advice";
import { defineCheck, doubt, PLAUSIBLE } from "../check";
import type { Kinds } from "../cloud";
import type { Edit, Roll } from "../edit";
import { rollOf, unlistedPools } from "../edit-parts";
import { setNumber } from "../fixes";
import { type NodePool, type Sizes, sizesAt, type Traits } from "../pool";
import { isKnown, isPositive, sizeAt } from "../size";
import { describe } from "../wording";
import { AUTO_SCALING, groupTraits, unitsOf } from "./auto-scaling";
import { unrolledResources } from "./cloudformation-loops";
import {
  AUTO_SCALING_GROUP,
  CLOUDFORMATION_STACK,
  EKS_NODE_GROUP,
  LARGEST_TEMPLATE,
  namesGroup,
  parseTemplate,
  templateGap,
} from "./cloudformation-template";
import { EKS } from "./eks";
import { selfManagedMaker, withEksDefaults, withEksOrigins } from "./eks-components";
import { IMAGE_CHECKS } from "./eks-images";
import { besideOwnImage, besideTemplate } from "./eks-templates";
import { versionNotAlone } from "./eks-versions";
import { defaultSizeBesideZero } from "./eks-zeros";
import { capitalised } from "./managed-group";

const IN_TEMPLATE: Partial<Traits> = { isInTemplate: true };

const noRoomToRoll = defineCheck({
  id: "noRoomToRoll",
  policy: PLAUSIBLE,
  summary: "A rolling update in a template that keeps as many instances in service as the group may have",
  *find(_, pools) {
    for (const pool of pools) {
      const { minInService: inService, max } = pool;
      if (isPositive(inService) && isKnown(max) && inService.value >= max.value)
        yield doubt({ inService, max, pool });
    }
  },
  message: ({ inService, max, pool }) => [
    `${describe(inService)}, and ${describe(max)}. CloudFormation refuses a rolling update that has no room to replace an instance.`,
    keepingNodes(pool, setNumber(max.path, `at least ${inService.value + 1}`)),
  ],
});

export const cloudFormation: Kinds = {
  [CLOUDFORMATION_STACK]: {
    read: readStack,
    checks: [
      noRoomToRoll,
      defaultSizeBesideZero,
      besideTemplate,
      besideOwnImage,
      ...IMAGE_CHECKS,
      versionNotAlone,
    ],
    identity: ["name"],
    drops: (edit) =>
      unlistedPools(
        edit,
        edit.resource.inputs.at("templateBody"),
        ({ key }) => `templateBody.Resources.${key}`,
      ),
    rolls,
  },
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
      traits: { ...AUTO_SCALING, ...inGroup },
      ...marked(withEksDefaults(maker.requested)),
    };
  const text = body.string;
  if (text === undefined || !namesGroup(text)) return;
  if (Buffer.byteLength(text) > LARGEST_TEMPLATE) return context.gap(templateGap("templateTooLarge"));

  const resources = unrolledResources(body, parseTemplate(text), context);
  if (!resources.isObject) context.gap(templateGap("templateUnreadable"));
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
      yield { ...common, traits: { ...EKS, ...IN_TEMPLATE }, block: properties, ...sizes };
    } else if (type === AUTO_SCALING_GROUP) {
      yield {
        ...common,
        traits: { ...groupTraits(properties.at("DesiredCapacityType")), ...inGroup },
        ...marked(sizesAt(properties, "MinSize", "DesiredCapacity", "MaxSize")),
        minInService: sizeAt(entry.at("UpdatePolicy", "AutoScalingRollingUpdate", "MinInstancesInService")),
        ...unitsOf(properties, capitalised),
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

function* rolls({ resource, history, updates }: Edit): Iterable<Roll> {
  for (const { pool } of updates) {
    const changed = pool.declared.rollsOver?.filter(
      (field, index) => !isAlike(field, pool.stored?.rollsOver?.[index] ?? field),
    );
    yield rollOf(pool, changed?.map(({ path }) => path) ?? []);
  }
  const body = resource.inputs.at("templateBody");
  if (body.isUnknown && !body.isEncrypted && history.existing.some((pool) => pool.rollsOver))
    yield { paths: [body.path], nodes: undefined, isUnsure: true };
}
