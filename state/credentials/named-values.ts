import { wordsOf } from "../../core/text";

// A name alone is no credential, since `token` may hold the name of one. The value must look the part too.

/** By the last words of a name, what it says that its value is. */
const NAMES = {
  "a password": /\b(password|passwd|passphrase|pass|pwd)$/,
  "a token": /\b(token|pat|authorization)$/,
  "a key":
    /\b(apikey|(api|access|account|app|auth|deploy|encryption|license|master|private|secret|signing|subscription) key)$/,
  "a secret": /\b(secret|credentials?)$/,
};
type Kind = keyof typeof NAMES;

/** Tokens that order or continue requests, and keys that are meant to be handed out. */
const HARMLESS_NAME =
  /\b(next|page|pagination|continuation|sync|change|idempotency|client|request|type) token$|\b(public|publishable)\b|\b(first|second|render|by) pass$/;
/** An ARN, a URL, a file, an AWS key's id, or what Google and Azure call a secret that they keep. */
const REFERENCE =
  /^(arn:|[a-z][a-z0-9+.-]{0,20}:\/\/|[.~]{0,2}\/[\w.-]{1,64}(\/[\w.-]{1,200}){0,30}$|[a-z]:\\|projects\/|@Microsoft\.KeyVault|A[KS]IA[A-Z0-9]{16}$)|\.(json|pem|p12|pfx|txt|ya?ml)$/i;
const PLACEHOLDER =
  /^([$%:?<{[(]\W{0,2}\w{0,40}\W{0,3}|\$?\{.*\}|<.*>|(.)\2*|(your|my)?[-_]?(pass(word)?|secret|pwd)|undefined|null|required|optional|redacted)$/i;
/** What Pulumi, Kubernetes and AWS add to a name to make it unique. */
const GENERATED_ENDING = /-[A-Za-z0-9]{5,8}$/;

const SHORTEST_PASSWORD = 6;
const SHORTEST_TOKEN = 12;
const LONGEST_VALUE = 8192;
const LONGEST_WORD = 19;

/** `name=value` in a command, a URL or a connection string, and `"name": "value"` in JSON. */
const ASSIGNMENT = /(?<![\w-])([\w-]{3,60})(?:=["']?|": ?")([^\s"';&,]{6,512})/g;

/**
 * What kind of credential a value is, going by the name that it stands under.
 *
 * @param mayBeWords Whether plain words may be a password. In source and in running text they are mostly labels.
 */
export function credentialNamed(name: string, value: string, mayBeWords: boolean): string | undefined {
  if (value.length < SHORTEST_PASSWORD || value.length > LONGEST_VALUE) return undefined;
  const kind = kindNamed(name);
  if (kind === undefined || /\s/.test(value) || REFERENCE.test(value) || isPlaceholder(value))
    return undefined;
  if (kind === "a password") return isPassword(value, mayBeWords) ? kind : undefined;
  const telling = kind === "a secret" ? value.replace(GENERATED_ENDING, "") : value;
  return value.length >= SHORTEST_TOKEN && looksRandom(telling) ? kind : undefined;
}

/** The same for the names and values inside a text. */
export function credentialAssignedIn(text: string): string | undefined {
  for (const [, name = "", value = ""] of text.matchAll(ASSIGNMENT)) {
    const kind = credentialNamed(name, value, false);
    if (kind !== undefined) return kind;
  }
  return undefined;
}

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

/** Whether some run of letters and digits breaks into more pieces than words would, or has one too long for a word. */
export function looksRandom(value: string): boolean {
  return (value.match(/[A-Za-z0-9]{6,}/g) ?? []).some((run) => {
    const pieces = run.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
    return pieces.length > 1 + run.length / 4 || pieces.some(({ length }) => length > LONGEST_WORD);
  });
}

function kindNamed(name: string): Kind | undefined {
  if (!/pass|pwd|token|pat|auth|key|secret|credential/i.test(name)) return undefined;
  const words = wordsOf(name).join(" ");
  return HARMLESS_NAME.test(words)
    ? undefined
    : (Object.keys(NAMES) as Kind[]).find((kind) => NAMES[kind].test(words));
}

/** `DB_PASSWORD` and `db-password` name a password, and are none. */
function isPassword(value: string, mayBeWords: boolean): boolean {
  const isWords = /^[A-Za-z_./:-]+(?:(?<=[-_/]v)\d+)?$/.test(value) && !looksRandom(value);
  return !isWords || (mayBeWords && value.length >= 8 && !/pass|pwd|secret/i.test(value));
}
