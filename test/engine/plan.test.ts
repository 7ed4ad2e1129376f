import assert from "node:assert/strict";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readPlan } from "../../hosts/plan/format";
import { CHECKOUT, scratchFolder, writeFiles } from "../../tools/engine/files";
import { attempt } from "../../tools/engine/shell";
import { runCommand, withoutProject } from "../support/command";
import { planOf } from "../support/plans";

const sizes = (desired_size) => ({ scaling_config: [{ min_size: 1, desired_size, max_size: 40 }] });
const ADDRESS = 'module.eks["eu"].aws_eks_node_group.web';
const PLAN = planOf({ "aws_eks_node_group.web": { before: sizes(30), after: sizes(2) } });
Object.assign(PLAN.resource_changes[0], { address: ADDRESS, module_address: 'module.eks["eu"]' });

function folderWith(files) {
  const cwd = scratchFolder();
  writeFiles(cwd, files);
  return cwd;
}
const judge = (flags: string[], options = {}) =>
  runCommand(withoutProject, ["plan", "plan.json", ...flags], {
    cwd: folderWith({ "plan.json": JSON.stringify(PLAN) }),
    ...options,
  });

describe("clusterguard plan", () => {
  it("blocks a loss, and names it by its address in every report", async () => {
    const cwd = folderWith({ "plan.json": JSON.stringify(PLAN) });
    const formats = ["markdown", "sarif", "github"];
    const { exitCode, stdout, result } = await judge(
      formats.map((name) => `--report=${name}:${name}`),
      { cwd },
    );
    const [{ findings, losses, nodesLost }] = result.stacks;
    assert.deepEqual(
      [
        exitCode,
        nodesLost,
        losses,
        findings.map(({ urn, address, fixes }) => [urn, address, fixes.map(({ id }) => id)]),
      ],
      [
        1,
        28,
        [{ urn: null, address: ADDRESS, running: 30, left: 2 }],
        [[null, ADDRESS, ["changeModuleInput", "acceptEdit", "exemptInReview"]]],
      ],
    );
    for (const report of [
      stdout,
      JSON.stringify(result),
      ...formats.map((name) => readFileSync(join(cwd, name), "utf8")),
    ]) {
      assert.match(report, /aws_eks_node_group\.web/);
      assert.doesNotMatch(report, /pulumi|preview|--refresh|ignoreChanges|lifecycle|scalingConfig/i);
    }
  });

  it("lets it through with --accept on its module, or with the exemption that it prints", async () => {
    const { findings } = await judge(["--stack", "prod"]);
    const config = JSON.parse(findings[0].fixes.at(-1).code);
    const runs = [
      judge(["--accept", 'module.eks["eu"]']),
      judge(["--stack", "prod"], { config }),
      judge([], { config }),
    ];
    assert.deepEqual(
      (await Promise.all(runs)).map(({ exitCode }) => exitCode),
      [0, 0, 1],
    );
  });

  it("reads what PowerShell writes, from standard input", async () => {
    const bytes = Buffer.from(`\ufeff${JSON.stringify(PLAN)}\r\n`, "utf16le");
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "plan.json"), bytes);
    const piped = ['cat plan.json | node "$0" plan -', join(CHECKOUT, "dist/cli/main.js")];
    const { exitCode, stdout } = await attempt("sh", ["-c", ...piped], { cwd });
    assert.deepEqual([exitCode, stdout.split("\n")[0]], [1, "This update ends 28 nodes in 1 pool."]);
  });

  it("refuses a file past 256 MiB, and a report that would overwrite the plan", async () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, "plan.json"), "");
    truncateSync(join(cwd, "plan.json"), 256 * 2 ** 20 + 1);
    const { exitCode, stderr } = await judge([], { cwd });
    assert.deepEqual(
      [exitCode, stderr],
      [2, 'error: The plan "plan.json" cannot be judged: it is larger than 256 MiB.\n'],
    );
    const overwriting = await withoutProject.clusterguard(["plan", "plan.json", "--report=json:plan.json"], {
      cwd,
    });
    assert.match(overwriting.stderr, /would overwrite "plan.json"/);
  });
});

describe("a file that is no plan", () => {
  const json = JSON.stringify;
  for (const [title, text, cause] of [
    ["a binary plan", "PK\x03\x04", /a binary plan\. .* `terraform show -json tfplan > plan.json`/],
    [
      "the output of plan -json",
      '{"@level":"info"}\n{"@level":"info"}',
      /the log that .* `terraform plan -out=tfplan`/,
    ],
    ["a shown state", json({ format_version: "1.0", values: {} }), /a state, and no plan\. Run/],
    ["a raw state", json({ version: 4, lineage: "a", resources: [] }), /a state, and no plan\. Run/],
    ["a plan that failed", json({ ...PLAN, errored: true }), /the plan failed/],
    ["a newer format", json({ ...PLAN, format_version: "2.0" }), /newer than 1/],
    ["a plan that is cut short", json(PLAN).slice(0, -9), /not whole JSON/],
    ["an empty file", "", /it is empty/],
    ["what setup-terraform wraps", `[command]terraform show\n${json(PLAN)}`, /terraform_wrapper: false/],
    ["a change without actions", json({ ...PLAN, resource_changes: [{}] }), /damaged/],
  ] as const)
    it(`is refused: ${title}`, () => assert.throws(() => readPlan(text), cause));

  it("is not one that changes nothing", () =>
    assert.ok(readPlan(json({ format_version: "1.2", planned_values: {} }))));
});
