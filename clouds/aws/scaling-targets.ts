import type { Field } from "../../core/field";
import { safe } from "../../core/fix";
import { listOf } from "../../core/text";
import { defineCheck, doubt, fault, IN_CHARGE, PLAUSIBLE } from "../check";
import type { Kind, Kinds } from "../cloud";
import { describeFight, fightingCount } from "../fight";
import { outsideBounds, type Sizes, sizesAt, type Traits } from "../pool";
import { isPositive, sizeUnless } from "../size";
import { describe } from "../wording";
import { SCHEDULE_WORDS } from "./schedules";

const TARGET: Traits = { cloud: "Application Auto Scaling", isAuxiliary: true };
const BATCH: Traits = {
  cloud: "Batch",
  isAuxiliary: true,
  hasOptionalCount: true,
  pinnedCount: "stopsUpdates",
  ...outsideBounds("refused"),
};
/** The provider drops a maximum of 0, and the request then lacks a field that Batch requires. */
const BRIDGED_BATCH: Traits = { ...BATCH, lowest: { max: 1 } };

const sizesOnFargate = defineCheck({
  id: "sizesOnFargate",
  policy: PLAUSIBLE,
  summary: "A minimum or desired size in a Batch environment on Fargate",
  *find({ inputs }, [pool]) {
    const sizes = [pool?.min, pool?.desired].filter(isPositive);
    if (sizes.length > 0 && isFargate(inputs)) yield doubt({ sizes });
  },
  message: ({ sizes }) => [
    `${listOf(sizes.map(describe))}, but Batch takes no minimum or desired size for Fargate.`,
    safe("removeFargateSizes", `Remove ${listOf(sizes.map(({ path }) => path))}, and keep only the maximum.`),
  ],
});

const countOnManaged = defineCheck({
  id: "countBesideScaler",
  policy: IN_CHARGE,
  summary: "Desired vCPUs in a Batch environment that Batch manages",
  *find({ inputs }, [pool]) {
    const count = fightingCount(pool);
    if (
      pool &&
      isPositive(count) &&
      inputs.at("type").string?.toUpperCase() === "MANAGED" &&
      !isFargate(inputs)
    )
      yield fault({ count, scaler: "Batch scales a managed environment itself", pool });
  },
  message: describeFight,
});

export const scalingTargets: Kinds = {
  "aws:appautoscaling/target:Target": targetAt(),
  "aws:appautoscaling/scheduledAction:ScheduledAction": {
    ...targetAt("scalableTargetAction"),
    keyWords: SCHEDULE_WORDS,
  },
  "aws-native:applicationautoscaling:ScalableTarget": targetAt(),
  "aws:batch/computeEnvironment:ComputeEnvironment": batch(BRIDGED_BATCH, (resources) => ({
    ...sizesAt(resources, "minVcpus", undefined, "maxVcpus"),
    // The provider does not send a desired 0, and Batch then starts at the minimum.
    desired: sizeUnless(0, resources.at("desiredVcpus")),
  })),
  "aws-native:batch:ComputeEnvironment": batch(BATCH, (resources) =>
    sizesAt(resources, "minvCpus", "desiredvCpus", "maxvCpus"),
  ),
};

function targetAt(...keys: string[]): Kind {
  return {
    read: ({ inputs }) => [
      { key: "", traits: TARGET, ...sizesAt(inputs.at(...keys), "minCapacity", undefined, "maxCapacity") },
    ],
    keyWords: /\b((auto)?scaling|scalable) targets?\b/,
  };
}

function batch(traits: Traits, sizesOf: (resources: Field) => Sizes): Kind {
  return {
    read: ({ inputs }) => [{ key: "", traits, ...sizesOf(inputs.at("computeResources")) }],
    checks: [countOnManaged, sizesOnFargate],
    keyWords: /\b(batch|compute environments?)\b/,
  };
}

function isFargate(inputs: Field): boolean {
  return /^FARGATE/i.test(inputs.at("computeResources", "type").string ?? "");
}
