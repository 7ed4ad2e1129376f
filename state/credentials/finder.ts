import { knownShapeIn } from "./known-shapes";
import { credentialAssignedIn, credentialNamed } from "./named-values";

/** No credential is shorter. */
const SHORTEST = 6;
/** A shorter value of the config may be part of another text by chance. */
const SHORTEST_PART = 12;

export interface Recognized {
  /** As a message names it, such as "a password". */
  readonly kind: string;
  /** Set when its own key gave it away. Such a key is a name, and no part of a secret. */
  readonly isByKey: boolean;
}

/** Tells credentials from other text. */
export class CredentialFinder {
  /** The pack is not told which of the config's values are secrets, so they too are judged by their names. */
  private readonly inConfig: { value: string; kind: string }[];

  constructor(stackConfig: Readonly<Record<string, string>>) {
    this.inConfig = Object.entries(stackConfig).flatMap(([key, value]) => {
      const kind = credentialNamed(key.slice(key.lastIndexOf(":") + 1), value, false);
      return kind === undefined ? [] : [{ value, kind }];
    });
  }

  recognize(text: string, key: string, isCaptured: boolean): Recognized | undefined {
    if (text.length < SHORTEST) return undefined;
    const named = credentialNamed(key, text, isCaptured);
    const kind = knownShapeIn(text) ?? named ?? credentialAssignedIn(text) ?? this.fromConfig(text);
    return kind === undefined ? undefined : { kind, isByKey: named !== undefined };
  }

  private fromConfig(text: string): string | undefined {
    return this.inConfig.find(({ value }) =>
      value.length < SHORTEST_PART ? text === value : text.includes(value),
    )?.kind;
  }
}
