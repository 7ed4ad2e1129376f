import assert from "node:assert/strict";
import { assertFindings } from "../../support/findings";
import { follows } from "../../support/follows";
import { gkeWith, livePool } from "../../support/gke-server";
import { GROUP, LIST, live, PROGRAM, standInGke } from "../../support/live";
import { reply } from "../../support/loopback";
import { deployedPool, gkePool } from "../../support/resources";

// What only Google can do, such as granting a permission, is done to the stand-in.
describe("the fixes of the live check", () => {
  const gke = standInGke();
  const healthy = gkeWith(livePool());
  const answerWith = (choose) => (gke.handler = (request, response) => choose(request)(request, response));
  async function readWhole(resources?, options?) {
    const findings = await live(resources, options);
    assertFindings(findings, []);
    assert.deepEqual(gke.requests.slice(-2), [LIST, GROUP]);
    return findings;
  }

  follows("renewGoogleCredentials", "the set-up", "a new token is taken", async (compare) => {
    answerWith(({ headers }) => (headers.authorization === "Bearer renewed" ? healthy : reply(401)));
    const before = await live();
    process.env.GOOGLE_OAUTH_ACCESS_TOKEN = "renewed";
    compare(before, await readWhole());
  });

  follows("grantPermission", "the set-up", "the permissions that it names are enough", async (compare) => {
    const [granted, before] = [[], []];
    answerWith(({ url }) =>
      granted.includes(url === LIST ? "container.clusters.get" : "compute.instanceGroupManagers.get")
        ? healthy
        : reply(403),
    );
    while (granted.length < 2) {
      const findings = await live();
      before.push(...findings);
      granted.push(/Grant (\S+)/.exec(findings[0].message)[1]);
    }
    compare(before, await readWhole());
  });

  follows("enableGoogleApi", "the set-up", "the APIs that it names are enough", async (compare) => {
    const [enabled, before] = [[], []];
    const disabled = reply(403, { error: { errors: [{ reason: "accessNotConfigured" }] } });
    answerWith(({ url }) => (enabled.includes(url === LIST ? "GKE" : "Compute Engine") ? healthy : disabled));
    while (enabled.length < 2) {
      const findings = await live();
      before.push(...findings);
      enabled.push(/enable the (.+) API/.exec(findings[0].message)[1]);
    }
    compare(before, await readWhole());
  });

  follows("setGoogleProject", "the set-up", "the pool is read in that project", async (compare) => {
    const pools = [gkePool({ ...PROGRAM, project: undefined })];
    gke.handler = healthy;
    const before = await live(pools);
    process.env.GOOGLE_PROJECT = "acme";
    compare(before, await readWhole(pools));
  });

  for (const variable of ["GOOGLE_CONTAINER_CUSTOM_ENDPOINT", "GOOGLE_COMPUTE_CUSTOM_ENDPOINT"]) {
    follows("correctEndpoint", "the set-up", `${variable} gets its version path`, async (compare) => {
      const pools = [deployedPool(PROGRAM, {})];
      answerWith(({ url }) => ([LIST, GROUP].includes(url) ? healthy : reply(404)));
      process.env[variable] = gke.url;
      const before = await live(pools);
      assert.ok(before[0].message.includes(variable));
      process.env[variable] = gke.env[variable];
      compare(before, await readWhole(pools));
    });
  }

  for (const [name, obstacle] of Object.entries({
    "a proxy's own page": reply(200, "<html>"),
    "a firewall that resets connections": (request) => request.socket.resetAndDestroy(),
  })) {
    follows("openNetwork", "the set-up", `${name} is taken out of the way`, async (compare) => {
      gke.handler = obstacle;
      const before = await live(undefined, { deadlineSeconds: 2 });
      gke.handler = healthy;
      compare(before, await readWhole());
    });
  }

  follows("runAgainLater", "the set-up", "the next run remembers no refusal", async (compare) => {
    gke.handler = reply(429, {}, { "retry-after": "5" });
    const before = await live(undefined, { deadlineSeconds: 4 });
    gke.handler = healthy;
    compare(before, await readWhole());
  });

  for (const [raise, option] of [
    ["raiseTimeout", "timeoutSeconds"],
    ["raiseDeadline", "deadlineSeconds"],
  ] as const) {
    follows(raise, "the set-up", "a slow reply is waited for (slow)", async (compare) => {
      gke.handler = (request, response) =>
        setTimeout(healthy, request.url === LIST ? 1500 : 0, request, response);
      const before = await live(undefined, { [option]: 1 });
      compare(before, await readWhole(undefined, { [option]: 30 }));
    });
  }
});
