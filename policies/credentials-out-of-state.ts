import { sentences } from "../core/fix";
import { defineRule } from "../core/rule";
import { withoutApiVersion } from "../core/urn";
import { codeSecrecy, mayHoldCode, serializedCode } from "../readers/code";
import type { CodeKind, Credential } from "../readers/code/code-reader";
import {
  type ShortLivedToken,
  shortLivedTokens,
  TOKEN_INPUTS,
  type TokenKind,
} from "../readers/credentials/short-lived-tokens";
import {
  deploying,
  type InCode,
  inCode,
  listSome,
  placeOf,
  type Some,
  some,
  subjectOf,
} from "./shared/code-advice";
import { fix as pathFix } from "./shared/path-fixes";
import { fix } from "./shared/state-fixes";

const CODE_FIXES: Readonly<Record<CodeKind, string>> = {
  "node-provider": sentences(fix.readCredentialInside(), fix.captureAsSecret()),
  "python-provider": sentences(fix.readCredentialInside(), fix.keepProviderSecret()),
  "lambda-callback": fix.giveCallbackCredential(),
};

const TOKENS: Readonly<Record<TokenKind, { readonly is: string; readonly advice: string }>> = {
  "aws-session": {
    is: "a session token, which expires within hours",
    advice: sentences(
      fix.useTokenFromEnvironment(
        "accessKey, secretKey and token",
        "AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_SESSION_TOKEN",
      ),
      fix.assumeRoleInProvider(),
    ),
  },
  "aws-web-identity": {
    is: "an identity token, which is issued for one run",
    advice: fix.useTokenFile("webIdentityToken", "webIdentityTokenFile"),
  },
  "google-access": {
    is: "an access token, which usually lasts an hour",
    advice: sentences(
      fix.useTokenFromEnvironment("accessToken", "GOOGLE_OAUTH_ACCESS_TOKEN"),
      fix.impersonateInProvider(),
    ),
  },
  "google-identity": {
    is: "an identity token, which is issued for one run",
    advice: fix.useTokenFromEnvironment("externalCredentials", "GOOGLE_APPLICATION_CREDENTIALS"),
  },
  "azure-oidc": {
    is: "an identity token, which is issued for one run",
    advice: fix.useTokenFromEnvironment("oidcToken", "ARM_OIDC_TOKEN"),
  },
  "azure-oidc-request": {
    is: "a token that ends with its CI job",
    advice: fix.useTokenFromEnvironment(
      "oidcRequestToken and oidcRequestUrl",
      "ACTIONS_ID_TOKEN_REQUEST_TOKEN and ACTIONS_ID_TOKEN_REQUEST_URL",
    ),
  },
  registry: {
    is: "a registry's temporary password, which lasts 12 hours at most",
    advice: fix.useDockerLogin(),
  },
};

const messages = {
  credentialInCode({ found, more, ...place }: InCode & Some<Credential>): string {
    const held = listSome({ found: found.map(({ kind, variable }) => kind + placeOf(variable)), more });
    return sentences(
      `${subjectOf(place)} holds ${held}, and state keeps its code in the clear.`,
      CODE_FIXES[place.code],
      deploying(place),
      fix.rotateCredential(),
    );
  },
  shortLivedToken: ({ kind, path, isIgnored }: ShortLivedToken) =>
    sentences(
      `${path} holds ${TOKENS[kind].is}. A later refresh or destroy will use the copy in state, and fail, even if it is a secret.`,
      TOKENS[kind].advice,
      fix.storeProvider(),
      isIgnored && pathFix.liftIgnoredPath("value"),
    ),
};

export const credentialsOutOfState = defineRule({
  name: "credentials-out-of-state",
  displayName: "Credentials stay out of state",
  description: "State should not hold a credential in the clear, or one that expires.",
  level: "advisory",
  severity: "high",
  tags: ["security", "state"],
  remediationSteps: `The message names the variable or input, and says where the credential can come from instead. ${fix.rotateCredential()}`,
  readsStackConfig: true,
  messages,
  covers: (type) => mayHoldCode(type) || TOKEN_INPUTS.has(withoutApiVersion(type)),
  resource(resource, context) {
    for (const token of context.read(shortLivedTokens, resource)) context.report("shortLivedToken", token);

    // State encrypts a secret, so such code passes even if it cannot be read.
    if (context.read(codeSecrecy, resource) !== "plain") return;
    const code = context.read(serializedCode, resource);
    if (code !== undefined && code.credentials.length > 0)
      context.report("credentialInCode", { ...inCode(code.kind, resource), ...some(code.credentials) });
  },
});
