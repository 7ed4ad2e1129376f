import assert from "node:assert/strict";
import { UNKNOWN } from "../../testing";
import { unreadableFault } from "../../tools/acceptance/unreadable";
import { canScale, compatible, limits } from "../support/findings";
import { gkePool } from "../support/resources";
import { deploymentOf } from "../support/states";
import { finds, ofType, passes } from "../support/table";

const cluster = (inputs, more = {}) =>
  ofType("gcp:container/cluster:Cluster")(
    { name: "shop", location: "us-east1-b", ...inputs },
    { name: "shop", ...more },
  );
const pool = (inputs) => gkePool({ cluster: "shop", location: "us-east1-b", nodeCount: 4, ...inputs });
const ZONES = { initialNodeCount: 1, nodeLocations: ["us-east1-c", "us-east1-d"] };

describe("the cluster of a GKE pool", () => {
  const onAutopilot = compatible("poolOnAutopilot", { cluster: "shop" });
  finds(
    "one that leaves out the pool's project",
    [cluster({ enableAutopilot: true }), pool({ project: "acme" })],
    onAutopilot,
  );
  finds(
    "one whose project the pool leaves out",
    [cluster({ enableAutopilot: true, project: "acme" }), pool({})],
    onAutopilot,
  );
  passes("one in another project", [
    cluster({ enableAutopilot: true, project: "other" }),
    pool({ project: "acme" }),
  ]);
  passes("one whose project is not known", [
    cluster({ enableAutopilot: true, project: UNKNOWN }),
    pool({ project: "acme" }),
  ]);
  passes("a namesake of the one with the pool's own project", [
    cluster({ enableAutopilot: true }, { name: "namesake" }),
    cluster({ project: "acme", initialNodeCount: 1 }),
    pool({ project: "acme" }),
  ]);
  finds(
    "a pool that is too large in the zones of such a cluster",
    {
      resources: [cluster(ZONES), pool({ project: "acme" })],
      config: { "node-pool-within-limits": { limits: [{ maxNodes: 10 }] } },
    },
    limits("aboveLimit", { size: "nodeCount = 4", role: "desired", zones: 3, limit: 10, pool: "GKE" }),
  );
});

describe("a GKE cluster's ignored count beside nodePools", () => {
  const inputs = { initialNodeCount: 1, nodePools: [{ name: "web", nodeCount: 1 }] };
  const ignoreChanges = ["initialNodeCount"];
  finds(
    "that of a new cluster",
    cluster(inputs, { ignoreChanges }),
    canScale("ignoredCountBesidePools", { initial: "initialNodeCount = 1, ignored" }, "shop").says(
      "initialNodeCount is 1, and the cluster has nodePools. ignoreChanges does not apply to a create, and GKE refuses both together. If it is new, remove initialNodeCount.",
    ),
  );
  passes(
    "that of one that exists",
    cluster(inputs, { ignoreChanges, outputs: { ...inputs, endpoint: "192.0.2.1" } }),
  );
});

describe("a value that cannot be read", () => {
  const nodeConfig = { machineType: "e2-small" };
  const STACKS = {
    "an imported cluster": [
      cluster({
        initialNodeCount: 2,
        nodeConfig,
        nodePools: [{ name: "default-pool", initialNodeCount: 2, nodeCount: 3 }],
      }),
    ],
    "an imported pool": [
      pool({ initialNodeCount: 1, instanceGroupUrls: ["https://compute.example.test/a"] }),
    ],
    "a pool that is large enough in its cluster's zones": [
      cluster({ ...ZONES, initialNodeCount: 4 }),
      pool({ nodeCount: 2 }),
    ],
    "an eks group that lost its zero": [
      {
        type: "eks:index:ManagedNodeGroup",
        name: "a",
        inputs: { scalingConfig: { minSize: 0, desiredSize: 1, maxSize: 3 } },
      },
      {
        type: "aws:eks/nodeGroup:NodeGroup",
        name: "a",
        parent: "a",
        inputs: { scalingConfig: { minSize: 1, desiredSize: 1, maxSize: 3 } },
      },
    ].map((each, index) =>
      index === 0
        ? each
        : {
            ...each,
            parent: undefined,
            saved: {
              urn: "urn:pulumi:dev::shop::eks:index:ManagedNodeGroup$aws:eks/nodeGroup:NodeGroup::a",
              parent: "urn:pulumi:dev::shop::eks:index:ManagedNodeGroup::a",
            },
          },
    ),
  };
  const config = { "node-pool-within-limits": { limits: [{ minNodes: 3, resource: "subject" }] } };
  for (const [id, stack] of Object.entries(STACKS)) {
    it(`adds no block to ${id}, and hides none in silence`, async () =>
      assert.equal(
        await unreadableFault({ id, config, resources: deploymentOf("shop/dev", stack).resources }),
        undefined,
      ));
  }
});
