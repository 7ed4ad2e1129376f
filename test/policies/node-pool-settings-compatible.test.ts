import { UNKNOWN } from "../../testing";
import { compatible, plausible } from "../support/findings";
import { deployedPool, gkeCluster, gkePool } from "../support/resources";
import { finds, passes } from "../support/table";

describe("node-pool-settings-compatible", () => {
  finds(
    "both GKE counts, even when equal",
    gkePool({ initialNodeCount: 1, nodeCount: 1 }),
    compatible("bothCounts", {
      initial: "initialNodeCount = 1",
      count: "nodeCount = 1",
      isInline: false,
    }).says(
      "initialNodeCount is 1 and nodeCount is 1. The provider refuses both together, so this fails on create or replace. Remove initialNodeCount, and its entry in ignoreChanges if it has one. Do not edit it: a new value replaces the pool.",
    ),
  );
  finds(
    "both counts in an inline pool",
    gkeCluster({ nodePools: [{ nodeCount: 2 }, { initialNodeCount: 2, nodeCount: 5 }] }),
    compatible("bothCounts", {
      initial: "nodePools[1].initialNodeCount = 2",
      count: "nodePools[1].nodeCount = 5",
      isInline: true,
    }).says(
      "nodePools[1].initialNodeCount is 2 and nodePools[1].nodeCount is 5. The provider refuses both together, so this fails on create or replace. Remove initialNodeCount, and its entry in ignoreChanges if it has one. Do not edit it: a new value replaces the cluster.",
    ),
  );
  finds(
    "a negative initial count beside a count",
    gkePool({ initialNodeCount: -1, nodeCount: 1 }),
    compatible("bothCounts", { initial: "initialNodeCount = -1", count: "nodeCount = 1", isInline: false }),
  );
  passes("an initial count of 0", gkePool({ initialNodeCount: 0, nodeCount: 1 }));
  passes("a count of 0", gkePool({ initialNodeCount: 1, nodeCount: 0 }));
  passes("an unknown count", gkePool({ initialNodeCount: 1, nodeCount: UNKNOWN }));
  passes("both counts in outputs only", deployedPool({ nodeCount: 3 }, { initialNodeCount: 3 }));
  finds(
    "only a doubt when one of them is ignored",
    gkePool({ initialNodeCount: 1, nodeCount: 3 }, { ignoreChanges: ["initialNodeCount"] }),
    plausible("bothCounts", {
      initial: "initialNodeCount = 1, ignored",
      count: "nodeCount = 3",
      isInline: false,
      restsOnIgnored: true,
    }).says(
      "initialNodeCount is 1 (under ignoreChanges, so taken from state once the resource exists) and nodeCount is 3. The provider refuses both together, so this fails on create or replace. Remove initialNodeCount, and its entry in ignoreChanges if it has one. Do not edit it: a new value replaces the pool. On a pool that exists, Pulumi takes a value under ignoreChanges from state, and not from the program.",
    ),
  );
});
