import assert from "node:assert/strict";
import { join } from "node:path";
import { scratchFolder, writeFiles } from "../../../tools/engine/files";
import { assertFindings } from "../../support/findings";
import { follows } from "../../support/follows";
import { gkeWith, livePool, TOKEN } from "../../support/gke-server";
import { failed, GROUP, LIST, live, standInGke } from "../../support/live";
import { reply } from "../../support/loopback";

describe("the live check with GOOGLE_CREDENTIALS", () => {
  const gke = standInGke();
  let folder, key;
  beforeEach(() => {
    delete process.env.GOOGLE_OAUTH_ACCESS_TOKEN;
    folder = scratchFolder();
    // This is the kind of key that names its own token service, which can be on loopback.
    key = JSON.stringify({
      type: "external_account",
      audience: "tests",
      subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
      token_url: `${gke.url}/token`,
      credential_source: { file: join(folder, "subject") },
    });
    writeFiles(folder, { subject: "subject", "key.json": `\uFEFF${key}\r\n`, "Pulumi.yaml": "" });
    Object.assign(process.env, {
      HOME: folder,
      PWD: join(folder, "src"),
      GOOGLE_CREDENTIALS: '{"private_key": hunter2}',
    });
    const token = reply(
      200,
      { access_token: "minted", expires_in: 3600 },
      { "content-type": "application/json" },
    );
    gke.handler = (request, response) =>
      (request.url === "/token" ? token : gkeWith(livePool()))(request, response);
  });

  it("reports a broken key without quoting it", async () => {
    assertFindings(await live(), [
      failed(
        "no Google access token could be had. Set GOOGLE_OAUTH_ACCESS_TOKEN to a valid token. Or set GOOGLE_CREDENTIALS to a valid key, or to its path",
      ),
    ]);
  });

  follows("setAccessToken", "the set-up", "the token wins over a broken key", async (compare) => {
    const before = await live();
    process.env.GOOGLE_OAUTH_ACCESS_TOKEN = TOKEN;
    const after = await live();
    assertFindings(after, []);
    compare(before, after);
    assert.deepEqual(gke.requests, [LIST, GROUP]);
  });

  const FORMS = {
    "the key itself": () => ` ${key}`,
    "its absolute path": () => join(folder, "key.json"),
    "its path from the project": () => "key.json",
    "its path from the home folder": () => "~/key.json",
  };
  for (const [form, value] of Object.entries(FORMS)) {
    follows("setGoogleKey", "the set-up", `takes ${form}`, async (compare) => {
      const before = await live();
      process.env.GOOGLE_CREDENTIALS = value();
      const after = await live();
      assertFindings(after, []);
      compare(before, after);
      assert.deepEqual(gke.requests, ["/token", LIST, GROUP]);
      assert.ok(gke.tokens.has("Bearer minted"));
    });
  }
});
