import type { Refusal } from "./google-request";

/** With the seven other requests that may be open, a service that only refuses is asked 30 times at most. */
const MOST_REFUSALS = 23;
/** Ten answers make up for one refusal, so that scattered ones do not end a long check. */
const FORGIVEN_BY_AN_ANSWER = 0.1;
const PAUSE_STEP_MS = 250;
const LONGEST_PAUSE_MS = 5000;

/** How one service has answered during one check. */
export class ServiceHealth {
  answers = 0;
  /** Set once the service is to be asked no more. */
  lastStraw?: Refusal;
  private refusals = 0;
  private refusalsInARow = 0;

  noteAnswer(): void {
    this.answers++;
    this.refusalsInARow = 0;
    this.refusals = Math.max(0, this.refusals - FORGIVEN_BY_AN_ANSWER);
  }

  noteRefusal(refusal: Refusal): void {
    this.refusalsInARow++;
    if (++this.refusals >= MOST_REFUSALS) this.lastStraw ??= refusal;
  }

  /** Grows with the refusals of all requests together, or eight of them would use up the tries in a moment. */
  pauseAfter({ retryAfterMs = 0 }: Refusal): number {
    return Math.min(Math.max(this.refusalsInARow * PAUSE_STEP_MS, retryAfterMs), LONGEST_PAUSE_MS);
  }
}
