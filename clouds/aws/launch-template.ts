import type { Field } from "../../core/field";
import { knownText, type Target } from "../../core/links";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";

export const LAUNCH_TEMPLATE: Target = {
  types: ["aws:ec2/launchTemplate:LaunchTemplate", "aws-native:ec2:LaunchTemplate"],
  nameOf: (template) => ({ name: knownText(template, "name", "launchTemplateName") }),
};
const BY_ID: Target = {
  ...LAUNCH_TEMPLATE,
  nameOf: (template) => ({ name: template.change?.id ?? knownText(template, "id", "launchTemplateId") }),
};

export interface Template {
  readonly resource: Resource;
  /** In both providers' spelling. */
  readonly settings: Field;
}

/** The launch template that a group names, if the stack declares it. */
export function templateOf(group: Resource, { links }: ReaderContext): Template | undefined {
  const mixed = group.inputs.at("mixedInstancesPolicy", "launchTemplate", "launchTemplateSpecification");
  const fields = [group.inputs.at("launchTemplate"), mixed].flatMap((holder) => [
    ...["name", "launchTemplateName"].map((key) => [holder.at(key), LAUNCH_TEMPLATE] as const),
    ...["id", "launchTemplateId"].map((key) => [holder.at(key), BY_ID] as const),
  ]);
  const resource = fields.map(([field, target]) => links.follow(group, field, target)).find(Boolean);
  const data = resource?.inputs.at("launchTemplateData");
  return resource && { resource, settings: data?.isAbsent === false ? data : resource.inputs };
}
