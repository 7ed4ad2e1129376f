import { isDeepStrictEqual } from "node:util";
import type { StackResult } from "../../cli/result";
import { STACK_TYPE } from "../../core/resource";
import type { SavedResource } from "../../hosts/state/saved-state";
import { type Case, PREFIX, STACK } from "./cases";
import { asTheEngineShows } from "./findings";
import { analyze, audit } from "./judges";

export interface Audited extends Case {
  readonly result: StackResult;
}

const markOf = (index: number): string => `cases:index:Case${index}`;

/**
 * Holds the audit to the engine, and gives what is wrong with each run of the engine, or undefined. A run takes
 * seconds whatever it holds, so it gets one stack that merges the cases. A rule on the whole stack may then say
 * something else of a case than it did alone, and such cases are merged again among themselves.
 */
export async function parityFaults(cases: readonly Audited[]): Promise<(string | undefined)[]> {
  if (cases.length === 0) return [];
  const merged = [STACK, ...cases.flatMap(({ resources }, index) => asComponent(resources, markOf(index)))];
  const [result] = (await audit([merged])).stacks;
  if (result === undefined) return ["The audit of the merged cases failed."];

  const disturbed = cases.filter((each, index) => {
    const own = result.findings.filter(({ urn }) => urn?.match(`${markOf(index)}\\b`));
    return cases.length > 1 && !isDeepStrictEqual(idsOf(own), idsOf(each.result.findings));
  });
  if (disturbed.length === cases.length) {
    const halves = [0, 1].map((half) => cases.filter((_, index) => index % 2 === half));
    return (await Promise.all(halves.map(parityFaults))).flat();
  }
  const [engine, later] = await Promise.all([analyze(merged), parityFaults(disturbed)]);
  const inAudit = asTheEngineShows(result);
  const isAlike = isDeepStrictEqual(engine.findings, inAudit);
  return [isAlike ? undefined : difference(engine.findings, inAudit), ...later];
}

/** Each URN gets the mark, so that no two cases share one, and no name changes. */
function asComponent(resources: readonly SavedResource[], mark: string): SavedResource[] {
  const text = JSON.stringify(resources)
    .replace(/urn:pulumi:[^:"]*::[^:"]*::/g, () => `${PREFIX}${mark}$`)
    .replaceAll(`$${STACK_TYPE}::`, "::")
    .replaceAll(`"${STACK_TYPE}"`, `"${mark}"`);
  return JSON.parse(text) as SavedResource[];
}

function idsOf(findings: StackResult["findings"]): string[] {
  return findings.map(({ policy, messageId }) => `${policy} ${messageId}`).sort();
}

function difference(engine: readonly object[], audited: readonly object[]): string {
  const only = (these: readonly object[], those: readonly object[]): object[] =>
    these.filter((one) => !those.some((other) => isDeepStrictEqual(one, other)));
  const sides = { onlyInEngine: only(engine, audited), onlyInAudit: only(audited, engine) };
  return `The engine and the audit differ: ${JSON.stringify(sides, undefined, 2)}`;
}
