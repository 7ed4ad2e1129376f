import { disrupts, either, safe } from "../../../core/fix";
import type { ReaderContext } from "../../../core/reader";
import type { Resource } from "../../../core/resource";
import { CAN_SCALE, defineCheck, faultOn } from "../../check";
import { selfManagedMaker } from "../eks-components";
import { canGrow, type Group, groupsIn } from "../groups";
import { templateOf } from "../launch-template";
import { autoscalersIn } from "./installed";
import { marksInRequest, marksInUserData, needsTag, type NodeMark } from "./node-marks";
import {
  after,
  invitesAutoscaler,
  listTags,
  mergeTags,
  ownTags,
  TAG_TYPE,
  tagGroup,
  TEMPLATE_PREFIX,
} from "./tags";

// An empty group has no node to copy, so the autoscaler plans one from the group's node-template tags.

const WITHOUT_TAG = {
  label: "Without a label's tag, a pod that selects the label starts no node.",
  taint: "Without a taint's tag, nodes start for pods that cannot run on them.",
};

export const templateTagsMissing = defineCheck({
  id: "templateTagsMissing",
  policy: CAN_SCALE,
  summary: "A group with a minimum of 0, whose nodes get a label or taint that no node-template tag has",
  *findInStack(stack) {
    for (const group of stack.once(groupsIn).filter((each) => !each.isManaged && startsFromZero(each))) {
      const { resource, tags } = group;
      if (!tags.isComplete || !(invitesAutoscaler(tags) || stack.once(autoscalersIn).ownerOf(group)))
        continue;
      const untold = marksOf(resource, stack).filter((mark) => {
        const tag = tags.values.get(tagFor(mark));
        // A taint's tag that has no valid effect is reported as that.
        const told =
          mark.kind === "label" || /:No(Schedule|Execute)/.test(tag?.string ?? "") ? tag?.string : undefined;
        return needsTag(mark) && (tag === undefined || (told !== undefined && (mark.value ?? told) !== told));
      });
      const kinds = [...new Set(untold.map(({ kind }) => kind))];
      if (untold.length > 0) yield faultOn(resource, { tags: [...new Set(untold.map(tagFor))], kinds });
    }
  },
  message: ({ tags, kinds }) => [
    "The group's minimum is 0, and the autoscaler knows an empty group's nodes only by its tags. These are missing, or differ from what the nodes get.",
    kinds.map((kind) => WITHOUT_TAG[kind]),
    tagGroup(
      `${listTags(tags)}, with the nodes' own values${kinds.includes("taint") ? " (for a taint, value:Effect)" : ""}`,
    ),
  ],
});

export const templateTagsOnManagedGroup = defineCheck({
  id: "templateTagsOnManagedGroup",
  policy: CAN_SCALE,
  summary: "A node-template tag on a managed group, which has no such label or taint",
  // Of a managed group, the autoscaler reads the labels and taints from EKS, and none from the group's own tags.
  *findInStack({ links, once }) {
    const added = mergeTags(links.ofType([TAG_TYPE]).map(ownTags));
    if (!added.isComplete || links.hasLeftOut([TAG_TYPE])) return;
    for (const { resource } of once(groupsIn).filter((each) => each.isManaged && startsFromZero(each))) {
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
      if (tags.length > 0) yield faultOn(resource, { tags });
    }
  },
  message: ({ tags }) => [
    `The group has ${listTags(tags)}, with no such label or taint. A managed group's tags never reach its Auto Scaling group, so the autoscaler does not see them when it plans a node for the empty group.`,
    either(
      safe(
        "tagThroughResource",
        "Put each on the Auto Scaling group with an aws.autoscaling.Tag, which changes no node.",
      ),
      disrupts(
        "markManagedGroup",
        "Add each to the group's labels or taints, which its running nodes get too.",
      ),
    ),
  ],
});

function startsFromZero({ pool }: Group): boolean {
  return pool.min?.value === 0 && canGrow(pool);
}

function tagFor({ kind, key }: NodeMark): string {
  return `${TEMPLATE_PREFIX}${kind}/${key}`;
}

/** User data holds the cluster's endpoint, so a first preview has only an eks component's request to go by. */
function marksOf(group: Resource, context: ReaderContext): readonly NodeMark[] {
  const template = templateOf(group, context);
  const marks = template === undefined ? [] : context.read(launchMarks, template.resource);

  const request = selfManagedMaker(group, "", context) && context.parentOf(group)?.inputs;
  if (marks.length > 0 || request === undefined) return marks;
  const options = request.at("nodeGroupOptions");
  return marksInRequest(options.isAbsent ? request : options);
}

/** A launch template holds base64. A launch configuration holds either that or plain text. */
function launchMarks({ type, inputs }: Resource): NodeMark[] {
  const [encoded, plain] = type.endsWith(":LaunchTemplate")
    ? [inputs.at("userData").string ?? inputs.at("launchTemplateData", "userData").string]
    : [inputs.at("userDataBase64").string, inputs.at("userData").string];
  return marksInUserData(plain ?? Buffer.from(encoded ?? "", "base64").toString());
}
