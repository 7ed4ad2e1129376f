import assert from "node:assert/strict";
import { poolTypes } from "../../clouds/all";
import { LOCAL_PROPERTIES } from "../../state/paths/local-inputs";
import { relatedTypes } from "../../clouds/all";
import { capturing, dynamic, gkeCluster, managed, scaling, schedule } from "../support/resources";
import { findingsOf, ofType, passes } from "../support/table";

const policiesOn = async (given) => (await findingsOf(given)).map(({ policy }) => policy);

describe("a resource with no inputs", () => {
  const types = [
    ...poolTypes,
    ...relatedTypes,
    ...LOCAL_PROPERTIES.keys(),
    "aws:lambda/function:Function",
    "pulumi-nodejs:dynamic:Resource",
    "pulumi-python:dynamic/db:Seed",
  ];
  passes(
    "every covered type",
    [...new Set(types)].map((type) => ofType(type)({}, { name: type, ignoreChanges: ["tags"] })),
  );
  passes("the engine's own keys alone", schedule({ __defaults: [] }));
  passes("a cluster that was only read, whatever its outputs, with the live check on", {
    resources: [
      gkeCluster(
        {},
        {
          inputs: {},
          outputs: {
            name: "shop",
            nodePools: [{ name: "a", nodeCount: 0, autoscaling: { minNodeCount: 2 } }],
          },
        },
      ),
    ],
    config: { "node-pool-matches-cloud": { live: true } },
  });
  passes("the child of a component that asked for a zero", {
    resources: managed(scaling(0, 0, 1), {}),
    config: { "node-pool-size-preserved": "remediate" },
  });

  it("is judged as soon as it has one", async () => {
    assert.deepEqual(await policiesOn(schedule({ autoscalingGroupName: "web" })), [
      "node-pool-size-preserved",
    ]);
  });

  it("is judged if it has a __provider", async () => {
    assert.deepEqual(await policiesOn(capturing("/home/dana/shop/a.sql")), ["serialized-code-portable"]);
  });

  it("is unchecked if it is dynamic and the capture is off, since it may have a __provider", async () => {
    assert.deepEqual(
      await policiesOn({ resources: [dynamic({})], config: { "serialized-code-capture": "advisory" } }),
      ["unchecked"],
    );
  });

  it("is a hidden request if it is a component", async () => {
    assert.deepEqual(await policiesOn(managed({}, scaling(1, 2, 2))), ["unchecked"]);
  });
});
