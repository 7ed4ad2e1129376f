import type { Run } from "./engine/project";
import { currentToolchain } from "./engine/toolchain";
import { type Example, EXAMPLES, tryExample } from "./examples";

function show(heading: string, run: Run, isAsExpected: boolean): boolean {
  console.log(`\n${heading}\n\n${run.output.trimEnd().replace(/^(?=.)/gm, "    ")}\n`);
  console.log(
    `Exit code ${run.exitCode}${isAsExpected ? ", as it should be." : ". THIS IS NOT WHAT SHOULD HAPPEN."}`,
  );
  return isAsExpected;
}

async function demonstrate(example: Example): Promise<boolean> {
  const { name, fault, repair, policy, blocks, drift } = example;
  const command = `$ pulumi preview${drift === undefined ? "" : " --refresh"} --policy-pack clusterguard`;
  console.log(`\n${"=".repeat(100)}\nexamples/${name}`);

  const trial = await tryExample(await currentToolchain(), example);
  const { findings, exitCode } = trial.faulty;
  const isCaught = findings.length === 1 && findings[0]?.policy === policy && (exitCode !== 0) === blocks;
  show(`FAULT: ${fault}\n${command}`, trial.faulty, isCaught);

  const repaired = await trial.repair();
  const passes = repaired.exitCode === 0 && repaired.findings.length === 0;
  return show(`REPAIR: ${repair}\n${command}`, repaired, passes) && isCaught;
}

async function main(): Promise<void> {
  console.log(
    "The real Pulumi engine previews each example. Its cloud providers are stand-ins, so nothing is created.",
  );
  await currentToolchain();
  const failed: string[] = [];
  for (const example of EXAMPLES) if (!(await demonstrate(example))) failed.push(example.name);

  console.log(
    failed.length === 0
      ? `\nAll ${EXAMPLES.length} faults were caught, and each repair passed.`
      : `\nWent wrong: ${failed.join(", ")}`,
  );
  process.exitCode = failed.length === 0 ? 0 : 1;
}

void main();
