import type { Wording } from "../../../core/fix";

/** Why a pool could not be read. Its message is ours alone: what a server or a library says may hold the token. */
export class LiveFailure extends Error {
  constructor(
    fact: string,
    readonly fixes?: Wording,
  ) {
    super(`${fact}.`);
  }
}
