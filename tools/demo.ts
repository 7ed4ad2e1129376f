import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Result } from "../cli/result";
import { currentCli, OLDEST_CLI } from "./engine/cli";
import { scratchFolder } from "./engine/files";
import { Project } from "./engine/project";
import { type Outcome, run } from "./engine/shell";
import { type Toolchain, toolchainFor } from "./engine/toolchain";
import { type Example, EXAMPLES, filesOf } from "./examples";

interface Preview extends Outcome {
  readonly command: string;
  /** The policy of each finding. */
  readonly policies: readonly string[];
}

async function withPack(project: Project): Promise<Preview> {
  const { findings, ...outcome } = await project.preview();
  const policies = findings.map(({ policy }) => policy);
  return { ...outcome, command: "pulumi preview --policy-pack clusterguard", policies };
}

async function withCommand(project: Project, command = "preview", ...flags: string[]): Promise<Preview> {
  const report = join(scratchFolder(), "report.json");
  const outcome = await project.clusterguard([command, `--report=json:${report}`, ...flags]);
  const { stacks } = JSON.parse(readFileSync(report, "utf8")) as Result;
  const policies = stacks.flatMap(({ findings }) => findings.map(({ policy }) => policy));
  return { ...outcome, command: ["clusterguard", command, ...flags].join(" "), policies };
}

function show(heading: string, { command, output, exitCode }: Preview, isAsExpected: boolean): boolean {
  console.log(`\n${heading}\n$ ${command}\n\n${output.trimEnd().replace(/^(?=.)/gm, "    ")}\n`);
  console.log(
    `Exit code ${exitCode}${isAsExpected ? ", as it should be." : ". THIS IS NOT WHAT SHOULD HAPPEN."}`,
  );
  return isAsExpected;
}

async function demonstrate(toolchain: Toolchain, example: Example): Promise<boolean> {
  const {
    name,
    fault,
    repair,
    policy,
    blocks,
    eks,
    repairedEks = eks,
    stackConfig,
    drift,
    keepsDrift,
  } = example;
  console.log(`\n${"=".repeat(100)}\nexamples/${name}`);
  const project = await Project.create(toolchain, { files: filesOf(name, "deployed"), eks, stackConfig });
  if (drift !== undefined) {
    await project.deployUnguarded();
    project.setDrift(drift);
    project.edit({ files: filesOf(name) });
  }
  const preview = keepsDrift ? withUp : drift === undefined ? withPack : withCommand;

  const faulty = await preview(project);
  const isCaught = faulty.policies.join() === policy && (faulty.exitCode !== 0) === blocks;
  show(`FAULT: ${fault}`, faulty, isCaught);

  project.edit({ files: filesOf(name, "repaired"), eks: repairedEks });
  if (!keepsDrift) project.setDrift({});
  const repaired = await preview(project);
  const passes = show(
    `REPAIR: ${repair}`,
    repaired,
    repaired.exitCode === 0 && repaired.policies.length === 0,
  );
  return (!keepsDrift || (await showGuard(project))) && passes && isCaught;
}

function withUp(project: Project): Promise<Preview> {
  return withCommand(project, "up", "--yes");
}

async function showGuard(project: Project): Promise<boolean> {
  const { outputs } = (await project.resources()).find(({ urn }) => urn.endsWith("::workers")) ?? {};
  const { desiredSize, maxSize } = (outputs as { scalingConfig: Record<string, number> }).scalingConfig;
  console.log(`The group now runs ${desiredSize} nodes, and its maximum is ${maxSize}.`);
  const { findings, ...outcome } = await project.up({ policyConfig: { "update-judged": { stacks: ["*"] } } });
  const policies = findings.map(({ policy }) => policy);
  const plain = { ...outcome, command: "pulumi up --policy-pack clusterguard", policies };
  return (
    show(
      "GUARD: With update-judged, an update that goes round the command is refused.",
      plain,
      policies.join() === "update-judged",
    ) && desiredSize === 30
  );
}

async function main(): Promise<void> {
  const toolchain = await toolchainFor(await currentCli(OLDEST_CLI));
  const env = { PATH: toolchain.path, PULUMI_SKIP_UPDATE_CHECK: "true" };
  const version = (await run("pulumi", ["version"], { env })).trim();
  console.log(
    `Pulumi ${version} previews each example. Its cloud providers are stand-ins, so nothing is created.`,
  );
  const failed: string[] = [];
  // The story of an update comes last.
  for (const example of EXAMPLES.toSorted(
    (a, b) => Number(a.keepsDrift ?? false) - Number(b.keepsDrift ?? false),
  ))
    if (!(await demonstrate(toolchain, example))) failed.push(example.name);

  console.log(
    failed.length === 0
      ? `\nAll ${EXAMPLES.length} faults were caught, and each repair passed.`
      : `\nWent wrong: ${failed.join(", ")}`,
  );
  process.exitCode = failed.length === 0 ? 0 : 1;
}

void main();
