import { drift, plausible, range } from "../../support/findings";
import { finds, ofType, passes } from "../../support/table";

const pool = ofType("scaleway:kubernetes/pool:Pool");
const on = (minSize, size, maxSize?) => ({ autoscaling: true, minSize, size, maxSize });

describe("Scaleway", () => {
  passes("a size beside autoscaling", pool(on(2, 2, 6)));
  passes("bounds that are switched off", pool({ size: 9, minSize: 3, maxSize: 2 }));
  finds(
    "a fixed fraction",
    pool({ size: 1.5 }),
    range("outOfRange", {
      size: "size = 1.5",
      role: "desired",
      needed: "a whole number",
      pool: "Scaleway",
    }).says(
      "size is 1.5. Scaleway needs a whole number. Set size to a whole number. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
    ),
  );
  finds(
    "swapped bounds under the earlier token",
    ofType("scaleway:index/kubernetesNodePool:KubernetesNodePool")(on(3, 3, 2)),
    range("boundsSwapped", { min: "minSize = 3", max: "maxSize = 2", pool: "Scaleway" }).says(
      "minSize is 3, but maxSize is 2. Scaleway refuses a minimum above the maximum. Raise the maximum. Or lower the minimum.",
    ),
  );
  finds(
    "a size outside the bounds as a doubt",
    pool(on(2, 1, 6)),
    plausible("belowMinimum", { desired: "size = 1", min: "minSize = 2", pool: "Scaleway" }).says(
      "size is 1, but minSize is 2. Scaleway may refuse that count on create or replace. Lower the minimum. Or set size to a number within the bounds. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
    ),
  );
  finds(
    "no maximum, and no drift from that default",
    pool(on(1, 3), { outputs: on(1, 3, 8) }),
    plausible("cannotGrow", { max: "maxSize = 3 (the default on create, taken from size)" }).says(
      "autoscaling is on, but maxSize is 3 (the default on create, taken from size), so a new pool cannot grow. Set maxSize to more than 3. A pool that runs more than its new maximum shrinks.",
    ),
  );
  finds(
    "no maximum and no nodes",
    pool(on(0, 0)),
    range("outOfRange", {
      size: "maxSize = 0 (the default on create, taken from size)",
      role: "max",
      needed: "at least 1",
      pool: "Scaleway",
    }).says(
      "maxSize is 0 (the default on create, taken from size). Scaleway needs at least 1. Set maxSize to at least 1. A pool that runs more than its new maximum shrinks.",
    ),
  );
  finds(
    "a minimum of 0 that creation replaces",
    pool(on(0, 1, 6)),
    plausible("minimumZeroReplaced").says(
      "minSize is 0, but the provider sends 1 when it creates a pool whose size is above 0. Once the pool exists, send the 0 with a refreshed update of it alone. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::scaleway:kubernetes/pool:Pool::subject`. If that is done, exempt the resource.",
    ),
  );
  passes("a minimum of 0 on an empty pool", pool(on(0, 0, 6)));
  finds(
    "drift",
    pool(on(1, 1, 6), { outputs: on(1, 1, 3) }),
    drift("autoscalingDrifted", {
      source: "State",
      declared: { bounds: ["maxSize = 6"] },
      actual: { bounds: ["maxSize = 3"] },
      pool: "Scaleway",
      address: "///",
    }),
  );
});
