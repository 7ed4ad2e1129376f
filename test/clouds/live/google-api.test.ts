import assert from "node:assert/strict";
import { ServiceHealth } from "../../../clouds/gke/live/service-health";
import { assertFindings } from "../../support/findings";
import { gkeWith, livePool } from "../../support/gke-server";
import { failed, GROUP, healthyInThreeZones, LIST, live, manyPools, standInGke } from "../../support/live";
import { reply } from "../../support/loopback";

const forbidden = (reason, message = "No.") => reply(403, { error: { message, errors: [{ reason }] } });
const QUOTA = "Quota exceeded for quota metric 'Queries' and limit 'Queries per minute' of service 'compute'";

describe("the live check's requests", () => {
  const gke = standInGke();
  const refusing = (isRefused, refusal, healthy = gkeWith(livePool())) =>
    (gke.handler = (request, response) =>
      (isRefused(gke.requests.length, request.url) ? refusal : healthy)(request, response));

  const PASSING = {
    "429": reply(429),
    "500": reply(500),
    "502": reply(502),
    "503": reply(503),
    "a 403 for a quota per minute": forbidden("other", QUOTA),
    "a 403 for rateLimitExceeded": forbidden("rateLimitExceeded"),
    "a 409 for an operation in progress": reply(409, {
      error: { errors: [{ reason: "operationInProgress" }] },
    }),
    "a closed connection": (request) => request.socket.destroy(),
    "a reset connection": (request) => request.socket.resetAndDestroy(),
    "a reply that breaks off": (request, response) =>
      response.writeHead(200, { "content-length": 99 }).write("{", () => request.socket.destroy()),
  };
  for (const [name, refusal] of Object.entries(PASSING)) {
    it(`are sent again after ${name}`, async () => {
      refusing((count) => count === 1, refusal);
      assertFindings(await live(), []);
      assert.deepEqual(gke.requests, [LIST, LIST, GROUP]);
    });
  }

  const LASTING = {
    "401": reply(401),
    "a 403 for a permission": forbidden("forbidden"),
    "a 403 for a quota per day": forbidden("dailyLimitExceeded", QUOTA.replace("minute", "day")),
    "another 409": reply(409),
    "501": reply(501),
    "504": reply(504),
  };
  for (const [name, refusal] of Object.entries(LASTING)) {
    it(`are not sent again after ${name}`, async () => {
      refusing((count) => count === 1, refusal);
      assert.deepEqual(
        (await live()).map(({ policy }) => policy),
        ["unchecked"],
      );
      assert.deepEqual(gke.requests, [LIST]);
    });
  }

  it("end after seven tries, and tell a rate limit from a missing permission (slow)", async () => {
    gke.handler = forbidden("rateLimitExceeded");
    assertFindings(await live(), [failed("GKE answered HTTP 403, for a rate limit. Try again later")]);
    assert.deepEqual(gke.requests, Array(7).fill(LIST));
  });

  it("read 300 pools in three zones whole (slow)", async () => {
    gke.handler = healthyInThreeZones;
    assertFindings(await live(manyPools(300)), []);
    assert.equal(gke.requests.length, 1200);
  });

  for (const [name, isRefused] of Object.entries({
    "the first twelve are": (count) => count <= 12,
    "one in 25 is": (count) => count % 25 === 0,
  })) {
    it(`read them whole when ${name} refused (slow)`, async () => {
      refusing(isRefused, reply(429), healthyInThreeZones);
      assertFindings(await live(manyPools(300)), []);
    });
  }

  for (const [title, path, status, advice] of [
    ["GKE", "/v1/", 401, "Renew the Google credentials"],
    ["Compute Engine", "/compute/", 429, "Try again later"],
  ] as const) {
    it(`go 30 times at most to ${title} when it only answers ${status}, and leave no pool unmentioned (slow)`, async () => {
      refusing((_count, url) => url.startsWith(path), reply(status), healthyInThreeZones);
      const pools = manyPools(300);
      const findings = await live(pools);
      const asked = gke.requests.filter((url) => url.startsWith(path)).length;
      assert.ok(asked <= 30, `${asked} requests`);
      assert.deepEqual(
        findings.map(({ resource }) => resource),
        pools.map(({ name }) => name),
      );
      assertFindings(findings.slice(-1), [
        failed(`${title} was asked no more, after it answered HTTP ${status}. ${advice}`, "p299"),
      ]);
    });
  }

  it("stop after a time-out during which nothing was answered", async () => {
    gke.handler = () => undefined;
    const reason =
      "gave no reply before the time-out of 1 s. Make sure that this machine can reach GKE without a proxy. If it can, raise timeoutSeconds";
    const pools = manyPools(10);
    assertFindings(
      await live(pools, { timeoutSeconds: 1 }),
      pools.map(({ name }, index) =>
        failed(`GKE ${index < 8 ? "" : "was asked no more, after it "}${reason}`, name),
      ),
    );
    assert.equal(gke.requests.length, 8);
  });

  it("go on after one time-out among answers", async () => {
    refusing(
      (count) => count === 1,
      () => undefined,
    );
    assertFindings(await live(manyPools(10), { timeoutSeconds: 2.0005 }), []);
    assert.equal(gke.requests.length, 21);
  });

  it("stop at the deadline, whether open or in the queue", async () => {
    gke.handler = () => undefined;
    const pools = manyPools(40);
    assertFindings(
      await live(pools, { deadlineSeconds: 1, timeoutSeconds: 120 }),
      pools.map(({ name }) =>
        failed(
          "GKE was not read before the deadline of 1 s for the whole check. Raise deadlineSeconds",
          name,
        ),
      ),
    );
  });

  it("do not wait for a Retry-After that ends after the deadline", async () => {
    gke.handler = reply(429, {}, { "retry-after": "4" });
    assertFindings(await live(undefined, { deadlineSeconds: 3 }), [
      failed("GKE answered HTTP 429. Try again later"),
    ]);
    assert.deepEqual(gke.requests, [LIST]);
  });

  it("pause longer with each refusal in a row, or as the service asks, up to five seconds", () => {
    const health = new ServiceHealth();
    const pauseAfter = (retryAfterMs?) => {
      const refusal = { deed: "refused", fixes: [], retryAfterMs };
      health.noteRefusal(refusal);
      return health.pauseAfter(refusal);
    };
    assert.deepEqual(
      [pauseAfter(), pauseAfter(), pauseAfter(2000), pauseAfter(3_600_000)],
      [250, 500, 2000, 5000],
    );
    health.noteAnswer();
    assert.equal(pauseAfter(), 250);
  });
});
