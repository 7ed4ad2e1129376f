import assert from "node:assert/strict";
import { join } from "node:path";
import strict from "../../../configs/strict.json";
import { SIGNATURE } from "../../../core/wire";
import { scratchFolder, writeFiles } from "../../../tools/engine/files";
import { asTheEngineShows } from "../../../tools/acceptance/findings";
import { runCommand } from "../../support/command";
import {
  bounds,
  capturing,
  deployedPool,
  dynamic,
  eksProvider,
  gkePool,
  managedComponent,
  nodeGroup,
  scaling,
} from "../../support/resources";
import { checkpointOf, decrypted, exportOf, type Saved } from "../../support/states";
import { program, projectWith } from "../programs";

const tooMany = (name: string, more: Partial<Saved> = {}) => nodeGroup(scaling(1, 9, 3), { name, ...more });

describe("clusterguard audit, with the real CLI", () => {
  const backend = scratchFolder();
  const env = {
    PULUMI_BACKEND_URL: `file://${backend}`,
    PULUMI_CONFIG_PASSPHRASE: undefined,
    PULUMI_STACK: undefined,
  };
  let project;

  const audit = (args: string[], cwd = scratchFolder()) =>
    runCommand(project, ["audit", ...args], { cwd, env });
  const verdictsOf = ({ result }) =>
    result.stacks.map(({ name, error, findings }) => [name, error ?? findings.length]);
  const ALL = [
    ["mail/prod", 1],
    ["shop/dev", 0],
    ["shop/prod", 2],
  ];

  before(async () => {
    project = await projectWith(program(""), { env: { PULUMI_BACKEND_URL: env.PULUMI_BACKEND_URL } });
    await project.must(["stack", "init", "dev"]);
    writeFiles(join(backend, ".pulumi"), {
      "stacks/mail/prod.json": checkpointOf("mail/prod", tooMany("apps")),
      "stacks/shop/prod.json": checkpointOf("shop/prod", tooMany("apps"), tooMany("batch")),
    });
    await project.must(["stack", "tag", "set", "team", "checkout", "--stack", "prod"]);
    writeFiles(join(backend, ".pulumi"), {
      "locks/organization/shop/prod/1.json":
        '{"pid":1,"username":"ci","hostname":"runner","timestamp":"2026-01-01T00:00:00Z"}',
    });
  });

  it("judges every stack with no project and no passphrase, while one is locked", async () => {
    const run = await audit([]);
    assert.deepEqual(
      [run.exitCode, verdictsOf(run), run.stderr],
      [1, ALL, "clusterguard: Pulumi is listing the stacks.\n"],
    );
  });

  it("gives the same inside a project, and from the backend's folder", async () => {
    assert.deepEqual(verdictsOf(await audit([], project.folder)), ALL);
    assert.deepEqual(verdictsOf(await audit([backend])), ALL);
  });

  it("chooses by tag, and by organisation, project and stack", async () => {
    assert.deepEqual(verdictsOf(await audit(["--tag", "team=checkout"])), [ALL[2]]);
    assert.deepEqual(
      verdictsOf(await audit(["--organization", "organization", "--project", "m*", "--stack", "prod"])),
      [ALL[0]],
    );
    const { exitCode, stderr } = await project.clusterguard(["audit", "--organization", "acme"], { env });
    assert.deepEqual(
      [exitCode, stderr],
      [
        2,
        "clusterguard: Pulumi is listing the stacks.\nerror: The current backend has no stack that the filters choose, so nothing was audited.\n",
      ],
    );
  });

  it("finds what pulumi policy analyze finds", async () => {
    const reference = {
      [SIGNATURE]: "5cf8f73096256a8f31e491e813e4eb8e",
      urn: "urn:pulumi:dev::shop::a:b:C::c",
      id: "shop",
    };
    const code = capturing("/home/dana/seed.sql").inputs.__provider;
    const folder = scratchFolder();
    const file = join(folder, "state.json");
    const state = exportOf(
      "shop/dev",
      eksProvider("0.36.0"),
      managedComponent({}, { name: "hidden", provider: "eks" }),
      nodeGroup(scaling(1, 2, 10), { name: "zeroed", parent: "hidden" }),
      tooMany("apps"),
      tooMany("exempt"),
      tooMany("lapsed"),
      { ...tooMany("replaced"), saved: { delete: true } },
      { ...nodeGroup({}, { name: "read", outputs: scaling(1, 9, 3) }), saved: { external: true } },
      nodeGroup(scaling(1, decrypted(9), 3), { name: "secret" }),
      nodeGroup(scaling(1, decrypted("[secret]"), 3), { name: "encrypted" }),
      gkePool({ initialNodeCount: 1, nodeCount: 3, __defaults: [] }, { name: "both" }),
      deployedPool(
        { ...bounds(2, 7), cluster: reference, initialNodeCount: 2 },
        { autoscaling: null },
        { name: "drifted" },
      ),
      dynamic({ __provider: code }, { name: "plain-code" }),
      dynamic({ __provider: decrypted(code) }, { name: "secret-code" }),
      dynamic({ __provider: decrypted("[secret]") }, { name: "encrypted-code" }),
    );
    writeFiles(folder, { "state.json": state });
    const exemptions = [
      { project: "shop", resource: "exempt", reason: "Known.", expires: "2999-01-31" },
      { resource: "lapsed", reason: "Known.", expires: "2024-01-31" },
    ];

    for (const config of [
      strict,
      {
        all: "advisory",
        "node-pool-size-range": { exemptions, exemption: [] },
        "node-pool-size-preserved": "remediate",
      },
    ]) {
      const engine = await project.analyze({ flags: ["--file", file], policyConfig: config });
      const { result, exitCode } = await runCommand(project, ["audit", file], { config });
      assert.ok(engine.findings.length >= 10, engine.output);
      assert.deepEqual(asTheEngineShows(result.stacks[0]), engine.findings);
      assert.equal(exitCode !== 0, engine.exitCode !== 0);
    }
  });
});
