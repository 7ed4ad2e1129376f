import { type Fix, safe, type Wording } from "./fix";

/** A provider's input that takes a token which lasts hours at most. Other tokens last until they are revoked. */
export interface TokenInput {
  readonly kind: string;
  /** Such as "an access token, which usually lasts an hour". */
  readonly is: string;
  readonly advice: Wording;
}

/** The inputs of a provider that can tie state to one machine, or to one run. */
export interface ProviderSettings {
  /** Each is a path of this machine, or a list of them. */
  readonly paths?: readonly string[];
  /** Set if they also take the file's contents. */
  readonly takesContents?: boolean;
  /** By path. */
  readonly tokens?: Readonly<Record<string, TokenInput>>;
}

export const FOR_ONE_RUN = "an identity token, which is issued for one run";

export function useTokenFromEnvironment(properties: string, variables: string): Fix {
  return safe(
    "useTokenFromEnvironment",
    `Remove ${properties} from the provider's inputs or the stack's config, and let each run take the same identity from ${variables}.`,
  );
}
