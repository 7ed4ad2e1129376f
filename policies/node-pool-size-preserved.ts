import { either } from "../core/fix";
import type { Gap, ReaderContext } from "../core/reader";
import { defineRule, type MessagesFor } from "../core/rule";
import { listOf } from "../core/text";
import { gap } from "../readers/gaps";
import { sizedThings } from "../readers/node-pools";
import { releaseOfStack } from "../readers/node-pools/aws/eks-release";
import { FIXED_IN, lostZeros, possiblyLostZeros } from "../readers/node-pools/aws/eks-zeros";
import { isPoolType } from "../readers/node-pools/clouds";
import type { LostZeros } from "../readers/node-pools/faults";
import type { KnownSize } from "../readers/node-pools/size";
import { cloudFaults, reportCertain } from "./shared/cloud-faults";
import { fix } from "./shared/node-pool-fixes";
import { describe, listSizes } from "./shared/wording";

interface EksZeros {
  zeroReplaced: { lost: readonly KnownSize[] };
  zeroPossiblyReplaced: { suspects: readonly KnownSize[]; version: string | undefined };
}

const UPGRADE = `${fix.upgradeEks(FIXED_IN)} ${fix.replaceZerosFirst()}`;

const messages: MessagesFor<EksZeros & LostZeros> = {
  zeroReplaced: ({ lost }) =>
    `${subject(lost.map(({ path }) => path))} 0 in the program, but the node group would get ` +
    `${listOf(lost.map(({ value }) => String(value)))}: @pulumi/eks before ${FIXED_IN} replaces a zero with its default. ${UPGRADE}`,
  zeroPossiblyReplaced: ({ suspects, version }) =>
    `${listSizes(suspects)}, which @pulumi/eks ${version} also puts in place of a 0. Policies cannot see what the program gave the eks component, ` +
    `so a zero cannot be told from a default. ${UPGRADE} ${fix.exemptPool("these are the sizes that you want")}`,
  zeroBesideOptions: ({ asked, given, fromPath }) =>
    `${asked.path} is 0 in the program, but the default node group would get ${given} ` +
    `(${fromPath === undefined ? "the default of @pulumi/eks" : `from ${fromPath}`}): eks drops a zero that stands ` +
    `beside nodeGroupOptions. ${fix.moveZeroIntoOptions()}`,
  desiredZeroDropped: ({ min, pool }) =>
    `desiredCapacity is 0, but ${describe(min)}. On create the provider does not send the 0, so the group starts with ` +
    `${min.value}; on update Auto Scaling refuses it. ` +
    (pool.limits.hasOptionalCount
      ? either(fix.leaveCountOut("desiredCapacity"), fix.zeroMinimumToo())
      : fix.zeroMinimumToo()),
  scheduleSendsZero: ({ paths }) =>
    `${subject(paths)} left out, and the provider sends its default of 0 for that on create or replace, so the schedule ` +
    `would set 0 on the group. ${either(fix.leaveSizeAlone(), fix.scheduleZero())}`,
};

export const nodePoolSizePreserved = defineRule({
  name: "node-pool-size-preserved",
  displayName: "A size of zero is preserved",
  description: "The sizes that the program asks for must reach the cloud.",
  level: "mandatory",
  severity: "high",
  tags: ["node-pools", "cost"],
  remediationSteps:
    "Follow the message, and read the next preview. Once a zero gets through, a group that already exists shrinks to it.",
  messages,
  covers: isPoolType,
  resource(resource, context) {
    for (const pool of context.read(sizedThings, resource)) {
      const [lost, suspects] = [lostZeros(pool), possiblyLostZeros(pool)];
      const { replacesZeros, version } = pool.eks?.release ?? {};
      if (lost.length > 0) context.report("zeroReplaced", { lost });
      if (suspects.length === 0) continue;
      if (replacesZeros) context.report("zeroPossiblyReplaced", { suspects, version });
      // The eks provider can arrive after the group.
      else context.gapAtEnd(() => unknownRelease(suspects, context));
    }
    reportCertain(cloudFaults("lostZeros", resource, context), context);
  },
  remediate: (resource, { read }) =>
    resource.type === "aws:eks/nodeGroup:NodeGroup"
      ? read(sizedThings, resource)
          .flatMap(lostZeros)
          .map(({ path }) => ({ path, value: 0 }))
      : [],
});

function unknownRelease(suspects: readonly KnownSize[], context: ReaderContext): Gap | undefined {
  const { replacesZeros, version } = releaseOfStack(context);
  return replacesZeros === false ? undefined : gap("unknownEksRelease", { suspects, version });
}

function subject(paths: readonly string[]): string {
  return `${listOf(paths)} ${paths.length > 1 ? "are" : "is"}`;
}
