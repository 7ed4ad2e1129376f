import { setTimeout as sleep } from "node:timers/promises";
import { Field } from "../../core/field";
import { parseJson } from "../../core/json";
import { accessToken } from "./credentials";

const SERVICES = {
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
type Service = (typeof SERVICES)[keyof typeof SERVICES];

const CONCURRENT_REQUESTS = 8;
const RETRY_DELAYS_MS = [250, 1000];
const LONGEST_RETRY_AFTER_MS = 5000;

/** Its message is ours alone. What a server or a library says may hold the token. */
export class LiveFailure extends Error {}

/** Reads Google's REST APIs. Every URL is built here, so the token goes to no host that a reply names. */
export class GoogleApi {
  private token?: Promise<string>;
  private readonly waiting: (() => void)[] = [];
  private active = 0;
  /** After one time-out, the requests still in the queue would each wait as long. */
  private readonly timedOut = new Set<Service>();

  constructor(private readonly timeoutSeconds: number) {}

  /** Undefined if there is no such resource. */
  async get(name: keyof typeof SERVICES, path: string): Promise<Field | undefined> {
    const token = await (this.token ??= this.fetchToken());
    if (this.active < CONCURRENT_REQUESTS) this.active++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await this.getWithRetries(SERVICES[name], path, token);
    } finally {
      const next = this.waiting.shift();
      if (next === undefined) this.active--;
      else next();
    }
  }

  private async fetchToken(): Promise<string> {
    const late = sleep(this.timeoutSeconds * 1000, undefined, { ref: false });
    const token = await Promise.race([accessToken(), late]).catch(() => undefined);
    if (token !== undefined) return token;
    throw new LiveFailure(
      "no Google access token could be had. Set GOOGLE_OAUTH_ACCESS_TOKEN or GOOGLE_CREDENTIALS, or run gcloud auth application-default login",
    );
  }

  private async getWithRetries(service: Service, path: string, token: string): Promise<Field | undefined> {
    let reply = await this.request(service, path, token);
    for (const delay of RETRY_DELAYS_MS) {
      if (!isTransient(reply.status)) break;
      await sleep(Math.min(Math.max(delay, reply.retryAfterMs), LONGEST_RETRY_AFTER_MS));
      reply = await this.request(service, path, token);
    }
    const { status, body } = reply;
    if (status === 404) return undefined;
    if (status !== 200)
      throw new LiveFailure(`${service.title} answered HTTP ${status}. ${adviceFor(status, service)}`);

    const parsed = Field.root(parseJson(body));
    if (parsed.isObject) return parsed;
    throw new LiveFailure(
      `${service.title} answered HTTP 200, but not with a JSON object. Check your proxy and ${service.variable}`,
    );
  }

  private async request(
    service: Service,
    path: string,
    token: string,
  ): Promise<{ status: number; body: string; retryAfterMs: number }> {
    const endpoint = (process.env[service.variable] || service.endpoint).replace(/\/?$/, "/");
    const signal = AbortSignal.timeout(this.timeoutSeconds * 1000);
    try {
      if (!this.timedOut.has(service)) {
        const headers = { authorization: `Bearer ${token}` };
        const response = await fetch(endpoint + path, { headers, signal, redirect: "manual" });
        const retryAfter = Number(response.headers.get("retry-after"));
        return {
          status: response.status,
          body: await response.text(),
          retryAfterMs: retryAfter > 0 ? retryAfter * 1000 : 0,
        };
      }
    } catch {
      if (!signal.aborted)
        throw new LiveFailure(
          `${service.title} could not be reached. Check the network, the token and ${service.variable}`,
        );
      this.timedOut.add(service);
    }
    throw new LiveFailure(
      `${service.title} gave no reply before the time-out of ${this.timeoutSeconds} s. Check the network, or raise timeoutSeconds`,
    );
  }
}

function isTransient(status: number): boolean {
  return status === 429 || status >= 500;
}

function adviceFor(status: number, { permission, variable }: Service): string {
  if (status === 401) return "Renew the Google credentials";
  if (status === 403)
    return `Grant ${permission} to the account that runs Pulumi, and check that the API is enabled`;
  if (isTransient(status)) return `It was asked ${RETRY_DELAYS_MS.length + 1} times; try again later`;
  return `Check the pool's project, location and cluster, and ${variable}`;
}
