import { autoscaler, drift, plausible, range } from "../../support/findings";
import { finds, ofType, passes } from "../../support/table";

const pool = ofType("digitalocean:index/kubernetesNodePool:KubernetesNodePool");
const on = (minNodes?, maxNodes?, nodeCount?) => ({ autoScale: true, minNodes, maxNodes, nodeCount });

describe("DigitalOcean", () => {
  passes("autoscaling from 0", pool(on(0, 3)));
  passes("a count of 0 beside it", pool(on(1, 3, 0)));
  passes("bounds that are switched off", pool({ nodeCount: 9, minNodes: 3, maxNodes: 2 }));
  passes("a configured zero that reached a fixed pool", {
    resources: [pool({ nodeCount: 0 })],
    stackConfig: { nodeCount: 0 },
  });
  finds(
    "a cluster's swapped bounds",
    ofType("digitalocean:index/kubernetesCluster:KubernetesCluster")({ nodePool: on(3, 2) }),
    range("boundsSwapped", {
      min: "nodePool.minNodes = 3",
      max: "nodePool.maxNodes = 2",
      pool: "DigitalOcean",
    }).says(
      "nodePool.minNodes is 3, but nodePool.maxNodes is 2. DigitalOcean refuses a minimum above the maximum. Raise the maximum. Or lower the minimum.",
    ),
  );
  finds(
    "a count outside the bounds",
    pool(on(1, 3, 4)),
    autoscaler("pinnedCount", { count: "nodeCount = 4", harm: "resizes", isOptional: false }).says(
      'nodeCount is 4 while autoscaling is on. An update can resize the pool back to that count. Add "nodeCount" to ignoreChanges.',
    ),
    plausible("aboveMaximum", { desired: "nodeCount = 4", max: "maxNodes = 3", pool: "DigitalOcean" }).says(
      "nodeCount is 4, but maxNodes is 3. The provider uses the minimum in place of that count. Raise the maximum. Or set nodeCount to a number within the bounds. With any such edit, the provider may also send the count, which shrinks a pool that has grown.",
    ),
  );
  finds(
    "no maximum",
    pool(on(1)),
    plausible("noMaximum", {
      switchPath: "autoScale",
      path: "maxNodes",
      cloud: "DigitalOcean",
      isRefusedOnUpdate: false,
    }).says(
      "autoScale is true without maxNodes, which DigitalOcean may refuse. Set maxNodes to at least 1. A pool that runs more than its new maximum shrinks.",
    ),
  );
  finds(
    "drift",
    pool(on(1, 3), { outputs: { autoScale: false } }),
    drift("autoscalingDrifted", {
      source: "State",
      declared: { isOn: true, bounds: ["minNodes = 1", "maxNodes = 3"] },
      actual: { isOn: false, bounds: [] },
      pool: "DigitalOcean",
      address: "///",
    }),
  );
});
