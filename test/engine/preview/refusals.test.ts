import assert from "node:assert/strict";
import { runCommand } from "../../support/command";
import { follows } from "../../support/follows";
import { scaling } from "../../support/resources";
import { projectWith } from "../programs";
import { assertPreview, GROUP, preview, script } from "./support";

const any = (type, name, inputs, options = "") =>
  `const ${name} = new Any("${type}", "${name}", ${JSON.stringify(inputs).replace(/"@(\w+)"/g, "$1.id")}, { ${options} });`;
const group = (name, inputs, options?) => any(GROUP, name, { ...scaling(1, 6, 9), ...inputs }, options);

describe("clusterguard preview, where the engine refuses to touch a pool with protect", () => {
  const role = (path) => any("aws:iam/role:Role", "role", { path }, "deleteBeforeReplace: true");
  const guarded = group("guarded", { nodeRoleArn: "@role" }, "protect: true");
  const PROTECTED = "guarded node-pool-edit-safe protected mandatory index.js:4";
  let project;
  before(async () => {
    project = await projectWith(script(role("/"), guarded));
    await project.deployUnguarded();
  });

  it("blocks its delete, which cannot be accepted", async () => {
    project.edit({ files: script(role("/")) });
    const run = await preview(project, ["--accept", "*"]);
    assertPreview(run, 1, PROTECTED);
    assert.match(run.stdout, /^This update ends no nodes, as far as the preview shows\./);
  });

  it("blocks a replacement that would take it along", async () => {
    project.edit({ files: script(role("/other/"), guarded) });
    assertPreview(await preview(project), 1, PROTECTED);
  });
});

// No loopback cloud has these, so their fixes are followed on the stand-in.
describe("clusterguard preview, on an EKS cluster that keeps a group, Linode clusters and an azure-native pool", () => {
  const [first, second] = [2, 5].map((count) => ({ type: "g6", count }));
  const linode = (name, ...pools) => any("linode:index/lkeCluster:LkeCluster", name, { pools });
  const [eks, web] = [
    any("aws:eks/cluster:Cluster", "eks", { name: "shop" }),
    group("web", { clusterName: "shop" }),
  ];
  const native = (maxCount, options?) =>
    any(
      "azure-native:containerservice:AgentPool",
      "native",
      { enableAutoScaling: true, minCount: 1, maxCount, count: 2 },
      options,
    );
  const onEdit = (run) => ({
    ...run,
    findings: run.findings.filter(({ messageId }) => messageId !== "pinnedCount"),
  });
  let project, faulty, fixed;

  before(async () => {
    project = await projectWith(
      script(linode("listed", first, second), linode("grown", first), eks, web, native(9)),
    );
    await project.deployUnguarded();
    project.setDrift({ grown: { pools: [first, second] }, native: { count: 7 } });
    project.edit({ files: script(linode("listed", first), linode("grown", first), web, native(20)) });
    faulty = onEdit(await preview(project));
    const leftToAutoscaler = native(20, 'ignoreChanges: ["count"]');
    project.edit({
      files: script(linode("listed", first, second), linode("grown", first, second), leftToAutoscaler),
    });
    fixed = await runCommand(project, ["up", "--yes", "--accept", "eks", "--", "--refresh"]);
  });

  it("blocks what is sure to fail or ends a pool, and warns of the rest", () =>
    assertPreview(
      faulty,
      1,
      "eks node-pool-edit-safe clusterNotEmpty mandatory index.js:5",
      "listed node-pool-edit-safe dropped mandatory index.js:3",
      "grown node-pool-kept droppedOtherWay advisory index.js:4",
      "native node-pool-kept mayShrink advisory index.js:6",
    ));

  for (const each of ["removePoolsToo", "listPool", "ignoreCountAndUp"]) {
    follows(each, "a running resource", "on a stand-in", (compare) => {
      assertPreview(fixed, 0, "eks node-pool-edit-safe deleted mandatory index.js:5 accepted");
      assert.equal(fixed.result.stacks[0].nodesLost, 6);
      assert.deepEqual(project.deletions.filter(Boolean).sort(), ["eks", "web"]);
      compare(faulty.findings, fixed.findings);
    });
  }
});
