import { type Difference, differences } from "../../core/differences";
import { disrupts } from "../../core/fix";
import { segmentsOf } from "../../core/property-path";
import { listOf } from "../../core/text";
import { defineCheck, EDIT_SAFE, fault } from "../check";
import type { Versioning } from "../versions";
import { listPaths } from "../wording";
import { EKS_CLUSTER, follow } from "./links";

export const EKS_VERSIONS: Versioning = {
  cloud: "EKS",
  // Kubernetes's own policy on version skew, to which the EKS user guide refers.
  mostBehind: 3,
  planeAt: ({ inputs }) => inputs.at("version"),
  runningAt: ["version"],
  versionsOf: ({ inputs }) => [inputs.at("version")],
  clusterOf: (group, { links }) => follow(group, group.inputs.at("clusterName"), EKS_CLUSTER, links),
};

// From the reference for AWS::EKS::Nodegroup, whose handler also serves aws-native, through Cloud Control.
const VERSION = /^(release)?version$/i;
const GOES_WITH_VERSION = /^((release)?version|forceUpdateEnabled|launchTemplate)$/i;
const REPLACES =
  /^(amiType|capacityType|clusterName|diskSize|instanceTypes|nodegroupName|nodeRole|remoteAccess|subnets)$/i;

export const versionNotAlone = defineCheck({
  id: "versionNotAlone",
  policy: EDIT_SAFE,
  summary: "In aws-native or CloudFormation, a new version or release together with another change",
  *findInEdit({ updates, plan }) {
    for (const { pool } of updates) {
      const { block, traits } = pool.declared;
      const before = pool[plan.from]?.block ?? block;
      // An unknown value may turn out to be the old one.
      const edits = [...(traits.isInTemplate ? differences(before, block) : plan.edits)].filter(
        ({ before, after }) => !before.isUnknown && !after.isUnknown,
      );
      const isOf = (keys: RegExp) => (edit: Difference) =>
        keys.test(segmentsOf(edit.path.slice(block.path.length))[0] ?? "");
      const paths = edits.filter(isOf(VERSION)).flatMap(({ path, after }) => (after.isAbsent ? [] : path));
      const others = edits.filter((edit) => !isOf(GOES_WITH_VERSION)(edit)).map(({ path }) => path);
      if (paths.length > 0 && others.length > 0 && !edits.some(isOf(REPLACES)))
        yield { ...fault({ paths, others }), pool };
    }
  },
  message: ({ paths, others }) => [
    `The update will fail: AWS refuses to change a group's version together with anything else.`,
    `It changes ${listOf(paths)}, and also ${listPaths(others)}.`,
    disrupts(
      "versionAlone",
      "Apply the other changes first, and then the version alone, which rolls the nodes.",
    ),
  ],
});
