import type { Gap, ReaderContext } from "./reader";
import type { Resource } from "./resource";

/** The gaps that the run itself finds. */
export interface RunGaps {
  /** A rule threw. The error's text is left out, since it may quote an input. */
  ruleFailed: { rule: string; isOurs: boolean; resource: string | undefined; errorName: string };
  unknownMessageId: { rule: string; messageId: string; known: readonly string[] };
  unknownOption: { rule: string; option: string; known: readonly string[] };
  encryptedInputs: { paths: readonly string[] };
  /** A preview's steps show no secret. */
  maskedInputs: { paths: readonly string[] };
  /** What a rule said in its own words. */
  ruleGap: { rule: string; reason: string };
}

/** Makes a gap of one of the kinds that a catalogue of `unchecked`'s words. */
export type GapMaker<Catalogue extends Record<string, (data: never) => unknown>> = <
  Kind extends keyof Catalogue & string,
>(
  kind: Kind,
  ...data: Parameters<Catalogue[Kind]>
) => Gap;

export function makeGap(kind: string, data?: object): Gap {
  return { kind, ...data };
}

/** Makes a gap of the encrypted inputs that have been asked for. */
export function noteEncrypted(
  { inputs, change }: Pick<Resource, "inputs" | "change">,
  context: Pick<ReaderContext, "gap">,
): void {
  const paths = inputs.encryptedPaths;
  if (paths.length > 0) context.gap(makeGap(change ? "maskedInputs" : "encryptedInputs", { paths }));
}

/** What could not be checked, waiting to be reported. Each gap is handed out once. */
export class Gaps {
  private readonly waiting = new Map<string | undefined, Gap[]>();
  /** Every rule that asks for a reading meets the same gaps in it. */
  private readonly met = new WeakMap<Gap, Set<string | undefined>>();
  private readonly deferred: (() => void)[] = [];

  /** Without a URN, the gap is the stack's. */
  add(urn: string | undefined, gap: Gap): void {
    const urns = this.met.get(gap) ?? new Set();
    if (urns.has(urn)) return;
    this.met.set(gap, urns.add(urn));
    const gaps = this.waiting.get(urn) ?? [];
    gaps.push(gap);
    this.waiting.set(urn, gaps);
  }

  /** `look` may add a gap when all are taken. */
  beforeEnd(look: () => void): void {
    this.deferred.push(look);
  }

  has(urn: string): boolean {
    return this.waiting.has(urn);
  }

  take(urn: string | undefined): Gap[] {
    const gaps = this.waiting.get(urn) ?? [];
    this.waiting.delete(urn);
    return gaps;
  }

  takeAll(): [urn: string | undefined, gaps: Gap[]][] {
    for (const look of this.deferred.splice(0)) look();
    return [...this.waiting.keys()].map((urn) => [urn, this.take(urn)]);
  }
}
