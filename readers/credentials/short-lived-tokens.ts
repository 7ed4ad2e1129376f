import type { Field } from "../../core/field";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { withoutApiVersion } from "../../core/urn";
import { gap } from "../gaps";
import { inputsAt } from "../provider-inputs";

export type TokenKind =
  | "aws-session"
  | "aws-web-identity"
  | "google-access"
  | "google-identity"
  | "azure-oidc"
  | "azure-oidc-request"
  | "registry";

export interface ShortLivedToken {
  readonly kind: TokenKind;
  readonly path: string;
  readonly isIgnored: boolean;
}

const AZURE = { oidcToken: "azure-oidc", oidcRequestToken: "azure-oidc-request" } as const;

/** By type, the inputs that take a token which lasts hours at most. Other providers' tokens last until revoked. */
export const TOKEN_INPUTS: ReadonlyMap<string, Readonly<Record<string, TokenKind>>> = new Map(
  Object.entries<Record<string, TokenKind>>({
    "pulumi:providers:aws": {
      token: "aws-session",
      "assumeRoleWithWebIdentity.webIdentityToken": "aws-web-identity",
    },
    "pulumi:providers:aws-native": { token: "aws-session" },
    "pulumi:providers:gcp": {
      accessToken: "google-access",
      "externalCredentials.identityToken": "google-identity",
    },
    "pulumi:providers:azure": AZURE,
    "pulumi:providers:azure-native": AZURE,
    "pulumi:providers:docker": { "registryAuth[*].password": "registry" },
  }),
);

const ECR = /\.dkr[.-]ecr[\w.-]{1,40}\.(amazonaws\.com|on\.aws)\b|\bpublic\.ecr\.aws\b/;
/** The user names that go with a temporary password at ECR and at Google's registries. */
const TOKEN_USERS: readonly unknown[] = ["AWS", "oauth2accesstoken"];

/** The tokens in a provider's inputs that will have expired when a later run uses them. Secrets expire too. */
export function shortLivedTokens(resource: Resource, context: ReaderContext): ShortLivedToken[] {
  return Object.entries(TOKEN_INPUTS.get(withoutApiVersion(resource.type)) ?? {}).flatMap(([path, kind]) => {
    const [input = "", ...below] = path.split(/[.[]/);
    if (below.length > 0 && resource.inputs.at(input).isEncrypted)
      context.gap(gap("encryptedInputs", { paths: [input] }));
    const fields = kind === "registry" ? temporaryPasswords(resource) : inputsAt(resource, path);
    return fields
      .filter(({ string, isEncrypted }) => isEncrypted || Boolean(string))
      .map((field) => ({ kind, path: field.path, isIgnored: field.isIgnored }));
  });
}

function temporaryPasswords(resource: Resource): Field[] {
  return inputsAt(resource, "registryAuth[*]")
    .filter(
      (login) =>
        ECR.test(login.at("address").string ?? "") || TOKEN_USERS.includes(login.at("username").string),
    )
    .map((login) => login.at("password"));
}
