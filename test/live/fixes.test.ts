import assert from "node:assert/strict";
import { fix } from "../../live/fixes";
import { assertFindings } from "../support/findings";
import { follows } from "../support/follows";
import { gkeWith, livePool } from "../support/gke-server";
import { GROUP, LIST, live, PROGRAM, standInGke } from "../support/live";
import { reply } from "../support/loopback";
import { deployedPool, gkePool } from "../support/resources";

// What only Google can do, such as granting a permission, is done to the stand-in.
describe("the fixes of the live check", () => {
  const gke = standInGke();
  const healthy = gkeWith(livePool());
  const answerWith = (choose) => (gke.handler = (request, response) => choose(request)(request, response));
  async function assertRead(resources?, options?) {
    assertFindings(await live(resources, options), []);
    assert.deepEqual(gke.requests.slice(-2), [LIST, GROUP]);
  }

  follows(fix.renewGoogleCredentials, "the set-up", "a new token is taken", async (offered) => {
    answerWith(({ headers }) => (headers.authorization === "Bearer renewed" ? healthy : reply(401)));
    offered(await live());
    process.env.GOOGLE_OAUTH_ACCESS_TOKEN = "renewed";
    await assertRead();
  });

  follows(fix.grantPermission, "the set-up", "the permissions that it names are enough", async (offered) => {
    const granted = [];
    answerWith(({ url }) =>
      granted.includes(url === LIST ? "container.clusters.get" : "compute.instanceGroupManagers.get")
        ? healthy
        : reply(403),
    );
    while (granted.length < 2) {
      const findings = await live();
      offered(findings);
      granted.push(/Grant (\S+)/.exec(findings[0].message)[1]);
    }
    await assertRead();
  });

  follows(fix.enableGoogleApi, "the set-up", "the APIs that it names are enough", async (offered) => {
    const enabled = [];
    const disabled = reply(403, { error: { errors: [{ reason: "accessNotConfigured" }] } });
    answerWith(({ url }) => (enabled.includes(url === LIST ? "GKE" : "Compute Engine") ? healthy : disabled));
    while (enabled.length < 2) {
      const findings = await live();
      offered(findings);
      enabled.push(/enable the (.+) API/.exec(findings[0].message)[1]);
    }
    await assertRead();
  });

  follows(fix.setGoogleProject, "the set-up", "the pool is read in that project", async (offered) => {
    const pools = [gkePool({ ...PROGRAM, project: undefined })];
    gke.handler = healthy;
    offered(await live(pools));
    process.env.GOOGLE_PROJECT = "acme";
    await assertRead(pools);
  });

  for (const variable of ["GOOGLE_CONTAINER_CUSTOM_ENDPOINT", "GOOGLE_COMPUTE_CUSTOM_ENDPOINT"]) {
    follows(fix.correctEndpoint, "the set-up", `${variable} gets its version path`, async (offered) => {
      const pools = [deployedPool(PROGRAM, {})];
      answerWith(({ url }) => ([LIST, GROUP].includes(url) ? healthy : reply(404)));
      process.env[variable] = gke.url;
      const findings = await live(pools);
      offered(findings);
      assert.ok(findings[0].message.includes(variable));
      process.env[variable] = gke.env[variable];
      await assertRead(pools);
    });
  }

  for (const [name, obstacle] of Object.entries({
    "a proxy's own page": reply(200, "<html>"),
    "a firewall that resets connections": (request) => request.socket.resetAndDestroy(),
  })) {
    follows(fix.openNetwork, "the set-up", `${name} is taken out of the way`, async (offered) => {
      gke.handler = obstacle;
      offered(await live(undefined, { deadlineSeconds: 2 }));
      gke.handler = healthy;
      await assertRead();
    });
  }

  follows(fix.runAgainLater, "the set-up", "the next run remembers no refusal", async (offered) => {
    gke.handler = reply(429, {}, { "retry-after": "5" });
    offered(await live(undefined, { deadlineSeconds: 4 }));
    gke.handler = healthy;
    await assertRead();
  });

  for (const [raise, option] of [
    [fix.raiseTimeout, "timeoutSeconds"],
    [fix.raiseDeadline, "deadlineSeconds"],
  ] as const) {
    follows(raise, "the set-up", "a slow reply is waited for (slow)", async (offered) => {
      gke.handler = (request, response) =>
        setTimeout(healthy, request.url === LIST ? 1500 : 0, request, response);
      offered(await live(undefined, { [option]: 1 }));
      await assertRead(undefined, { [option]: 30 });
    });
  }
});
