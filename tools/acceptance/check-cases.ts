import type { Finding } from "../../testing";
import { type Case, casesIn, MEETS } from "./cases";
import { asTheEngineShows, outcomeOf } from "./findings";
import { analyze, audit } from "./judges";
import { type Audited, parityFaults } from "./parity";
import { printSummary } from "./summary";
import { unreadableFault } from "./unreadable";

// Judges files of cases and of deployed states with `clusterguard audit`, and holds that audit to the engine.
// Usage: check-cases.ts FILE...

/** The findings, or the error that the run ended in. */
type Answer = readonly Finding[] | string;

const MOST_RESOURCES = 8;

function faultOf(each: Case, answer: Answer): string | undefined {
  const { id, expect, mentions = [], hides = [] } = each;
  const text =
    typeof answer === "string"
      ? answer
      : answer.map(({ policy, message }) => `${policy}: ${message}`).join("\n");
  const outcome = typeof answer === "string" ? "error" : outcomeOf(answer);
  if (!MEETS[expect].includes(outcome)) return `${id}: expected ${expect}, got ${outcome}: ${text}`;
  const lacking = mentions.find((pattern) => !regExpOf(pattern).test(text));
  if (lacking !== undefined) return `${id}: the messages lack /${lacking}/: ${text}`;
  return hides.some((secret) => text.includes(secret)) ? `${id}: a message shows hidden text` : undefined;
}

function regExpOf(pattern: string): RegExp {
  return new RegExp(pattern.replace(/^\(\?i\)/, ""), pattern.startsWith("(?i)") ? "i" : "");
}

/** It is the engine that must refuse a config, so such a case has a run of its own. */
async function refusalFault(each: Case): Promise<string | undefined> {
  const { findings, exitCode, stderr } = await analyze(each.resources, each.config);
  return faultOf(each, exitCode !== 0 && findings.length === 0 ? stderr : findings);
}

async function main(files: string[]): Promise<void> {
  const cases = files.flatMap(casesIn);
  const outcomes: (string | undefined)[] = [];
  const unconfigured: Audited[] = [];

  for (const config of new Set(cases.map((each) => JSON.stringify(each.config)))) {
    const group = cases.filter((each) => JSON.stringify(each.config) === config);
    const { stacks, stderr } = await audit(
      group.map(({ resources }) => resources),
      group[0]?.config,
    );
    for (const [index, each] of group.entries()) {
      const result = stacks[index];
      outcomes.push(faultOf(each, result?.error === null ? asTheEngineShows(result) : stderr));
      if (each.config === undefined && result !== undefined) unconfigured.push({ ...each, result });
    }
  }
  // A deployed state has too many values to hide each.
  for (const each of cases.filter(
    ({ expect, resources }) => expect !== "refuse" && resources.length <= MOST_RESOURCES,
  ))
    outcomes.push(await unreadableFault(each));
  const refusals = cases.filter(({ expect }) => expect === "refuse").map(refusalFault);
  printSummary([...outcomes, ...(await parityFaults(unconfigured)), ...(await Promise.all(refusals))]);
}

void main(process.argv.slice(2));
