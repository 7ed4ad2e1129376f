import { either, safe, type Wording } from "../core/fix";
import { defineRule } from "../core/rule";
import { codeSecrecy, serializedCode } from "../state/code";
import type { CodeKind, Credential } from "../state/code/code-reader";
import { type ShortLivedToken, shortLivedTokens } from "../state/credentials/short-lived-tokens";
import { liftIgnoredPath, rotateCredential } from "../state/fixes";
import {
  deploying,
  type InCode,
  inCode,
  listSome,
  type Some,
  some,
  subjectOf,
  whereHeld,
} from "./shared/code-advice";
import { entryFor, mayHoldCode, tokenInputs } from "./shared/state-types";

const readInside = safe(
  "readCredentialInside",
  "Read the credential inside the function, from an environment variable that is set for every run, refresh and destroy included.",
);

const CODE_FIXES: Readonly<Record<CodeKind, Wording>> = {
  "node-provider": either(
    readInside,
    safe(
      "captureAsSecret",
      "Capture it from config.requireSecret() or pulumi.secret(), and call get() inside the function. State then holds all of the code encrypted.",
    ),
  ),
  "python-provider": either(
    readInside,
    safe(
      "keepProviderSecret",
      "Remove serialize_as_secret_always = False, so that state holds the provider encrypted.",
    ),
  ),
  "lambda-callback": safe(
    "giveCallbackCredential",
    "Pass the credential in the function's environment input, in pulumi.secret(), and read process.env inside the callback.",
  ),
};

const TOKENS = new Map(
  [...tokenInputs.values()].flatMap((inputs) =>
    Object.values(inputs ?? {}).map((token) => [token.kind, token]),
  ),
);

const messages = {
  credentialInCode({ found, more, ...place }: InCode & Some<Credential>): Wording {
    const held = listSome({ found: found.map(({ kind, variable }) => kind + whereHeld(variable)), more });
    return [
      `${subjectOf(place)} holds ${held}, and state keeps its code in the clear.`,
      CODE_FIXES[place.code],
      deploying(place),
      rotateCredential,
    ];
  },
  shortLivedToken: ({ kind, path, isIgnored }: ShortLivedToken) => [
    `${path} holds ${TOKENS.get(kind)?.is}. A later refresh or destroy will use the copy in state, and fail, even if it is a secret.`,
    TOKENS.get(kind)?.advice,
    safe("storeProvider", "Then run one pulumi up, which updates the provider in place."),
    isIgnored && liftIgnoredPath("value"),
  ],
};

export const credentialsOutOfState = defineRule({
  name: "credentials-out-of-state",
  displayName: "Credentials stay out of state",
  description: "State should not hold a credential in the clear, or one that expires.",
  level: "advisory",
  severity: "high",
  tags: ["security", "state"],
  remediationSteps: `The message names the variable or input, and says where the credential can come from instead. ${rotateCredential.text}`,
  readsStackConfig: true,
  messages,
  covers: (type) => mayHoldCode(type) || entryFor(tokenInputs, type) !== undefined,
  resource(resource, context) {
    for (const token of shortLivedTokens(resource, entryFor(tokenInputs, resource.type) ?? {}, context))
      context.report("shortLivedToken", token);

    // State encrypts a secret, so such code passes even if it cannot be read.
    if (!mayHoldCode(resource.type) || context.read(codeSecrecy, resource) !== "plain") return;
    const code = context.read(serializedCode, resource);
    if (code !== undefined && code.credentials.length > 0)
      context.report("credentialInCode", { ...inCode(code.kind, resource), ...some(code.credentials) });
  },
});
