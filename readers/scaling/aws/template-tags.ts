import type { ReaderContext } from "../../../core/reader";
import type { Resource } from "../../../core/resource";
import { marksInRequest, marksInUserData, needsTag, type NodeMark } from "../../autoscalers/node-marks";
import {
  after,
  invitesAutoscaler,
  mergeTags,
  ownTags,
  TAG_TYPE,
  TEMPLATE_PREFIX,
} from "../../autoscalers/tags";
import { selfManagedMaker } from "../../node-pools/aws/eks-components";
import { type Links, type Target, knownText } from "../../../core/links";
import type { Obstacle } from "../obstacles";
import type { Autoscalers } from "./autoscalers";
import { canGrow, type Group } from "./groups";

// An empty group has no node to copy, so the autoscaler plans one from the group's node-template tags.

export const LAUNCH_SETTINGS: Target = {
  types: ["aws:ec2/launchTemplate:LaunchTemplate", "aws:ec2/launchConfiguration:LaunchConfiguration"],
  nameOf: (settings) => ({ name: knownText(settings, "name") }),
};

export function* missingTemplateTags(
  groups: readonly Group[],
  autoscalers: Autoscalers,
  links: Links,
  context: ReaderContext,
): Iterable<Obstacle> {
  for (const group of groups.filter((each) => !each.isManaged && startsFromZero(each))) {
    const { resource, tags } = group;
    if (!tags.isComplete || !(invitesAutoscaler(tags) || autoscalers.ownerOf(group))) continue;
    const untold = marksOf(resource, links, context).filter((mark) => {
      const tag = tags.values.get(tagFor(mark));
      // A taint's tag that has no valid effect is reported as that.
      const told =
        mark.kind === "label" || /:No(Schedule|Execute)/.test(tag?.string ?? "") ? tag?.string : undefined;
      return needsTag(mark) && (tag === undefined || (told !== undefined && (mark.value ?? told) !== told));
    });
    if (untold.length === 0) continue;
    const data = {
      tags: [...new Set(untold.map(tagFor))],
      kinds: [...new Set(untold.map(({ kind }) => kind))],
    };
    yield { id: "templateTagsMissing", data, on: resource };
  }
}

/** Of a managed group, the autoscaler reads the labels and taints from EKS, and none from the group's own tags. */
export function* templateTagsOnManagedGroups(groups: readonly Group[], links: Links): Iterable<Obstacle> {
  const added = mergeTags(links.ofType([TAG_TYPE]).map(ownTags));
  if (!added.isComplete || links.hasLeftOut([TAG_TYPE])) return;
  for (const { resource } of groups.filter((each) => each.isManaged && startsFromZero(each))) {
    const [labels, taints] = [resource.inputs.at("labels"), resource.inputs.at("taints")];
    const taintKeys = new Set(taints.items.map((taint) => taint.at("key").string));
    const lacks = {
      label: (key: string) => labels.at(key).isAbsent,
      taint: (key: string) => !taints.isUnknown && !taintKeys.has(undefined) && !taintKeys.has(key),
    };
    const tags = (["label", "taint"] as const)
      .flatMap((kind) =>
        after(`${TEMPLATE_PREFIX}${kind}/`, ownTags(resource).values.keys()).map((key) => ({
          kind,
          key,
          value: undefined,
        })),
      )
      .filter((mark) => needsTag(mark) && lacks[mark.kind](mark.key))
      .map(tagFor)
      .filter((tag) => !added.values.has(tag));
    if (tags.length > 0) yield { id: "templateTagsOnManagedGroup", data: { tags }, on: resource };
  }
}

function startsFromZero({ pool }: Group): boolean {
  return pool.min?.value === 0 && canGrow(pool);
}

function tagFor({ kind, key }: NodeMark): string {
  return `${TEMPLATE_PREFIX}${kind}/${key}`;
}

/** User data holds the cluster's endpoint, so a first preview has only an eks component's request to go by. */
function marksOf(group: Resource, links: Links, context: ReaderContext): readonly NodeMark[] {
  const { inputs } = group;
  const mixed = inputs.at("mixedInstancesPolicy", "launchTemplate", "launchTemplateSpecification");
  const byName = [
    inputs.at("launchTemplate", "name"),
    mixed.at("launchTemplateName"),
    inputs.at("launchConfiguration"),
  ];
  const byId = [inputs.at("launchTemplate", "id"), mixed.at("launchTemplateId")];
  const settings = [
    ...byName.map((field) => links.follow(group, field, LAUNCH_SETTINGS)),
    ...byId.map((field) => links.follow(group, field, LAUNCH_SETTINGS, () => ({ name: undefined }))),
  ].find((each) => each !== undefined);
  const marks = settings === undefined ? [] : context.read(launchMarks, settings);

  const request = selfManagedMaker(group, "", context) && context.parentOf(group)?.inputs;
  if (marks.length > 0 || request === undefined) return marks;
  const options = request.at("nodeGroupOptions");
  return marksInRequest(options.isAbsent ? request : options);
}

/** A launch template holds base64. A launch configuration holds either that or plain text. */
function launchMarks({ type, inputs }: Resource): NodeMark[] {
  const [encoded, plain] = type.endsWith(":LaunchTemplate")
    ? [inputs.at("userData").string]
    : [inputs.at("userDataBase64").string, inputs.at("userData").string];
  return marksInUserData(plain ?? Buffer.from(encoded ?? "", "base64").toString());
}
