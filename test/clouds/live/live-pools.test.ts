import assert from "node:assert/strict";
import { UNKNOWN } from "../../../testing";
import { assertFindings, drift, unchecked } from "../../support/findings";
import { deployedPool, gkeCluster, gkePool, nodeGroup, scaling, totals } from "../../support/resources";
import { failed, GROUP, LIST, live, PROGRAM, standInGke } from "../../support/live";
import { findingsOf } from "../../support/table";
import { gkeWith, groupUrl, livePool, TOKEN } from "../../support/gke-server";
import { reply } from "../../support/loopback";

describe("the live check", () => {
  const gke = standInGke();

  function answering(title, handler, expected, resources?) {
    it(title, async () => {
      gke.handler = handler;
      assertFindings(await live(resources), expected);
    });
  }

  it("is off by default", async () => {
    assertFindings(await findingsOf(gkePool(PROGRAM)), []);
    assert.deepEqual(gke.requests, []);
  });

  it("asks the configured endpoints with the token, and passes a healthy pool", async () => {
    gke.handler = gkeWith(livePool({ name: "other", autoscaling: {} }), livePool());
    process.env.GOOGLE_OAUTH_ACCESS_TOKEN = `${TOKEN}\r\n`;
    assertFindings(await live([gkePool(PROGRAM), nodeGroup(scaling(1, 1, 1))]), []);
    assert.deepEqual(gke.requests, [LIST, GROUP]);
    assert.deepEqual([...gke.tokens], [`Bearer ${TOKEN}`]);
  });

  describe("on what GKE has", () => {
    const twoZones = { instanceGroupUrls: [groupUrl("a-2", "zone-a"), groupUrl("b-1", "zone-b")] };
    const total = (min) => ({
      ...twoZones,
      autoscaling: { enabled: true, totalMinNodeCount: min, totalMaxNodeCount: 9 },
    });
    const totalPool = (min) => [deployedPool({ initialNodeCount: 2, ...totals(min, 9) }, {})];

    answering("reports autoscaling that is off", gkeWith(livePool({ autoscaling: undefined })), [
      drift("autoscalingDrifted", {
        source: "GKE",
        declared: { isOn: true, bounds: ["autoscaling.minNodeCount = 2", "autoscaling.maxNodeCount = 7"] },
        actual: { isOn: false, bounds: [] },
        pool: "GKE",
        address: "acme/europe-north1-a/shop/workers",
      }).says(
        'GKE has autoscaling off, but the program has autoscaling on (autoscaling.minNodeCount 2 and autoscaling.maxNodeCount 7). This is expected if this update changes it. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. Restore it with a refreshed update of this resource alone. One of the whole stack also sets other pools back to their counts. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::gcp:container/nodePool:NodePool::subject`. Or change the program to match. If Pulumi plans no update, turn autoscaling on in GKE itself. Run `gcloud container node-pools update workers --cluster shop --enable-autoscaling --min-nodes 2 --max-nodes 7 --location europe-north1-a --project acme`.',
      ),
    ]);
    answering(
      "reports other bounds",
      gkeWith(livePool({ autoscaling: { enabled: true, maxNodeCount: 7 } })),
      [
        drift("autoscalingDrifted", {
          source: "GKE",
          declared: { bounds: ["autoscaling.minNodeCount = 2"] },
          actual: { bounds: ["autoscaling.minNodeCount = 0 (the default)"] },
          pool: "GKE",
          address: "acme/europe-north1-a/shop/workers",
        }).says(
          'GKE has autoscaling.minNodeCount 0, but the program has autoscaling.minNodeCount 2. This is expected if this update changes it. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. Restore it with a refreshed update of this resource alone. One of the whole stack also sets other pools back to their counts. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::gcp:container/nodePool:NodePool::subject`. Or change the program to match.',
        ),
      ],
    );
    answering(
      "reports an empty pool, and its rewritten count",
      gkeWith(livePool({ initialNodeCount: undefined, instanceGroupUrls: [groupUrl("a-0")] })),
      [
        drift("initialCountDrifted", { source: "GKE", declared: "initialNodeCount = 2", actual: 0 }).says(
          'GKE has initialNodeCount 0, but the program has initialNodeCount 2. An update from refreshed state replaces the pool over this. Add "initialNodeCount" to ignoreChanges.',
        ),
        drift("stranded", {
          running: 0,
          zones: 1,
          min: "autoscaling.minNodeCount = 2",
          pool: "GKE",
          address: "acme/europe-north1-a/shop/workers",
        }).says(
          'GKE has 0 nodes, but autoscaling.minNodeCount is 2. GKE does not grow a pool to its minimum, and raising a minimum adds no nodes. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If that count is current, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool workers --num-nodes 2 --location europe-north1-a --project acme`.',
        ),
      ],
    );
    answering("adds up the zones", gkeWith(livePool(twoZones)), [
      drift("stranded", {
        running: 3,
        zones: 2,
        min: "autoscaling.minNodeCount = 2",
        pool: "GKE",
        address: "acme/europe-north1-a/shop/workers",
      }).says(
        'GKE has 3 nodes over 2 zones, but autoscaling.minNodeCount is 2. GKE does not grow a pool to its minimum, and raising a minimum adds no nodes. First add "initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the pool. If that count is current, resize it in GKE to its minimum. Run `gcloud container clusters resize shop --node-pool workers --num-nodes 2 --location europe-north1-a --project acme`.',
      ),
    ]);
    answering("passes zones that reach a total", gkeWith(livePool(total(3))), [], totalPool(3));
    answering(
      "reports zones that do not",
      gkeWith(livePool(total(4))),
      [
        drift("stranded", {
          running: 3,
          zones: 2,
          min: "autoscaling.totalMinNodeCount = 4",
          pool: "GKE",
          address: "acme/europe-north1-a/shop/workers",
        }),
      ],
      totalPool(4),
    );
    answering(
      "does not judge the size of a pool that is changing",
      gkeWith(livePool({ ...twoZones, status: "RECONCILING" })),
      [],
    );
    answering(
      "skips a group that is gone",
      gkeWith(livePool({ instanceGroupUrls: [groupUrl("gone", "zone-b"), groupUrl("a-2")] })),
      [],
    );
    answering(
      "reports a pool whose groups are all missing",
      gkeWith(livePool({ instanceGroupUrls: [groupUrl("gone")] })),
      [
        failed(
          "Compute Engine answered HTTP 404 for every instance group of the pool, so its size is not known. If GOOGLE_COMPUTE_CUSTOM_ENDPOINT is set, correct it",
        ),
      ],
    );
    answering(
      "trusts GKE over state",
      gkeWith(livePool()),
      [],
      [deployedPool(PROGRAM, { autoscaling: null })],
    );
    answering(
      "names an inline pool",
      gkeWith(livePool({ autoscaling: {} })),
      [
        drift("autoscalingDrifted", {
          source: "GKE",
          declared: {
            isOn: true,
            bounds: [
              "nodePools[0].autoscaling.minNodeCount = 2",
              "nodePools[0].autoscaling.maxNodeCount = 7",
            ],
          },
          actual: { isOn: false, bounds: [] },
          pool: "GKE",
          address: "acme/europe-north1-a/shop/workers",
        }).says(
          'GKE has autoscaling of pool workers off, but the program has autoscaling of pool workers on (nodePools[0].autoscaling.minNodeCount 2 and nodePools[0].autoscaling.maxNodeCount 7). First add "nodePools[0].initialNodeCount" to ignoreChanges, so that no refreshed update resizes or replaces the cluster. Restore it with a refreshed update of this resource alone. One of the whole stack also sets other pools back to their counts. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::gcp:container/cluster:Cluster::subject`. Or change the program to match. If Pulumi plans no update, turn autoscaling on in GKE itself. Run `gcloud container node-pools update workers --cluster shop --enable-autoscaling --min-nodes 2 --max-nodes 7 --location europe-north1-a --project acme`. This is expected if this update changes it.',
        ),
      ],
      [gkeCluster({ nodePools: [{ name: "workers", ...PROGRAM }] })],
    );
    answering("passes a cluster that does not exist yet", reply(404), []);
    answering("passes a pool that does not exist yet", reply(200, {}), []);
  });

  describe("on a pool that GKE does not have", () => {
    const missing = (answer) =>
      failed(
        `state has the pool, but GKE ${answer}, so it was deleted outside Pulumi or the pack asked in the wrong place. If GOOGLE_CONTAINER_CUSTOM_ENDPOINT is set, correct it`,
      );
    const deployed = (changes = {}) => [deployedPool(PROGRAM, changes)];
    const cluster = (...names) => [
      gkeCluster(
        { nodePools: names.map((name) => ({ name })) },
        { outputs: { nodePools: [{ name: "workers", instanceGroupUrls: ["a"] }] } },
      ),
    ];

    answering(
      "reports a 404 if state has the pool",
      reply(404),
      [missing("answered HTTP 404 for its cluster")],
      deployed(),
    );
    answering(
      "reports a list without it",
      gkeWith(livePool({ name: "other" })),
      [missing("does not list it")],
      deployed(),
    );
    answering("reports an inline pool", gkeWith(), [missing("does not list it")], cluster("workers"));
    answering(
      "passes an inline pool that is being added",
      gkeWith(livePool({ autoscaling: {} })),
      [],
      cluster("workers", "new"),
    );
    answering(
      "passes a pool that is being replaced",
      reply(404),
      [],
      deployed({ instanceGroupUrls: UNKNOWN }),
    );
    for (const part of ["name", "cluster", "location", "project"])
      answering(`passes a pool that is getting another ${part}`, reply(404), [], deployed({ [part]: "old" }));
  });

  describe("on a pool in error", () => {
    const inError = (status) =>
      failed(`GKE gives the pool's status as ${status}, so how many of its nodes run is not known`);
    for (const status of ["ERROR", "RUNNING_WITH_ERROR"]) {
      answering(`does not vouch for the size in ${status}`, gkeWith(livePool({ status })), [inError(status)]);
      answering(
        `passes ${status} where no minimum is asked for`,
        gkeWith(livePool({ status, autoscaling: {} })),
        [],
        [gkePool({})],
      );
    }
    it("still reports a running one whose groups ask for too few nodes", async () => {
      const instanceGroupUrls = [groupUrl("a-0")];
      gke.handler = gkeWith(livePool({ instanceGroupUrls }));
      const [stranded] = await live();
      gke.handler = gkeWith(livePool({ instanceGroupUrls, status: "RUNNING_WITH_ERROR" }));
      assertFindings(await live(), [stranded, inError("RUNNING_WITH_ERROR")]);
    });
  });

  describe("on what to ask", () => {
    for (const pending of [{ cluster: UNKNOWN }, { name: UNKNOWN }, { name: undefined }]) {
      it(`asks nothing for a pool with ${Object.keys(pending)} ${Object.values(pending)[0] ? "unknown" : "left out"}`, async () => {
        assertFindings(await live([gkePool({ ...PROGRAM, ...pending })]), []);
        assert.deepEqual(gke.requests, []);
      });
    }

    it("lists each cluster once, and counts no nodes without a minimum", async () => {
      gke.handler = gkeWith(livePool({ autoscaling: {} }), livePool({ name: "b", autoscaling: {} }));
      assertFindings(await live([gkePool({}), gkePool({ name: "b" }, { name: "b" })]), []);
      assert.deepEqual(gke.requests, [LIST]);
    });

    it("takes the project from the provider's variable", async () => {
      process.env.GOOGLE_PROJECT = "acme";
      assertFindings(await live([gkePool({ project: undefined })]), []);
      assert.deepEqual(gke.requests, [LIST]);
    });

    it("has at most eight requests open", async () => {
      let [open, most] = [0, 0];
      gke.handler = (request, response) => {
        most = Math.max(most, ++open);
        setTimeout(() => {
          open--;
          reply(404)(request, response);
        }, 20);
      };
      await live(
        Array.from({ length: 30 }, (_, index) => gkePool({ cluster: `c${index}` }, { name: `p${index}` })),
      );
      assert.equal(gke.requests.length, 30);
      assert.ok(most <= 8, `${most} were open`);
    });

    answering(
      "reports a project that it cannot learn",
      gkeWith(),
      [failed("the pool's project is not known. Set GOOGLE_PROJECT")],
      [gkePool({ project: undefined })],
    );
    answering(
      "keeps a name from steering the URL",
      gkeWith(),
      [failed("the pool's cluster is not a valid name")],
      [gkePool({ cluster: "a/../../b" })],
    );
  });

  describe("on failure", () => {
    const afterList = (handler) => (request, response) =>
      (request.url === LIST ? gkeWith(livePool({ autoscaling: {} })) : handler)(request, response);
    const stillCompared = drift("autoscalingDrifted", {
      source: "GKE",
      declared: { isOn: true, bounds: ["autoscaling.minNodeCount = 2", "autoscaling.maxNodeCount = 7"] },
      actual: { isOn: false, bounds: [] },
      pool: "GKE",
      address: "acme/europe-north1-a/shop/workers",
    });

    answering("reports 401, without what the server said", reply(401, { error: { message: TOKEN } }), [
      unchecked("liveCheckFailed", { reason: "GKE answered HTTP 401. Renew the Google credentials." }).says(
        "The live check of node-pool-matches-cloud failed: GKE answered HTTP 401. Renew the Google credentials.",
      ),
    ]);
    answering(
      "reports 403 once for a cluster's pools",
      reply(403),
      [
        unchecked("liveCheckFailed", {
          reason:
            "GKE answered HTTP 403. Grant container.clusters.get to the account that runs Pulumi. If it has that, enable the GKE API in the project.",
        }).says(
          "The live check of node-pool-matches-cloud failed: GKE answered HTTP 403. Grant container.clusters.get to the account that runs Pulumi. If it has that, enable the GKE API in the project.",
        ),
      ],
      [gkeCluster({ nodePools: [{ name: "a" }, { name: "b" }] })],
    );
    answering(
      "falls back on state",
      reply(400),
      [
        drift("autoscalingDrifted", {
          source: "State",
          declared: { isOn: true, bounds: ["autoscaling.minNodeCount = 2", "autoscaling.maxNodeCount = 7"] },
          actual: { isOn: false, bounds: [] },
          pool: "GKE",
          address: "acme/europe-north1-a/shop/workers",
        }),
        unchecked("liveCheckFailed", {
          reason: "GKE answered HTTP 400. If GOOGLE_CONTAINER_CUSTOM_ENDPOINT is set, correct it.",
        }).says(
          "The live check of node-pool-matches-cloud failed: GKE answered HTTP 400. If GOOGLE_CONTAINER_CUSTOM_ENDPOINT is set, correct it.",
        ),
      ],
      [deployedPool(PROGRAM, { autoscaling: null })],
    );
    answering("reports a reply that is not JSON", reply(200, "<html>"), [
      unchecked("liveCheckFailed", {
        reason:
          "GKE answered HTTP 200, but not with a JSON object. Make sure that this machine can reach GKE without a proxy. If GOOGLE_CONTAINER_CUSTOM_ENDPOINT is set, correct it.",
      }).says(
        "The live check of node-pool-matches-cloud failed: GKE answered HTTP 200, but not with a JSON object. Make sure that this machine can reach GKE without a proxy. If GOOGLE_CONTAINER_CUSTOM_ENDPOINT is set, correct it.",
      ),
    ]);
    answering("reports a refusal by Compute Engine", afterList(reply(403)), [
      stillCompared,
      unchecked("liveCheckFailed", {
        reason:
          "Compute Engine answered HTTP 403. Grant compute.instanceGroupManagers.get to the account that runs Pulumi. If it has that, enable the Compute Engine API in the project.",
      }).says(
        "The live check of node-pool-matches-cloud failed: Compute Engine answered HTTP 403. Grant compute.instanceGroupManagers.get to the account that runs Pulumi. If it has that, enable the Compute Engine API in the project.",
      ),
    ]);
    answering("reports a group without a size", afterList(reply(200, {})), [
      stillCompared,
      unchecked("liveCheckFailed", {
        reason:
          "Compute Engine answered HTTP 200, but with no targetSize. If GOOGLE_COMPUTE_CUSTOM_ENDPOINT is set, correct it.",
      }).says(
        "The live check of node-pool-matches-cloud failed: Compute Engine answered HTTP 200, but with no targetSize. If GOOGLE_COMPUTE_CUSTOM_ENDPOINT is set, correct it.",
      ),
    ]);
    answering(
      "reports a group that it cannot name",
      gkeWith(livePool({ instanceGroupUrls: [`${groupUrl("a")}/../b`] })),
      [
        unchecked("liveCheckFailed", {
          reason: "GKE named an instance group in a form that the pack does not know.",
        }).says(
          "The live check of node-pool-matches-cloud failed: GKE named an instance group in a form that the pack does not know. If you have checked it yourself, exempt the resource.",
        ),
      ],
    );

    it("follows no redirect", async () => {
      gke.handler = reply(302, "", { location: `${gke.url}/elsewhere` });
      assertFindings(await live(), [
        unchecked("liveCheckFailed", {
          reason: "GKE answered HTTP 302. If GOOGLE_CONTAINER_CUSTOM_ENDPOINT is set, correct it.",
        }),
      ]);
      assert.deepEqual(gke.requests, [LIST]);
    });
  });
});
