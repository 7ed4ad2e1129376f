import { currentCli, OLDEST_CLI } from "./engine/cli";
import { type Outcome, run } from "./engine/shell";
import { type Toolchain, toolchainFor } from "./engine/toolchain";
import { EDIT_EXAMPLE, editedExample, type Example, EXAMPLES, filesOf, tryExample } from "./examples";

function show(heading: string, { output, exitCode }: Outcome, isAsExpected: boolean): boolean {
  console.log(`\n${heading}\n\n${output.trimEnd().replace(/^(?=.)/gm, "    ")}\n`);
  console.log(
    `Exit code ${exitCode}${isAsExpected ? ", as it should be." : ". THIS IS NOT WHAT SHOULD HAPPEN."}`,
  );
  return isAsExpected;
}

function announce(name: string): void {
  console.log(`\n${"=".repeat(100)}\nexamples/${name}`);
}

async function demonstrateEdit(toolchain: Toolchain): Promise<boolean> {
  const { name, fault, repair } = EDIT_EXAMPLE;
  announce(name);
  const project = await editedExample(toolchain);
  const harmful = await project.clusterguard(["preview"]);
  const isStopped = harmful.exitCode === 1 && harmful.stdout.includes("node-pool-edit-safe");
  show(`FAULT: ${fault}\n$ clusterguard preview`, harmful, isStopped);

  project.edit({ files: filesOf(name, "repaired") });
  const safe = await project.clusterguard(["preview", "--", "--refresh"]);
  return (
    show(`REPAIR: ${repair}\n$ clusterguard preview -- --refresh`, safe, safe.exitCode === 0) && isStopped
  );
}

async function demonstrate(toolchain: Toolchain, example: Example): Promise<boolean> {
  const { name, fault, repair, policy, blocks, drift } = example;
  const command = `$ pulumi preview${drift === undefined ? "" : " --refresh"} --policy-pack clusterguard`;
  announce(name);

  const trial = await tryExample(toolchain, example);
  const { findings, exitCode } = trial.faulty;
  const isCaught = findings.length === 1 && findings[0]?.policy === policy && (exitCode !== 0) === blocks;
  show(`FAULT: ${fault}\n${command}`, trial.faulty, isCaught);

  const repaired = await trial.repair();
  const passes = repaired.exitCode === 0 && repaired.findings.length === 0;
  return show(`REPAIR: ${repair}\n${command}`, repaired, passes) && isCaught;
}

async function main(): Promise<void> {
  const toolchain = await toolchainFor(await currentCli(OLDEST_CLI));
  const env = { PATH: toolchain.path, PULUMI_SKIP_UPDATE_CHECK: "true" };
  const version = (await run("pulumi", ["version"], { env })).trim();
  console.log(
    `Pulumi ${version} previews each example. Its cloud providers are stand-ins, so nothing is created.`,
  );
  const failed: string[] = (await demonstrateEdit(toolchain)) ? [] : [EDIT_EXAMPLE.name];
  for (const example of EXAMPLES) if (!(await demonstrate(toolchain, example))) failed.push(example.name);

  console.log(
    failed.length === 0
      ? `\nAll ${EXAMPLES.length + 1} faults were caught, and each repair passed.`
      : `\nWent wrong: ${failed.join(", ")}`,
  );
  process.exitCode = failed.length === 0 ? 0 : 1;
}

void main();
