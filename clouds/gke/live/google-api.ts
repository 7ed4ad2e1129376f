import { setTimeout as sleep } from "node:timers/promises";
import type * as Cockatiel from "cockatiel";
import type { Field } from "../../../core/field";
import { either, safe } from "../../../core/fix";
import type { LiveSettings } from "../../cloud";
import { accessToken } from "./credentials";
import { openNetwork, type Outcome, request, type Service, SERVICES } from "./google-request";
import { LiveFailure } from "./live-failure";
import { ServiceHealth } from "./service-health";

const CONCURRENT_REQUESTS = 8;
const RETRIES = 6;

/** Reads Google's REST APIs for one check: a few requests at a time, with retries, until the deadline. */
export class GoogleApi {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- only the live check needs it, and jest has no import()
  private readonly queue = (require("cockatiel") as typeof Cockatiel).bulkhead(CONCURRENT_REQUESTS, Infinity);
  private readonly health = { container: new ServiceHealth(), compute: new ServiceHealth() };
  private readonly deadline: number;
  private token?: Promise<string>;

  constructor(private readonly settings: LiveSettings) {
    this.deadline = performance.now() + settings.deadlineSeconds * 1000;
  }

  /** Undefined if there is no such resource. */
  async get(name: keyof typeof SERVICES, path: string): Promise<Field | undefined> {
    const token = await (this.token ??= this.fetchToken());
    const [service, health] = [SERVICES[name], this.health[name]];
    // A request keeps its place while it pauses, so that refusals slow the whole check down.
    const outcome = await this.queue.execute(() => this.askAgainAndAgain(service, health, path, token));
    if ("found" in outcome) return outcome.found;
    throw new LiveFailure(`${service.title} ${outcome.deed}`, outcome.fixes);
  }

  private get msLeft(): number {
    return Math.max(0, this.deadline - performance.now());
  }

  private get timeoutMs(): number {
    return this.settings.timeoutSeconds * 1000;
  }

  private async fetchToken(): Promise<string> {
    const late = sleep(Math.min(this.timeoutMs, this.msLeft), undefined, { ref: false });
    const token = await Promise.race([accessToken(this.settings.projectFolder), late]).catch(() => undefined);
    if (token !== undefined) return token;
    throw new LiveFailure(
      "no Google access token could be had",
      either(
        safe("setAccessToken", "Set GOOGLE_OAUTH_ACCESS_TOKEN to a valid token."),
        safe("setGoogleKey", "Set GOOGLE_CREDENTIALS to a valid key, or to its path."),
      ),
    );
  }

  private async askAgainAndAgain(
    service: Service,
    health: ServiceHealth,
    path: string,
    token: string,
  ): Promise<Outcome> {
    for (let retries = 0; ; retries++) {
      const outcome = await this.ask(service, health, path, token);
      if ("found" in outcome || !outcome.mayPass || retries === RETRIES || health.lastStraw !== undefined)
        return outcome;
      const pause = health.pauseAfter(outcome);
      if (pause >= this.msLeft) return outcome;
      await sleep(pause);
    }
  }

  private async ask(service: Service, health: ServiceHealth, path: string, token: string): Promise<Outcome> {
    const { timeoutSeconds, deadlineSeconds } = this.settings;
    const { lastStraw, answers } = health;
    if (lastStraw !== undefined)
      return { deed: `was asked no more, after it ${lastStraw.deed}`, fixes: lastStraw.fixes };

    const { msLeft, timeoutMs } = this;
    let outcome = msLeft > 0 ? await request(service, path, token, Math.min(timeoutMs, msLeft)) : undefined;
    if (outcome === undefined) {
      if (msLeft < timeoutMs) {
        const deed = `was not read before the deadline of ${deadlineSeconds} s for the whole check`;
        return { deed, fixes: [safe("raiseDeadline", "Raise deadlineSeconds.")] };
      }
      const deed = `gave no reply before the time-out of ${timeoutSeconds} s`;
      outcome = {
        deed,
        fixes: [openNetwork(service.title), safe("raiseTimeout", "If it can, raise timeoutSeconds.")],
        mayPass: true,
      };
      // If nothing else was answered meanwhile, each request in the queue would wait as long.
      if (health.answers === answers) health.lastStraw ??= outcome;
    }
    if ("found" in outcome) health.noteAnswer();
    else health.noteRefusal(outcome);
    return outcome;
  }
}
