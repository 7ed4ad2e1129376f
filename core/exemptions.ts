import { dayOf } from "./days";
import { type Loss, nodesEnded } from "./loss";
import { nameOf, placeOf } from "./urn";
import { matches } from "./wildcard";

/** Which resources are meant. In each part `*` stands for any text, and a part that is left out for all. */
export interface Scope {
  readonly project?: string;
  readonly stack?: string;
  /** A whole name or a whole URN. */
  readonly resource?: string;
}

export interface Exemption extends Scope {
  readonly resource: string;
  readonly reason: string;
  /** The last day on which it holds, in UTC, as YYYY-MM-DD. */
  readonly expires?: string;
  /** It then covers only that message. */
  readonly messageId?: string;
  /** It then covers only a loss that is known to end no more nodes. */
  readonly maxNodesLost?: number;
}

/** What an exemption's terms are held against. */
export interface Occasion {
  readonly messageId: string;
  readonly loss?: Loss;
}

/** A gap has no occasion, and may hide any fault, so only an exemption without terms covers it. */
export function meetsTerms({ messageId, maxNodesLost }: Exemption, occasion: Occasion | undefined): boolean {
  const ended = (occasion?.loss && nodesEnded(occasion.loss)) ?? Infinity;
  return (
    (messageId === undefined || messageId === occasion?.messageId) && ended <= (maxNodesLost ?? Infinity)
  );
}

/** The exemption that covers a finding, or else why none does. */
export interface Standing {
  readonly exemption?: Exemption;
  /** One that would cover it, had it not run out. */
  readonly expired?: Exemption;
  /** Why an exemption that is meant for it does not hold. */
  readonly refusal?: string;
}

/** Of several exemptions for one finding, the last to end counts. */
export function standingOf(exemptions: readonly Exemption[], now: Date): Standing {
  const endOf = ({ expires = "never" }: Exemption): string => expires;
  const [longest] = exemptions.toSorted((a, b) => Number(endOf(a) < endOf(b)) - Number(endOf(a) > endOf(b)));
  if (longest === undefined) return {};
  return inForce(longest, now) ? { exemption: longest } : { expired: longest };
}

export function inForce({ expires }: Exemption, now: Date): boolean {
  return expires === undefined || dayOf(now) <= expires;
}

/** The test of whether a scope takes in the first resource of a lineage: its URN, then those of its ancestors. */
export function takesIn(lineage: readonly string[]): (scope: Scope) => boolean {
  const place = placeOf(lineage[0] ?? "");
  return ({ project = "*", stack = "*", resource = "*" }) =>
    matches(project, place.project) && matches(stack, place.stack) && namesAny(resource, lineage);
}

/** Whether a pattern is the whole name of one of these resources or, if it looks like one, the whole URN. */
export function namesAny(pattern: string, urns: readonly string[]): boolean {
  const isForUrns = pattern.includes("::") || pattern.startsWith("urn:");
  return urns.some((urn) => matches(pattern, nameOf(urn)) || (isForUrns && matches(pattern, urn)));
}
