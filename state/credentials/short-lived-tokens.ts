import type { Field } from "../../core/field";
import { safe } from "../../core/fix";
import { makeGap } from "../../core/gaps";
import type { ProviderSettings, TokenInput } from "../../core/provider-settings";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { inputsAt } from "../provider-inputs";

export interface ShortLivedToken {
  readonly kind: string;
  readonly path: string;
  readonly isIgnored: boolean;
}

const REGISTRY: TokenInput = {
  kind: "registry",
  is: "a registry's temporary password, which lasts 12 hours at most",
  advice: safe(
    "useDockerLogin",
    'Replace that login\'s username and password with configFile: "~/.docker/config.json", and run docker login before each run, or use a credential helper.',
  ),
};

/** Each cloud lists its providers' own. */
export const TOKEN_INPUTS: ReadonlyMap<string, ProviderSettings["tokens"]> = new Map([
  ["pulumi:providers:docker", { "registryAuth[*].password": REGISTRY }],
]);

const ECR = /\.dkr[.-]ecr[\w.-]{1,40}\.(amazonaws\.com|on\.aws)\b|\bpublic\.ecr\.aws\b/;
/** The user names that go with a temporary password at ECR and at Google's registries. */
const TOKEN_USERS: readonly unknown[] = ["AWS", "oauth2accesstoken"];

/** The tokens in a provider's inputs that will have expired when a later run uses them. Secrets expire too. */
export function shortLivedTokens(
  resource: Resource,
  inputs: NonNullable<ProviderSettings["tokens"]>,
  context: ReaderContext,
): ShortLivedToken[] {
  return Object.entries(inputs).flatMap(([path, { kind }]) => {
    const [input = "", ...below] = path.split(/[.[]/);
    if (below.length > 0 && resource.inputs.at(input).isEncrypted)
      context.gap(makeGap("encryptedInputs", { paths: [input] }));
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
