import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { UNKNOWN } from "../../testing";
import { callbackOf, providerOf, pythonProvider, PYTHONS } from "../support/closures";
import { assertFindings, credential, unchecked } from "../support/findings";
import { dynamic } from "../support/resources";
import { finds, findingsOf, ofType, passes } from "../support/table";

const TOKEN = "madeUp9Xv4Tn3Rb6";
const CLEAR = "and state keeps its code in the clear.";
const ROTATE =
  "If a credential has been deployed, replace it once that is done: older copies of the state still hold it.";
const CLEAN =
  "Then run one pulumi up to clean the state. That updates the resource, or replaces it if the provider's diff() says so.";

const gives = async (resource, ...expected) => assertFindings(await findingsOf(await resource), expected);
const dataOf = (code, ...found: [kind: string, variable?: string][]) => ({
  code,
  isIgnored: false,
  found: found.map(([kind, variable]) => ({ kind, ...(variable && { variable }) })),
});
const inNode = (...found: [string, string?][]) =>
  credential("credentialInCode", dataOf("node-provider", ...found));

describe("credentials-out-of-state", () => {
  describe("in code", () => {
    const authToken = TOKEN;
    const dbUrl = "postgres://orders:made-up-Pw9@db.example.test/orders";

    it("reports a provider's credentials together, and no value", () =>
      gives(
        providerOf(() => [authToken, dbUrl]),
        credential(
          "credentialInCode",
          dataOf("node-provider", ["a token", "authToken"], ["a URL with a password", "dbUrl"]),
        ).says(
          `The dynamic provider holds a token in authToken and a URL with a password in dbUrl, ${CLEAR} Read the credential inside the function, from an environment variable that is set for every run, refresh and destroy included. Or capture it from config.requireSecret() or pulumi.secret(), and call get() inside the function. State then holds all of the code encrypted. ${CLEAN} ${ROTATE}`,
        ),
      ));

    it("reports a callback's", () =>
      gives(
        callbackOf(() => authToken),
        credential("credentialInCode", dataOf("lambda-callback", ["a token", "authToken"])).says(
          `The callback holds a token in authToken, ${CLEAR} Pass the credential in the function's environment input, in pulumi.secret(), and read process.env inside the callback. ${ROTATE}`,
        ),
      ));

    it("names the key that gave a credential away, and no other that the source lacks", () => {
      const login = Object.freeze({ password: "made-up-Pw9", hunter2: dbUrl, [dbUrl]: 1 });
      return gives(
        providerOf(() => login),
        inNode(
          ["a password", "login.password"],
          ["a URL with a password", "login.*"],
          ["a URL with a password", "login"],
        ),
      );
    });

    it("looks through an Output and a promise", () => {
      const [apiKey, sessionToken] = [pulumi.output(TOKEN), Promise.resolve(TOKEN)];
      return gives(
        providerOf(() => [apiKey.get(), sessionToken]),
        inNode(["a key", "apiKey.value"], ["a token", "sessionToken"]),
      );
    });

    it("reports one that is written in the function", () =>
      gives(
        providerOf(() => ({ headers: { authorization: "Bearer madeUp9Xv4Tn3Rb6" }, password: "required" })),
        inNode(["a token", "headers.authorization"]),
      ));

    it("passes the argument of a function that fetches one", () => {
      const getPassword = (name) => process.env[name];
      return gives(providerOf(() => getPassword("orders2")));
    });

    it("knows one from the stack's config, whatever holds it", async () => {
      const [value, region] = [`${TOKEN}:x`, "eu-west-1"];
      const resources = [await providerOf(() => [value, region])];
      await gives(resources);
      await gives({ resources, stackConfig: { apiToken: TOKEN, region } }, inNode(["a token", "value"]));
    });

    it("passes code that captures a secret, since state encrypts all of it", async () => {
      const hidden = pulumi.secret(TOKEN);
      await gives(providerOf(() => [hidden.get(), authToken]));
      await gives(callbackOf(() => [hidden.get(), authToken]));
    });

    const inPython = dataOf("python-provider", ["a token", "api_token"], ["a password", "db"]);
    finds(
      "a Python provider that is no secret",
      pythonProvider("credential", { isSecret: false }),
      credential("credentialInCode", inPython).says(
        `The dynamic provider holds a token in api_token and a password in db, ${CLEAR} Read the credential inside the function, from an environment variable that is set for every run, refresh and destroy included. Or remove serialize_as_secret_always = False, so that state holds the provider encrypted. ${CLEAN} ${ROTATE}`,
      ),
    );
    for (const version of PYTHONS) {
      it(`reads what ${version} pickles`, async () => {
        await gives(
          pythonProvider("credential", { version, isSecret: false }),
          credential("credentialInCode", inPython),
        );
        await gives(pythonProvider("credential", { version }));
      });
    }

    describe("that it cannot read", () => {
      const alone = (__provider, config = {}) => ({
        resources: [dynamic({ __provider })],
        config: { "serialized-code-portable": "disabled", "serialized-code-stable": "disabled", ...config },
      });
      finds(
        "a gap",
        alone("("),
        unchecked("codeUnreadable", { reason: "it is not valid JavaScript (line 1)" }),
      );
      finds(
        "a gap without the capture",
        alone("", { "serialized-code-capture": "disabled" }),
        unchecked("codeNotCaptured"),
      );
      passes("a secret", alone(pulumi.secret("(")));
      passes("encrypted code", alone("[secret]"));
    });
  });

  describe("in a provider's inputs", () => {
    const provider = (name, inputs, more = {}) => ofType(`pulumi:providers:${name}`)(inputs, more);
    const logins = (...all) => provider("docker", { registryAuth: pulumi.secret(JSON.stringify(all)) });
    const token = (kind, path, isIgnored = false) => ({ kind, path, isIgnored });
    const HARM = "A later refresh or destroy will use the copy in state, and fail, even if it is a secret.";
    const saying = (data, is, advice) =>
      credential("shortLivedToken", data).says(
        `${data.path} holds ${is}. ${HARM} ${advice} Then run one pulumi up, which updates the provider in place.`,
      );
    const IDENTITY = "an identity token, which is issued for one run";
    const ECR = "111122223333.dkr.ecr.eu-west-1.amazonaws.com";

    for (const name of ["aws", "aws-native"]) {
      finds(
        `a session token of ${name}, even as a secret`,
        provider(name, { token: pulumi.secret(TOKEN) }),
        saying(
          token("aws-session", "token"),
          "a session token, which expires within hours",
          `Remove accessKey, secretKey and token from the provider's inputs or the stack's config, and let each run take the same identity from AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_SESSION_TOKEN. If the keys come from assuming a role, have the provider assume it, with assumeRoles or assumeRole.`,
        ),
      );
    }
    finds(
      "a web identity token",
      provider("aws", { assumeRoleWithWebIdentity: JSON.stringify({ webIdentityToken: TOKEN }) }),
      saying(
        token("aws-web-identity", "assumeRoleWithWebIdentity.webIdentityToken"),
        IDENTITY,
        "Remove webIdentityToken, and set webIdentityTokenFile to a relative path at which each run writes a fresh file.",
      ),
    );
    finds(
      "Google's tokens, even encrypted",
      provider("gcp", { accessToken: "[secret]", externalCredentials: { identityToken: TOKEN } }),
      saying(
        token("google-access", "accessToken"),
        "an access token, which usually lasts an hour",
        `Remove accessToken from the provider's inputs or the stack's config, and let each run take the same identity from GOOGLE_OAUTH_ACCESS_TOKEN. If the token is a service account's, name that account in impersonateServiceAccount.`,
      ),
      saying(
        token("google-identity", "externalCredentials.identityToken"),
        IDENTITY,
        "Remove externalCredentials from the provider's inputs or the stack's config, and let each run take the same identity from GOOGLE_APPLICATION_CREDENTIALS.",
      ),
    );
    for (const name of ["azure", "azure-native"]) {
      finds(
        `the OIDC tokens of ${name}`,
        provider(name, { oidcToken: TOKEN, oidcRequestToken: TOKEN }),
        saying(
          token("azure-oidc", "oidcToken"),
          IDENTITY,
          "Remove oidcToken from the provider's inputs or the stack's config, and let each run take the same identity from ARM_OIDC_TOKEN.",
        ),
        saying(
          token("azure-oidc-request", "oidcRequestToken"),
          "a token that ends with its CI job",
          "Remove oidcRequestToken and oidcRequestUrl from the provider's inputs or the stack's config, and let each run take the same identity from ACTIONS_ID_TOKEN_REQUEST_TOKEN and ACTIONS_ID_TOKEN_REQUEST_URL.",
        ),
      );
    }
    finds(
      "the temporary passwords among a Docker provider's logins",
      logins(
        { address: "docker.io", username: "dana", password: TOKEN },
        { address: `https://${ECR}`, password: TOKEN },
        { address: "europe-docker.pkg.dev", username: "oauth2accesstoken", password: TOKEN },
      ),
      saying(
        token("registry", "registryAuth[1].password"),
        "a registry's temporary password, which lasts 12 hours at most",
        'Replace that login\'s username and password with configFile: "~/.docker/config.json", and run docker login before each run, or use a credential helper.',
      ),
      credential("shortLivedToken", token("registry", "registryAuth[2].password")),
    );
    it("says to lift ignoreChanges", async () => {
      const [{ data, message }] = await findingsOf(
        provider("aws", { token: TOKEN }, { ignoreChanges: ["token"] }),
      );
      assert.deepEqual(data, token("aws-session", "token", true));
      assert.ok(
        message.endsWith(
          "ignoreChanges keeps the old value even after the program is repaired. Take that entry out for one update, which also applies any other change that it held back.",
        ),
      );
    });
    finds(
      "encrypted logins as a gap",
      provider("docker", { registryAuth: "[secret]" }),
      unchecked("encryptedInputs", { paths: ["registryAuth"] }),
    );

    passes("keys that last", provider("aws", { accessKey: TOKEN, secretKey: TOKEN }));
    passes("an empty token", provider("aws", { token: pulumi.secret("") }));
    passes("an unknown token, which may turn out to be none", provider("aws", { token: UNKNOWN }));
    passes("a token's file", provider("azure", { useOidc: "true", oidcTokenFilePath: "token" }));
    passes(
      "an ECR login from Docker's config",
      logins({ address: ECR, configFile: "~/.docker/config.json" }),
    );
    passes("another provider's token", provider("digitalocean", { token: TOKEN }));
  });
});
