import assert from "node:assert/strict";
import { assertRun } from "../engine/known-faults";
import { unchecked } from "../support/printed";
import { reply, serve } from "../support/loopback";
import { Cloud } from "./cloud";
import { gkeCluster, gkePool } from "./support/kinds";
import { programOf, projectOn } from "./support/stack";

const policyConfig = { "node-pool-matches-cloud": { live: true } };
const declared = (kind, name, inputs) => ({
  type: kind.type,
  name,
  inputs: { ...kind.inputs(name), ...inputs },
});
const stack = (count) => [
  declared(gkePool, "same", { nodeCount: 1 }),
  declared(gkePool, "updated", { nodeCount: count }),
  declared(gkePool, "replaced", { initialNodeCount: count }),
  declared(gkeCluster, "same-cluster", { nodePools: [{ name: "web", nodeCount: 1 }] }),
  declared(gkeCluster, "replaced-cluster", { nodePools: [{ name: `web-${count}`, nodeCount: 1 }] }),
];

describe("the live check on the google provider's plan (long)", () => {
  let cloud: Cloud, wrongPlace;
  before(async () => {
    cloud = await Cloud.start();
    wrongPlace = await serve(reply(404));
  });
  after(() => [cloud, wrongPlace].forEach((server) => server.close()));

  it("reports a 404 for the pools that stay, and not for those that are new or replaced", async () => {
    const project = await projectOn(cloud, [gkePool], { files: programOf(cloud, stack(1)) });
    assertRun(await project.up({ policyConfig }));

    project.edit({ files: programOf(cloud, [...stack(2), declared(gkePool, "new", { nodeCount: 1 })]) });
    const run = await project.preview({
      policyConfig,
      env: { GOOGLE_CONTAINER_CUSTOM_ENDPOINT: `${wrongPlace.url}/v1/` },
    });
    assert.deepEqual(run.changes.filter((change) => /^(create|update|replace) /.test(change)).sort(), [
      "create new",
      "replace replaced",
      "replace replaced-cluster",
      "update updated",
    ]);
    const message =
      "The live check of node-pool-matches-cloud failed: state has the pool, but GKE answered HTTP 404 for its cluster, so it was deleted outside Pulumi or the pack asked in the wrong place. If GOOGLE_CONTAINER_CUSTOM_ENDPOINT is set, correct it.";
    assertRun(run, ...["same", "same-cluster", "updated"].map((name) => unchecked(message, name)));
  });
});
