import type { Field } from "../../core/field";
import { knownText } from "../../core/links";
import type { ReaderContext } from "../../core/reader";
import { isNew, outputsOf, type Resource } from "../../core/resource";
import { follow, inRegion } from "./links";

const TYPES = ["aws:ec2/launchTemplate:LaunchTemplate", "aws-native:ec2:LaunchTemplate"];
const BY_NAME = inRegion(TYPES, (template) => knownText(template, "name", "launchTemplateName"));
const BY_ID = inRegion(
  TYPES,
  (template) => template.change?.id ?? knownText(template, "id", "launchTemplateId"),
);
const CONFIGURATION = inRegion(["aws:ec2/launchConfiguration:LaunchConfiguration"], (each) =>
  knownText(each, "name"),
);

export const TEMPLATE_TYPES = [...TYPES, ...CONFIGURATION.types];

export interface Template {
  readonly resource: Resource;
  /** In both providers' spelling. */
  readonly settings: Field;
}

/** The launch template or launch configuration that a group names, if the stack declares it. */
export function templateOf(group: Resource, { links }: ReaderContext): Template | undefined {
  const mixed = group.inputs.at("mixedInstancesPolicy", "launchTemplate", "launchTemplateSpecification");
  const fields = [group.inputs.at("launchTemplate"), mixed].flatMap((holder) => [
    ...["name", "launchTemplateName"].map((key) => [holder.at(key), BY_NAME] as const),
    ...["id", "launchTemplateId"].map((key) => [holder.at(key), BY_ID] as const),
  ]);
  const resource = [...fields, [group.inputs.at("launchConfiguration"), CONFIGURATION] as const]
    .map(([field, target]) => follow(group, field, target, links))
    .find(Boolean);
  const data = resource?.inputs.at("launchTemplateData");
  return resource && { resource, settings: data?.isAbsent === false ? data : resource.inputs };
}

/** The template of a managed group, unless the group names an older version of it than the program shows. Read it only once every resource has been seen. */
export function currentTemplateOf(group: Resource, context: ReaderContext): Template | undefined {
  const template = group.inputs.at("launchTemplate").isAbsent ? undefined : templateOf(group, context);
  if (template === undefined || isNew(template.resource)) return template;
  const { resource } = template;
  const version = group.inputs.at("launchTemplate", "version");
  const isDefault = version.isAbsent || version.string === "$Default";
  const followsLatest = isDefault
    ? resource.inputs.at("updateDefaultVersion").flag
    : version.string === "$Latest";
  if (followsLatest || (version.isUnknown && !version.isEncrypted)) return template;

  const numberAt = (key: string): number => {
    const fields = [key, `${key}Number`].map((each) => outputsOf(resource)?.at(each));
    const field = fields.find((each) => each?.isAbsent === false);
    return field === undefined ? 1 : (field.number ?? NaN);
  };
  // An update makes a version, which the outputs do not have yet.
  const shown = numberAt("latestVersion") + Number(resource.change?.operation === "update");
  return (isDefault ? numberAt("defaultVersion") : (version.number ?? NaN)) >= shown ? template : undefined;
}
