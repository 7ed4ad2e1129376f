import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, writeFiles } from "../../tools/engine/files";
import { filesOf } from "../../tools/examples";
import { drift, unchecked } from "../support/printed";
import { gkeWith, groupUrl, livePool, startGke, TOKEN } from "../support/gke-server";
import { reply } from "../support/loopback";
import { GKE_POOL } from "../support/resources";
import { assertRun } from "./known-faults";
import { declare, program, projectWith } from "./programs";

const policyConfig = { "node-pool-matches-cloud": { live: true, timeoutSeconds: 3 } };
const failed = (reason) =>
  unchecked(`The live check of node-pool-matches-cloud failed: ${reason}.`, "workers");

describe("the live check in a plain preview", () => {
  let gke, project;
  before(async () => {
    gke = await startGke();
    project = await projectWith(filesOf("gke-autoscaling-off"), { env: gke.env });
    await project.deployUnguarded();
  });
  after(() => gke.close());

  it("makes no call and loads no library that it does not need, unless it is switched on", async () => {
    const folder = scratchFolder();
    const log = join(folder, "loaded.txt");
    const spy = `const Module = require("module"), load = Module.prototype.load;
      if (process.argv[1]?.includes("run-policy-pack")) Module.prototype.load = function (file) {
        require("fs").appendFileSync(${JSON.stringify(log)}, file + "\\n");
        return load.call(this, file);
      };`;
    writeFiles(folder, { "spy.js": spy });
    assertRun(
      await project.preview({
        env: { NODE_OPTIONS: `--require ${join(folder, "spy.js")}`, GOOGLE_OAUTH_ACCESS_TOKEN: "" },
      }),
    );

    assert.deepEqual(gke.requests, []);
    const loaded = readFileSync(log, "utf8");
    assert.match(loaded, /policies\/all\.js/);
    assert.doesNotMatch(loaded, /google-auth-library|gaxios|cockatiel|json-schema/);
  });

  const CASES = {
    "a healthy pool": [gkeWith(livePool())],
    "autoscaling that is off": [
      gkeWith(livePool({ autoscaling: {} })),
      drift(
        'GKE has autoscaling off, but the program has autoscaling on (autoscaling.minNodeCount 2 and autoscaling.maxNodeCount 7). This is expected if this update changes it. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. Restore it with pulumi up --refresh --target ITS_URN. Without --target, every other pool also goes back to any count that the program sets and does not ignore, and the update fails on any AKS default pool whose count has moved. Or change the program to match. If Pulumi plans no update, turn autoscaling on in GKE itself: gcloud container node-pools update workers --cluster shop --enable-autoscaling --min-nodes 2 --max-nodes 7 --location europe-north1-a --project acme',
        "workers",
      ),
    ],
    "an empty pool": [
      gkeWith(livePool({ instanceGroupUrls: [groupUrl("group-0")] })),
      drift(
        'GKE has 0 nodes, but autoscaling.minNodeCount is 2. GKE does not grow a pool to its minimum, and raising a minimum adds no nodes. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If that count is current, set each of its zones to the minimum: gcloud container clusters resize shop --node-pool workers --num-nodes 2 --location europe-north1-a --project acme',
        "workers",
      ),
    ],
    "403": [
      reply(403, { error: { message: TOKEN } }),
      failed(
        "GKE answered HTTP 403. Grant container.clusters.get to the account that runs Pulumi. If it has that, enable the GKE API in the project",
      ),
    ],
    "404 for a pool that state has": [
      reply(404),
      failed(
        "state has the pool, but GKE answered HTTP 404 for its cluster, so it was deleted outside Pulumi or the pack asked in the wrong place. If GOOGLE_CONTAINER_CUSTOM_ENDPOINT is set, correct it",
      ),
    ],
    "429": [reply(429), failed("GKE answered HTTP 429. Try again later")],
    "a reply that is not JSON": [
      reply(200, "<html>"),
      failed(
        "GKE answered HTTP 200, but not with a JSON object. Make sure that this machine can reach GKE without a proxy. If GOOGLE_CONTAINER_CUSTOM_ENDPOINT is set, correct it",
      ),
    ],
    "no reply": [
      () => undefined,
      failed(
        "GKE gave no reply before the time-out of 3 s. Make sure that this machine can reach GKE without a proxy. If it can, raise timeoutSeconds",
      ),
    ],
  };
  for (const [name, [handler, ...expected]] of Object.entries(CASES)) {
    it(`handles ${name}`, async () => {
      Object.assign(gke, { handler, requests: [] });
      const run = await project.preview({ policyConfig });
      assertRun(run, ...expected);
      assert.equal(gke.requests[0], "/v1/projects/acme/locations/europe-north1-a/clusters/shop/nodePools");
      assert.ok(!run.output.includes(TOKEN));
    });
  }

  it("stops at the deadline", async () => {
    gke.handler = () => undefined;
    assertRun(
      await project.preview({
        policyConfig: { "node-pool-matches-cloud": { live: true, deadlineSeconds: 1 } },
      }),
      failed("GKE was not read before the deadline of 1 s for the whole check. Raise deadlineSeconds"),
    );
  });

  it("passes new pools on a 404, and asks 30 times at most under a rate limit", async () => {
    const pools = Array.from({ length: 60 }, (_, index) =>
      declare("gcp:container/nodePool:NodePool", `p${index}`, {
        ...GKE_POOL,
        cluster: `c${index}`,
        nodeCount: 1,
      }),
    );
    const fresh = await projectWith(program(pools.join("\n")), { env: gke.env });
    Object.assign(gke, { handler: reply(404), requests: [] });
    assertRun(await fresh.preview({ policyConfig }));
    assert.equal(gke.requests.length, 60);

    Object.assign(gke, { handler: reply(429), requests: [] });
    const { findings } = await fresh.preview({ policyConfig });
    assert.deepEqual(
      findings.map(({ policy }) => policy),
      Array(60).fill("unchecked"),
    );
    assert.ok(gke.requests.length <= 30, `${gke.requests.length} requests`);
  });
});
