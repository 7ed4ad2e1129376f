import assert from "node:assert/strict";
import { join } from "node:path";
import { nameOf } from "../../../core/urn";
import { assertRun } from "../known-faults";
import { projectWith } from "../programs";
import { programOf } from "./declarations";
import {
  ABSOLUTE,
  custom,
  kubeconfigOf,
  kubernetes,
  PATH_FILES,
  reading,
  RELATIVE,
  rendering,
} from "./path-cases";

describe("what the fixes for machine paths warn of", () => {
  const command = custom("command:local:Command", '{ create: "apply", delete: "remove", triggers: [FILE] }');
  const diffing = (file, changes) => reading(file, { diff: `diff: async () => ({ changes: ${changes} })` });
  const declaring = (file, options, kubeconfig) =>
    programOf(
      [
        ["crds", command(file, options)],
        ["kube", kubernetes(kubeconfig)],
        ["render", rendering(file)],
        ["stubborn", diffing(file, false)],
        ["willing", diffing(file, true)],
      ],
      { ...PATH_FILES, other: kubeconfigOf("other") },
    );
  let project, run;

  before(async () => {
    project = await projectWith(declaring(ABSOLUTE, "", ABSOLUTE));
    await project.deployUnguarded();
    project.edit({ files: declaring(RELATIVE, "retainOnDelete: true", '"other"') });
    run = await project.up();
    assertRun(run);
  });

  it("a Command is deleted if retainOnDelete comes only with its new trigger", () =>
    assert.ok(project.deletions.includes("crds")));

  it("a kubeconfig of another cluster replaces the provider's resources", () => {
    assert.ok(run.changes.includes("replace kube"));
    assert.ok(project.deletions.includes("kube-thing"));
  });

  it("the old provider deletes its manifests after the new one has rendered them", () =>
    assert.deepEqual(
      run.changes.filter((change) => change.endsWith(" render-thing")),
      ["create-replacement render-thing", "replace render-thing", "delete-replaced render-thing"],
    ));

  it("a provider whose diff reports no change keeps the path, unlike one that reports one", async () => {
    const holders = (await project.resources()).filter((each) =>
      JSON.stringify(each).includes(join(project.folder, "data")),
    );
    assert.deepEqual(
      holders.map(({ urn }) => nameOf(urn)),
      ["stubborn"],
    );
  });
});
