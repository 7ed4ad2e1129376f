import { Field } from "../../../core/field";
import { type Fix, safe, type Wording } from "../../../core/fix";
import { parseJson } from "../../../core/json";

export const SERVICES = {
  container: {
    endpoint: "https://container.googleapis.com/v1/",
    variable: "GOOGLE_CONTAINER_CUSTOM_ENDPOINT",
    permission: "container.clusters.get",
    title: "GKE",
  },
  compute: {
    endpoint: "https://compute.googleapis.com/compute/v1/",
    variable: "GOOGLE_COMPUTE_CUSTOM_ENDPOINT",
    permission: "compute.instanceGroupManagers.get",
    title: "Compute Engine",
  },
};
export type Service = (typeof SERVICES)[keyof typeof SERVICES];

/** A request that got no answer to use. */
export interface Refusal {
  /** What the service did, as the end of a sentence about it. */
  readonly deed: string;
  readonly fixes: Wording;
  readonly mayPass?: boolean;
  readonly retryAfterMs?: number;
}

/** `found` is undefined if there is no such resource. */
export type Outcome = { readonly found: Field | undefined } | Refusal;

const runAgainLater = safe("runAgainLater", "Try again later.");
export const correctEndpoint = (variable: string): Fix =>
  safe("correctEndpoint", `If ${variable} is set, correct it.`);
export const openNetwork = (title: string): Fix =>
  safe("openNetwork", `Make sure that this machine can reach ${title} without a proxy.`);

// What Google's provider retries: see defaultErrorRetryPredicates in terraform-provider-google.
const PASSING_STATUSES = [429, 500, 502, 503];
const PASSING_BODIES: Readonly<Partial<Record<number, RegExp>>> = {
  // Compute Engine reports a rate limit as 403. The provider goes by the text, and the reasons say the same.
  403: /Quota exceeded for quota metric '[^']*' and limit '[^']* per minute|"(rateLimitExceeded|userRateLimitExceeded|RATE_LIMIT_EXCEEDED)"/,
  409: /operationInProgress/,
};
const PASSING_ERRORS: readonly unknown[] = [
  "ECONNRESET",
  "EPIPE",
  "ETIMEDOUT",
  "EAI_AGAIN",
  "UND_ERR_SOCKET",
  "UND_ERR_CONNECT_TIMEOUT",
];

/** One GET. The URL is built here, so the token goes to no host that a reply names. Undefined if no reply came in time. */
export async function request(
  service: Service,
  path: string,
  token: string,
  waitMs: number,
): Promise<Outcome | undefined> {
  const endpoint = (process.env[service.variable] || service.endpoint).replace(/\/?$/, "/");
  const signal = AbortSignal.timeout(Math.ceil(waitMs));
  try {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(endpoint + path, { headers, signal, redirect: "manual" });
    return outcomeOf(service, response, await response.text());
  } catch (error) {
    if (signal.aborted) return undefined;
    return {
      deed: "could not be reached",
      fixes: [openNetwork(service.title), correctEndpoint(service.variable)],
      mayPass: PASSING_ERRORS.includes((error as { cause?: { code?: unknown } }).cause?.code),
    };
  }
}

function outcomeOf(
  { title, variable, permission }: Service,
  { status, headers }: Response,
  body: string,
): Outcome {
  const deed = `answered HTTP ${status}`;
  if (status === 404) return { found: undefined };
  if (status === 200) {
    const found = Field.root(parseJson(body));
    if (found.isObject) return { found };
    return {
      deed: `${deed}, but not with a JSON object`,
      fixes: [openNetwork(title), correctEndpoint(variable)],
    };
  }
  if (PASSING_STATUSES.includes(status) || PASSING_BODIES[status]?.test(body)) {
    const retryAfter = Number(headers.get("retry-after"));
    return {
      deed: status === 403 ? `${deed}, for a rate limit` : deed,
      fixes: [runAgainLater],
      mayPass: true,
      retryAfterMs: retryAfter > 0 ? retryAfter * 1000 : 0,
    };
  }
  if (status === 401)
    return { deed, fixes: [safe("renewGoogleCredentials", "Renew the Google credentials.")] };
  if (status === 403)
    return {
      deed,
      fixes: [
        safe("grantPermission", `Grant ${permission} to the account that runs Pulumi.`),
        safe("enableGoogleApi", `If it has that, enable the ${title} API in the project.`),
      ],
    };
  return { deed, fixes: [status >= 500 ? runAgainLater : correctEndpoint(variable)] };
}
