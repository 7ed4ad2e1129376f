import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Result } from "../../cli/result";
import { CHECKOUT, scratchFolder } from "../engine/files";
import { attempt } from "../engine/shell";
import { MEETS } from "./cases";
import { outcomeOf } from "./findings";
import { printSummary } from "./summary";

// Judges labelled plans with `clusterguard plan`. A resource that has no label must get no finding.
// Usage: check-plans.ts FILE_OF_LABELS

type Labels = Record<string, keyof typeof MEETS>;

async function faultsOf(file: string, labels: Labels): Promise<(string | undefined)[]> {
  const command = [join(CHECKOUT, "dist/cli/main.js"), "plan", "--format=json", file];
  const { stdout } = await attempt("node", command, { cwd: scratchFolder() });
  const [{ error = "no stack", findings = [] } = {}] = (JSON.parse(stdout) as Result).stacks;
  if (error !== null) return [error];
  return [...new Set([...Object.keys(labels), ...findings.map(({ address }) => String(address))])].map(
    (address) => {
      const own = findings.filter((finding) => finding.address === address);
      const [expected, outcome] = [labels[address] ?? "pass", outcomeOf(own)];
      if (MEETS[expected].includes(outcome)) return undefined;
      return `${file}, ${address}: expected ${expected}, got ${outcome}: ${own.map(({ message }) => message).join(" ")}`;
    },
  );
}

async function main(file: string): Promise<void> {
  const plans = Object.entries(JSON.parse(readFileSync(file, "utf8")) as Record<string, Labels>);
  const faults = await Promise.all(
    plans.map(([name, labels]) => faultsOf(join(dirname(file), name), labels)),
  );
  printSummary(faults.flat());
}

void main(resolve(process.argv[2] ?? ""));
