import type { IncomingHttpHeaders } from "node:http";

export interface Call {
  readonly method: string;
  /** What follows the API's own prefix, without the query. */
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly text: string;
}

export interface Reply {
  readonly status?: number;
  readonly headers?: Record<string, string>;
  /** Text is sent as XML, and anything else as JSON. */
  readonly body: unknown;
}

/** Ends a call with an error, which each API words in its own way. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}

export function refuseIf(isFaulty: boolean, message: string) {
  if (isFaulty) throw new Refusal(message);
}

export function found<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw new Refusal(`${name} does not exist`, 404);
  return value;
}

/** Refuses sizes that are negative or out of order. A size that is left out is not compared. */
export function checkRange(min?: number, desired?: number, max?: number) {
  refuseIf(min < 0 || desired < 0 || max < 0, "a size is negative");
  refuseIf(min > max, `the minimum ${min} is above the maximum ${max}`);
  refuseIf(desired < min, `the desired size ${desired} is below the minimum ${min}`);
  refuseIf(desired > max, `the desired size ${desired} is above the maximum ${max}`);
}

export const minorOf = (version?: string) => Number(version?.split(".")[1]);

/** A version that is left out is not compared. */
export function checkSkew(pool: string | undefined, plane: string | undefined, mostBehind: number) {
  refuseIf(minorOf(pool) > minorOf(plane), "the pool is ahead of its control plane");
  refuseIf(minorOf(plane) - minorOf(pool) > mostBehind, "the pool is too far behind its control plane");
}

export const checkStep = (from?: string, to?: string) =>
  refuseIf(minorOf(to) - minorOf(from) > 1, "the control plane cannot skip a minor");

export const clamp = (value: number, min: number, max: number) => Math.min(Math.max(value, min), max);

export const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

/** One service of a cloud. Tests know each resource by its name, which is unique in the service. */
export abstract class Api {
  /** The names of what was deleted. A pool of a cluster is "cluster/pool". */
  readonly deleted: string[] = [];

  protected abstract answer(call: Call): Reply;
  protected abstract refusal(refusal: Refusal): Reply;

  /** What the service holds under a name, in its own spelling. A test may change it. */
  abstract find(name: string);
  /** How many nodes run under a name. */
  abstract nodes(name: string): number;

  handle(call: Call): Reply {
    try {
      return this.answer(call);
    } catch (error) {
      return this.refusal(
        error instanceof Refusal ? error : new Refusal(`The loopback cloud failed: ${error.stack}`),
      );
    }
  }
}

export function unsupported(what: string): never {
  throw new Refusal(`The loopback cloud does not serve ${what}`);
}
