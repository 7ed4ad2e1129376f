import { UNKNOWN } from "../../../testing";
import { canScale, autoscaler, compatible, drift, plausible, range } from "../../support/findings";
import { finds, ofType, passes } from "../../support/table";

const pool = ofType("linode:index/lkeNodePool:LkeNodePool");
const cluster = (...pools) => ofType("linode:index/lkeCluster:LkeCluster")({ pools });

describe("Linode", () => {
  passes("one node", pool({ nodeCount: 1 }));
  finds(
    "no nodes as a doubt",
    pool({ nodeCount: 0 }),
    plausible("emptyPool", { count: "nodeCount = 0" }).says(
      "nodeCount is 0, which only LKE Enterprise accepts. If the cluster has that tier, exempt the resource. Or set nodeCount to at least 1. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
    ),
  );
  passes(
    "no nodes in an Enterprise cluster",
    ofType("linode:index/lkeCluster:LkeCluster")({ tier: "enterprise", pools: [{ count: 0 }] }),
  );
  finds(
    "a negative count",
    pool({ nodeCount: -1 }),
    range("outOfRange", {
      size: "nodeCount = -1",
      role: "desired",
      needed: "at least 0",
      pool: "Linode",
    }).says(
      "nodeCount is -1. Linode needs at least 0. Set nodeCount to at least 0. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
    ),
  );
  passes("an autoscaler without a count", cluster({ autoscaler: { min: 2, max: 6 } }));
  passes(
    "an unknown autoscaler or pool",
    cluster({ autoscaler: UNKNOWN }, { autoscaler: UNKNOWN, count: 1 }, UNKNOWN, null),
  );
  finds(
    "swapped bounds",
    cluster({ count: 1 }, { autoscaler: { min: 3, max: 2 } }),
    range("boundsSwapped", {
      min: "pools[1].autoscaler.min = 3",
      max: "pools[1].autoscaler.max = 2",
      pool: "Linode",
    }).says(
      "pools[1].autoscaler.min is 3, but pools[1].autoscaler.max is 2. Linode refuses a minimum above the maximum. Raise the maximum. Or lower the minimum.",
    ),
  );
  finds(
    "a count outside the bounds",
    cluster({ count: 1, autoscaler: { min: 2, max: 6 } }),
    autoscaler("pinnedCount", {
      count: "pools[0].count = 1",
      harm: "resizesAfterRefresh",
      isOptional: false,
    }),
    plausible("belowMinimum", {
      desired: "pools[0].count = 1",
      min: "pools[0].autoscaler.min = 2",
      pool: "Linode",
    }).says(
      "pools[0].count is 1, but pools[0].autoscaler.min is 2. Linode may refuse that count. Lower the minimum. Or set pools[0].count to a number within the bounds. With any such edit, the provider may also send the count, which shrinks a pool that has grown.",
    ),
  );
  finds(
    "neither a count nor an autoscaler",
    pool({ type: "g6-standard-2" }),
    compatible("noCountOrAutoscaler", { countPath: "nodeCount", autoscalerPath: "autoscaler" }).says(
      "Neither nodeCount nor autoscaler is set, and Linode needs one of them. Set nodeCount to at least 1. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
    ),
  );
  finds(
    "drift",
    pool({ autoscaler: { min: 1, max: 2 } }, { outputs: { nodeCount: 1 } }),
    drift("autoscalingDrifted", {
      source: "State",
      declared: { isOn: true, bounds: ["autoscaler.min = 1", "autoscaler.max = 2"] },
      actual: { isOn: false, bounds: [] },
      pool: "Linode",
      address: "///",
    }),
  );
  passes(
    "an autoscaler that is unknown in the plan",
    pool({ autoscaler: { min: 1, max: 2 } }, { outputs: { autoscaler: UNKNOWN } }),
  );
});

describe("a Linode pool of its own", () => {
  const stack = (externalPoolTags?) => [
    ofType("linode:index/lkeCluster:LkeCluster")(
      { pools: [{ count: 3 }], externalPoolTags },
      { name: "shop", outputs: { id: "42" } },
    ),
    ofType("linode:index/lkeNodePool:LkeNodePool")({ clusterId: 42, nodeCount: 6, tags: ["external"] }),
  ];
  const found = canScale("poolNotExternal", { cluster: "shop" });
  finds(
    "one that its cluster would delete",
    stack(),
    found.says(
      `The pool has none of the externalPoolTags of the cluster "shop", so a later update of the cluster deletes it. Give the pool a tag, and list that tag in the cluster's externalPoolTags. Neither changes a node.`,
    ),
  );
  finds("one that has another tag", stack(["other"]), found);
  passes("one that has such a tag", stack(["other", "external"]));
});
