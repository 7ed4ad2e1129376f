import type { Field } from "../../../core/field";
import { disrupts, safe } from "../../../core/fix";
import { type Check, defineCheck, doubt, fault, IN_CHARGE, PLAUSIBLE } from "../../check";
import type { Kinds } from "../../cloud";
import { describeFight, fightingCount } from "../../fight";
import { quantityAt } from "../../quantity";
import { isKnown } from "../../size";
import { clusterAutoscaler, DEPLOYMENT, hasOtherValues, isAutoscalerChart, RELEASE } from "./settings";
import { after, invitesAutoscaler, listTags, ownTags, TAG_TYPE, tagGroup, TEMPLATE_PREFIX } from "./tags";

// What one resource shows of the cluster autoscaler's set-up. All of it deploys, so none of it blocks.

export const BY_TAGS = "the group is tagged for the cluster autoscaler";

const TAG_VALUES = {
  taint: {
    isValid: ({ string = "" }: Field) => /:(NoSchedule|NoExecute|PreferNoSchedule)/.test(string),
    needed: 'a value such as "true:NoSchedule", which ends in :NoSchedule, :NoExecute or :PreferNoSchedule',
  },
  resources: {
    isValid: (value: Field) => quantityAt(value) !== undefined,
    needed: 'a Kubernetes quantity, such as "1" or "100Gi"',
  },
};

export const countOnTaggedGroup = defineCheck({
  id: "countBesideScaler",
  policy: IN_CHARGE,
  summary: "A count on a group that is tagged for the cluster autoscaler",
  *find(group, [pool]) {
    const count = fightingCount(pool);
    if (pool !== undefined && count !== undefined && invitesAutoscaler(ownTags(group)))
      yield fault({ count, scaler: BY_TAGS, pool });
  },
  message: describeFight,
});

const badTag = (kind: keyof typeof TAG_VALUES): Check =>
  defineCheck({
    id: "templateTagDropped",
    policy: PLAUSIBLE,
    summary: "A node-template tag whose value the cluster autoscaler cannot read",
    *find(resource) {
      for (const [tag, value] of ownTags(resource).values)
        if (
          tag.startsWith(`${TEMPLATE_PREFIX}${kind}/`) &&
          value.string !== undefined &&
          !TAG_VALUES[kind].isValid(value)
        )
          yield doubt({ tag, kind });
    },
    message: (found) => [
      `The cluster autoscaler cannot read the value of ${listTags([found.tag])}, and drops it in silence.`,
      tagGroup(`that tag with ${TAG_VALUES[found.kind].needed}`),
    ],
  });
export const badTaintTag = badTag("taint");
export const badResourceTag = badTag("resources");

const chartInstallsNothing = defineCheck({
  id: "chartInstallsNothing",
  policy: PLAUSIBLE,
  summary: "The cluster autoscaler's chart, with values that name no cluster and no group",
  *find(chart) {
    if (!isAutoscalerChart(chart) || hasOtherValues(chart)) return;
    const values = chart.inputs.at("values");
    const switches = [
      ...["clusterName", "namespace", "labels"].map((key) => values.at("autoDiscovery", key)),
      values.at("autoscalingGroups"),
    ];
    const isGiven = ({ isUnknown, string, number, items, keys }: Field): boolean =>
      isUnknown || Boolean(string) || number !== undefined || items.length + keys.length > 0;
    if (!switches.some(isGiven))
      yield doubt({ hasDottedKey: after("autoDiscovery.", values.keys).length > 0 });
  },
  message: ({ hasDottedKey }) => [
    "The values have neither autoDiscovery.clusterName nor autoscalingGroups, so the chart installs no autoscaler, and still succeeds.",
    hasDottedKey && "A key with a dot in it is not read as a path.",
    disrupts(
      "nestChartValues",
      "Write values: { autoDiscovery: { clusterName } }, or list autoscalingGroups. The autoscaler then starts, and can also remove idle nodes.",
    ),
  ],
});

const namedGroupInvalid = defineCheck({
  id: "namedGroupInvalid",
  policy: PLAUSIBLE,
  summary: "A group in the cluster autoscaler's settings that lacks a name, or valid bounds",
  *find(resource, _, { read }) {
    for (const { path, name, min, max } of read(clusterAutoscaler, resource)?.groups ?? []) {
      const isIncomplete = name.isAbsent || name.string === "" || min === undefined || max === undefined;
      if (isIncomplete || (isKnown(min) && (min.value < 0 || (isKnown(max) && max.value < min.value))))
        yield doubt({ path });
    }
  },
  message: ({ path }) => [
    `${path} is no valid group, so the cluster autoscaler stops as it starts.`,
    safe(
      "completeNamedGroup",
      "Give it a name, a minimum of 0 or more, and a maximum that is not below that.",
    ),
  ],
});

export const autoscalerSetUp: Kinds = {
  [RELEASE]: { checks: [chartInstallsNothing, namedGroupInvalid] },
  "kubernetes:helm.sh/v3:Chart": { checks: [chartInstallsNothing] },
  "kubernetes:helm.sh/v4:Chart": { checks: [chartInstallsNothing] },
  [DEPLOYMENT]: {
    concerns: (resource, { read }) => read(clusterAutoscaler, resource) !== undefined,
    checks: [namedGroupInvalid],
  },
  [TAG_TYPE]: { checks: [badTaintTag, badResourceTag] },
};
