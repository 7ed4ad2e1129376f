import { range } from "../../../support/findings";
import { finds, ofType, passes } from "../../../support/table";

describe("AWS scaling targets", () => {
  const target = ofType("aws:appautoscaling/target:Target");
  const batch = (minVcpus, desiredVcpus, maxVcpus) =>
    ofType("aws:batch/computeEnvironment:ComputeEnvironment")({
      computeResources: { minVcpus, desiredVcpus, maxVcpus },
    });
  const nativeBatch = (minvCpus, desiredvCpus, maxvCpus) =>
    ofType("aws-native:batch:ComputeEnvironment")({ computeResources: { minvCpus, desiredvCpus, maxvCpus } });
  const swapped = { minCapacity: 3, maxCapacity: 2 };

  passes("a target at 0", target({ minCapacity: 0, maxCapacity: 0 }));
  finds(
    "a swapped target",
    target(swapped),
    range(
      "minCapacity is 3, but maxCapacity is 2. Application Auto Scaling refuses a minimum above the maximum. Raise the maximum, or lower the minimum.",
    ),
  );
  finds(
    "an aws-native one",
    ofType("aws-native:applicationautoscaling:ScalableTarget")(swapped),
    range(
      "minCapacity is 3, but maxCapacity is 2. Application Auto Scaling refuses a minimum above the maximum. Raise the maximum, or lower the minimum.",
    ),
  );
  finds(
    "a scheduled action",
    ofType("aws:appautoscaling/scheduledAction:ScheduledAction")({ scalableTargetAction: swapped }),
    range(
      "scalableTargetAction.minCapacity is 3, but scalableTargetAction.maxCapacity is 2. Application Auto Scaling refuses a minimum above the maximum. Raise the maximum, or lower the minimum.",
    ),
  );
  passes("Batch on Fargate, with only a maximum", batch(undefined, undefined, 16));
  passes("a desired 0 in Batch, which is not sent", batch(4, 0, 16));
  finds(
    "Batch above its maximum",
    batch(0, 17, 16),
    range(
      "computeResources.desiredVcpus is 17, but computeResources.maxVcpus is 16. Batch refuses a size above the maximum. Raise the maximum, or lower the size.",
    ),
  );
  finds(
    "Batch below its minimum",
    batch(4, 2, 16),
    range(
      "computeResources.desiredVcpus is 2, but computeResources.minVcpus is 4. Batch refuses a size below the minimum. Raise the size, or lower the minimum.",
    ),
  );
  finds(
    "aws-native Batch above its maximum",
    nativeBatch(0, 17, 16),
    range(
      "computeResources.desiredvCpus is 17, but computeResources.maxvCpus is 16. Batch refuses a size above the maximum. Raise the maximum, or lower the size.",
    ),
  );
  finds(
    "aws-native Batch below its minimum",
    nativeBatch(4, 2, 16),
    range(
      "computeResources.desiredvCpus is 2, but computeResources.minvCpus is 4. Batch refuses a size below the minimum. Raise the size, or lower the minimum.",
    ),
  );
});
