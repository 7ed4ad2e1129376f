import { Field } from "../../core/field";
import { type Fix, safe } from "../../core/fix";
import { isNew } from "../../core/resource";
import { listOf, quote } from "../../core/text";
import { CAN_SCALE, COMPATIBLE, defineCheck, doubt, faultAcross, PLAUSIBLE } from "../check";
import { isSetTo } from "../machines";
import { subjectOf } from "../wording";
import { TEMPLATE_ARGUMENTS } from "./eks-components";
import { currentTemplateOf } from "./launch-template";
import { hasTemplate, isReadBack, type ManagedGroup, managedGroupsOf } from "./managed-group";

// What EKS refuses of a managed group and its launch template, by the API's reference for CreateNodegroup and
// LaunchTemplateSpecification. A self-managed group may use all of it.

function removeFromGroup(paths: readonly string[]): Fix {
  return safe("removeFromGroup", `Remove ${listOf(paths)} from the group.`);
}

export const besideTemplate = defineCheck({
  id: "besideTemplate",
  policy: COMPATIBLE,
  summary: "`diskSize` or `remoteAccess` beside a launch template",
  *find(resource, pools, context) {
    for (const group of managedGroupsOf(resource, pools, context).filter(hasTemplate)) {
      const { at, refusal, component } = group;
      // The provider sends no 0.
      const hasDisk = (at("diskSize").number ?? 0) > 0 && !isReadBack(group);
      const hasAccess = at("remoteAccess").isObject && !at("remoteAccess", "ec2SshKey").isAbsent;
      const given = [...(hasDisk ? [at("diskSize")] : []), ...(hasAccess ? [at("remoteAccess")] : [])];
      const madeFor = TEMPLATE_ARGUMENTS.filter((key) => component?.at(key).isAbsent === false);
      if (given.length > 0)
        yield refusal({ paths: given.map(({ path }) => path), madeFor }, ...given, at("launchTemplate"));
    }
  },
  message: ({ paths, madeFor }) => [
    `${subjectOf(paths)} set beside a launch template, which EKS refuses on create or replace.`,
    madeFor.length > 0
      ? `The eks component makes that template for ${listOf(madeFor)}.`
      : "The template sets the disk with blockDeviceMappings, and the SSH key with keyName.",
    removeFromGroup(paths),
  ],
});

export const besideOwnImage = defineCheck({
  id: "besideOwnImage",
  policy: COMPATIBLE,
  summary: "`version`, `releaseVersion` or an `amiType` of EKS beside an image of your own",
  *find(resource, pools, context) {
    for (const group of managedGroupsOf(resource, pools, context)) {
      const given = group.at("amiType").string === "CUSTOM" ? imageSettingsOf(group) : [];
      if (given.length > 0)
        yield group.refusal({ paths: given.map(({ path }) => path) }, ...given, group.at("amiType"));
    }
  },
  *findAcross(resource, pools, context) {
    const [group] = managedGroupsOf(resource, pools, context);
    // An id that is not known yet may turn out to be none, as in modules that pass an optional one on.
    const hasImage = Boolean(context.peek(currentTemplateOf, resource)?.settings.at("imageId").string);
    if (group === undefined || !hasImage || group.at("amiType").string === "CUSTOM") return;
    const given = imageSettingsOf(group);
    if (given.length > 0)
      yield faultAcross(
        { paths: given.map(({ path }) => path) },
        ...[...given, group.at("launchTemplate")].map((field) => [resource, field] as const),
      );
  },
  message: ({ paths }) => [
    `${subjectOf(paths)} set, but the group's launch template brings its own image. EKS refuses them together.`,
    "A group that runs an image of EKS cannot change to your own, so that takes a second group.",
    removeFromGroup(paths),
  ],
});

const INSTEAD = {
  spot: 'A new group asks for Spot with capacityType "SPOT".',
  profile: "EKS makes the profile from the group's node role.",
  subnet: "EKS takes the subnets from the group.",
  hibernation: "EKS does not hibernate nodes.",
  type: "The group has instanceTypes, and EKS takes the type from only one of them.",
};

export const refusedInTemplate = defineCheck({
  id: "refusedInTemplate",
  policy: CAN_SCALE,
  summary:
    "A managed group's template with Spot, an instance profile, a subnet or hibernation, or a type in both",
  *findAcross(group, _, context) {
    const template = context.peek(currentTemplateOf, group);
    if (template === undefined) return;
    const { settings } = template;
    const [market, profile] = [settings.at("instanceMarketOptions"), settings.at("iamInstanceProfile")];
    const [types, type] = [group.inputs.at("instanceTypes"), settings.at("instanceType")];
    const hibernation = settings.at("hibernationOptions");
    const subnet = settings
      .at("networkInterfaces")
      .items.map((each) => each.at("subnetId"))
      .find(isGiven);
    const found = {
      spot: isSetTo(market.at("marketType"), "spot") && market,
      profile: profile.isObject && [profile.at("name"), profile.at("arn")].some(isGiven) && profile,
      subnet,
      hibernation: hibernation.at("configured").flag && hibernation,
      // An import reads the template's type back as the group's.
      type:
        Boolean(type.string) &&
        types.items.some((each) => isNew(group) || types.items.length > 1 || each.string !== type.string) &&
        type,
    };
    for (const [kind, field] of Object.entries(found))
      if (field instanceof Field)
        yield faultAcross(
          { kind: kind as keyof typeof INSTEAD, path: field.path, template: template.resource.name },
          [group, group.inputs.at("launchTemplate")],
          ...(kind === "type" ? [[group, types] as const] : []),
        );
  },
  message: ({ kind, path, template }) => [
    `The launch template ${quote(template)} has ${path}, which EKS refuses for this group.`,
    INSTEAD[kind],
    safe("removeFromTemplate", `Remove ${path} from the template, or give the group a template without it.`),
  ],
});

export const templateVersionAlias = defineCheck({
  id: "templateVersionAlias",
  policy: PLAUSIBLE,
  summary: "A managed group's template at the version `$Latest` or `$Default`",
  *find({ inputs }) {
    const { string: alias = "", path, isIgnored } = inputs.at("launchTemplate", "version");
    if (["$Latest", "$Default"].includes(alias) && !isIgnored) yield doubt({ path, alias });
  },
  message: ({ path, alias }) => [
    `${path} is ${quote(alias)}, which EKS reads back as a number. So every preview shows a change, and any update may roll the nodes.`,
    safe(
      "numberTemplateVersion",
      `Set ${path} to a number: the one that the group runs, or for a new group the template's ${alias === "$Latest" ? "latestVersion" : "defaultVersion"}.`,
    ),
  ],
});

function imageSettingsOf(group: ManagedGroup): Field[] {
  if (isReadBack(group)) return [];
  return ["version", "releaseVersion", "amiType"]
    .map((key) => group.at(key))
    .filter(({ string }) => Boolean(string) && string !== "CUSTOM");
}

/** An id that is not known yet is that of a resource which is yet to be created. */
function isGiven({ string, isUnknown }: Field): boolean {
  return isUnknown || Boolean(string);
}
