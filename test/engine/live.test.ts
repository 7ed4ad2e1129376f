import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, scratchFolder, writeFiles } from "../../tools/engine/files";
import { drift, unchecked } from "../support/printed";
import { gkeWith, groupUrl, livePool, startGke, TOKEN } from "../support/gke-server";
import { reply } from "../support/loopback";
import { bounds, GKE_POOL } from "../support/resources";
import { assertRun, restore } from "./known-faults";
import { declare, program, projectWith } from "./programs";

const failed = (reason) => unchecked(`The live check of node-pool-matches-cloud failed: ${reason}.`);

/** By the name of a pool's cluster, how GKE answers for it and the finding that follows. */
const CASES = {
  healthy: [gkeWith(livePool())],
  off: [
    gkeWith(livePool({ autoscaling: {} })),
    drift(
      `GKE has autoscaling off, but the program has autoscaling on (autoscaling.minNodeCount 2 and autoscaling.maxNodeCount 7). This is expected if this update changes it. ${restore("off")} Run \`gcloud container node-pools update workers --cluster off --enable-autoscaling --min-nodes 2 --max-nodes 7 --location europe-north1-a --project acme\`.`,
    ),
  ],
  empty: [
    gkeWith(livePool({ instanceGroupUrls: [groupUrl("group-0")] })),
    drift(
      'GKE has 0 nodes, but autoscaling.minNodeCount is 2. GKE does not grow a pool to its minimum, and raising a minimum adds no nodes. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If that count is current, resize it in GKE to its minimum. Run `gcloud container clusters resize empty --node-pool workers --num-nodes 2 --location europe-north1-a --project acme`.',
    ),
  ],
  forbidden: [
    reply(403, { error: { message: TOKEN } }),
    failed(
      "GKE answered HTTP 403. Grant container.clusters.get to the account that runs Pulumi. If it has that, enable the GKE API in the project",
    ),
  ],
  missing: [
    reply(404),
    failed(
      "state has the pool, but GKE answered HTTP 404 for its cluster, so it was deleted outside Pulumi or the pack asked in the wrong place. If GOOGLE_CONTAINER_CUSTOM_ENDPOINT is set, correct it",
    ),
  ],
  garbled: [
    reply(200, "<html>"),
    failed(
      "GKE answered HTTP 200, but not with a JSON object. Make sure that this machine can reach GKE without a proxy. If GOOGLE_CONTAINER_CUSTOM_ENDPOINT is set, correct it",
    ),
  ],
  silent: [
    () => undefined,
    failed("GKE was not read before the deadline of 3 s for the whole check. Raise deadlineSeconds"),
  ],
};

const poolsIn = (...clusters: string[]) =>
  program(
    clusters
      .map((cluster) =>
        declare("gcp:container/nodePool:NodePool", cluster, {
          ...GKE_POOL,
          cluster,
          initialNodeCount: 2,
          ...bounds(2, 7),
        }),
      )
      .join("\n"),
  );

// Retries, time-outs and rate limits need no engine, and are in test/clouds/live/.
describe("the live check in the engine", () => {
  let gke, project;
  before(async () => {
    gke = await startGke();
    project = await projectWith(poolsIn(...Object.keys(CASES)), { env: gke.env });
  });
  after(() => gke.close());

  it("makes no call and loads no library that it does not need, unless it is switched on", async () => {
    const folder = scratchFolder();
    const log = join(folder, "loaded.txt");
    const spy = `const Module = require("module"), load = Module.prototype.load;
      if (process.argv.at(-1) === ${JSON.stringify(CHECKOUT)}) Module.prototype.load = function (file) {
        require("fs").appendFileSync(${JSON.stringify(log)}, file + "\\n");
        return load.call(this, file);
      };`;
    writeFiles(folder, { "spy.js": spy });
    assertRun(
      await project.up({
        env: { NODE_OPTIONS: `--require ${join(folder, "spy.js")}`, GOOGLE_OAUTH_ACCESS_TOKEN: "" },
      }),
    );

    assert.deepEqual(gke.requests, []);
    const loaded = readFileSync(log, "utf8");
    assert.match(loaded, /dist\/index\.js/);
    assert.doesNotMatch(loaded, /google-auth-library|gaxios|cockatiel|json-schema/);
  });

  it("judges each pool in a plain preview, passes a new one on a 404, and prints no token", async () => {
    gke.handler = (request, response) => {
      const [, cluster = "healthy"] = /clusters\/(\w+)/.exec(request.url) ?? [];
      (CASES[cluster]?.[0] ?? reply(404))(request, response);
    };
    const clusters = [...Object.keys(CASES), "new"];
    project.edit({ files: poolsIn(...clusters) });
    const run = await project.preview({
      policyConfig: { "node-pool-matches-cloud": { live: true, deadlineSeconds: 3 } },
    });
    assertRun(
      run,
      ...Object.entries(CASES).flatMap(([resource, [, found]]) => (found ? { ...found, resource } : [])),
    );
    assert.deepEqual(
      gke.requests.filter((url) => url.startsWith("/v1/")).sort(),
      clusters.map((name) => `/v1/projects/acme/locations/europe-north1-a/clusters/${name}/nodePools`).sort(),
    );
    assert.ok(!run.output.includes(TOKEN));
  });
});
