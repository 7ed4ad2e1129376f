import assert from "node:assert/strict";
import { CredentialFinder } from "../../state/credentials/finder";

// Tokens are put together here, so that no scanner takes this file for a leak.
const random = (length) => "madeUp9Xv4Tn3Rb6".repeat(8).slice(0, length);
const hex = (length) => "0a1b2c3d4e5f6789".repeat(4).slice(0, length);
const kindOf = (key, text, isCaptured = true, config = {}) =>
  new CredentialFinder(config).recognize(text, key, isCaptured)?.kind;

describe("credentials", () => {
  const BY_SHAPE = {
    "a GitHub token": [`ghp_${random(36)}`, `https://${"github"}_pat_${random(82)}@example.test`],
    "a GitLab token": [`glpat-${random(20)}`],
    "a Slack token": [`xoxb-123456789-${random(24)}`],
    "a Slack webhook": [`https://hooks.slack.com/services/T0123456/B0123456/${random(24)}`],
    "a Stripe key": [`sk_live_${random(24)}`],
    "a Pulumi token": [`pul-${hex(40)}`],
    "an npm token": [`//registry.example.test/:_authToken=npm_${random(36)}`],
    "a DigitalOcean token": [`dop_v1_${hex(64)}`],
    "a Vault token": [`hvs.${random(24)}`],
    "a Google token": [`ya29.${random(60)}`],
    "a signed token": [`eyJ${random(20)}.eyJ${random(90)}.${random(43)}`],
    "a token": [
      `curl -H "Authorization: Bearer ${random(20)}"`,
      `https://example.test/?access_token=${random(20)}&a=1`,
    ],
    "a private key": [
      `-----BEGIN RSA PRIVATE KEY-----\n${random(64)}`,
      JSON.stringify([`-----BEGIN PRIVATE KEY-----\n${random(64)}`]),
    ],
    "a URL with a password": ["redis://:made-up@cache:6379", "mongodb+srv://shop:made%20up@db.example.test"],
    "a password": [
      "psql --password=hunter2",
      "Server=db;User Id=sa;Password=made-up-Pw9;",
      '{"user":"a","password":"hunter2"}',
    ],
    "a key": [`AccountName=shop;AccountKey=${random(86)}==`],
  };
  for (const [kind, texts] of Object.entries(BY_SHAPE)) {
    it(`knows ${kind}, whatever holds it`, () => {
      for (const text of texts) assert.equal(kindOf("value", text), kind, text);
    });
  }

  const BY_NAME = {
    "a password": {
      dbPassword: "hunter2",
      DB_PASS: "P@ssw0rd",
      passphrase: "correct-horse",
      pwd: "password123",
    },
    "a token": {
      token: "3f2a9c1e-7b4d-4e8f-a1c3-9d0e5b7a6c21",
      GITHUB_PAT: random(12),
      __apiTokens0_token: random(20),
    },
    "a key": {
      apiKey: hex(32),
      "x-api-key": random(20),
      secretAccessKey: `/${random(20)}+${random(18)}`,
      apikey: "q".repeat(9) + "z".repeat(11),
    },
    "a secret": { clientSecret: `Ab1~${random(30)}`, credentials: random(16) },
  };
  for (const [kind, values] of Object.entries(BY_NAME)) {
    it(`knows ${kind} by its name and its look`, () => {
      for (const [key, text] of Object.entries(values)) {
        assert.equal(kindOf(key, text), kind, key);
        assert.equal(kindOf("value", text), undefined, key);
      }
    });
  }

  const HARMLESS = [
    ["tokenUrl", `https://login.example.test/${hex(32)}/token`],
    ["secretName", random(20)],
    ["secretId", random(20)],
    ["passwordHash", random(20)],
    ["apiKeyHeader", "X-Api-Key"],
    ["accessKeyId", random(20)],
    ["accessKey", `AKIA${"MADEUP9XV4TN3RB6"}`],
    ["key", random(20)],
    ["partitionKey", random(20)],
    ["publicApiKey", random(20)],
    ["nextToken", random(20)],
    ["clientToken", random(20)],
    ["bypass", random(20)],
    ["secret", "arn:aws:secretsmanager:eu-west-1:111122223333:secret:db-a1B2c3"],
    ["secret", "shop-db-credentials-a1b2c3d"],
    ["secret", "projects/123456789012/secrets/db/versions/1"],
    ["secret", `https://shop.vault.example.test/secrets/db/${hex(32)}`],
    ["secret", "prod/shop/DatabaseLogin"],
    ["token", "aws:s3/bucketV2:BucketV2"],
    ["token", "SHOP_API_TOKEN_V2"],
    ["token", random(11)],
    ["credentials", "keys/shop-prod-3f2a9c1e7b4d.json"],
    ["password", "DB_PASSWORD"],
    ["password", "/shop/prod/db1"],
    ["password", "shop/prod/db-password-v2"],
    ["password", "${DB_PASSWORD}"],
    ["password", "********"],
    ["password", "Must have 8 characters"],
    ["password", "Pw9"],
    ["PWD", "C:\\shop\\infra2"],
    ["url", "postgres://orders@db.example.test:5432/orders"],
    ["url", "postgres://user:password@host/db"],
    ["url", "postgres://orders:${PASSWORD}@db/orders"],
    ["url", "https://example.test:8443/a@b"],
    ["image", `registry.example.test/shop@sha256:${hex(64)}`],
    ["query", "UPDATE users SET password=EXCLUDED.password, token=$1"],
    ["text", "Basic authentication-is-off"],
    ["text", `ghp_${"x".repeat(36)}`],
    ["header", "-----BEGIN PRIVATE KEY-----"],
    ["certificate", `-----BEGIN CERTIFICATE-----\n${random(64)}`],
  ];
  for (const [key, text] of HARMLESS)
    it(`passes ${text} in ${key}`, () => assert.equal(kindOf(key, text), undefined));

  it("takes plain words for a password only where the program captured them", () =>
    assert.deepEqual(
      [kindOf("password", "swordfish"), kindOf("password", "swordfish", false)],
      ["a password", undefined],
    ));

  it("finds a long value of the config inside a text, and a short one only alone", () => {
    const config = {
      "shop:apiToken": random(12),
      "shop:dbPassword": "hunter2",
      "token:name": random(40).slice(3),
    };
    assert.deepEqual(
      [`a ${random(12)}`, "hunter2", "a hunter2"].map((text) => kindOf("value", text, true, config)),
      ["a token", "a password", undefined],
    );
  });
});
