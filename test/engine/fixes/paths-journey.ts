import assert from "node:assert/strict";
import type { Project } from "../../../tools/engine/project";
import { follows } from "../../support/follows";
import { assertRun } from "../known-faults";

/** One resource on its way through a fix. Each step is code that declares it under `name`. */
export interface Case {
  readonly name: string;
  readonly fixes: string[];
  readonly faulty: string;
  /** What the fix says to deploy first, if the resource is running. */
  readonly prepared?: string;
  readonly fixed: string;
  /** What the fix says to do once it is deployed. */
  readonly finally?: string;
  /** What the update that mends a running resource does to it. */
  readonly effect: "update" | "replace";
  /** Set if its provider is asked to delete it. */
  readonly isDeleted?: true;
  /** Set if the faulty code differs from run to run, so that any update may change it. */
  readonly isUnstable?: true;
  /** Whether an export shows the contents of the file, if the fix puts them in state. */
  readonly showsContents?: boolean;
}

export const CONTENTS = "made-up-contents";

/** A blocked resource would end the run before the others were seen. */
const ADVISORY = { withIds: true, policyConfig: { "serialized-code-portable": "advisory" } };

/** Takes all the cases through their fixes together, as `new-*` and as `running-*`, and declares a test for each. */
export function followAll(
  cases: Case[],
  start: () => Promise<Project>,
  filesFor: (steps: [name: string, code: string][]) => Record<string, string>,
) {
  let onNew, onRunning, mending, elsewhere, deleted, state, firstFolder;
  const steps = (prefix, pick: (each: Case) => string) =>
    cases.map((each): [string, string] => [`${prefix}-${each.name}`, pick(each)]);
  const both = (pick: (each: Case) => string) => [...steps("new", pick), ...steps("running", pick)];

  const on = ({ findings }, name) => findings.filter(({ resource }) => resource === name);

  before(async function () {
    this.timeout(0);
    const project = await start();
    firstFolder = project.folder;
    project.edit({ files: filesFor(steps("running", ({ faulty }) => faulty)) });
    onNew = await project.up(ADVISORY);
    assert.equal(onNew.exitCode, 0, onNew.output);
    project.edit({ files: filesFor(steps("running", ({ prepared, faulty }) => prepared ?? faulty)) });
    onRunning = await project.up(ADVISORY);

    project.edit({ files: filesFor(both(({ fixed }) => fixed)) });
    mending = await project.up();
    project.moveToAnotherFolder();
    project.edit({ files: filesFor(both((each) => each.finally ?? each.fixed)) });
    elsewhere = await project.up();

    deleted = project.deletions;
    state = await project.resources();
  });

  it("changes nothing in the update that prepares for a fix", () => {
    const unstable = cases.filter(({ isUnstable }) => isUnstable).map(({ name }) => `update running-${name}`);
    const changes = onRunning.changes.filter((change) => !unstable.includes(change));
    assert.deepEqual([onRunning.exitCode, changes], [0, []], onRunning.output);
  });
  it("leaves no finding", () => assertRun(mending));
  it("leaves another checkout nothing to do", () => {
    assertRun(elsewhere);
    assert.deepEqual(elsewhere.changes, []);
  });

  function assertMended(name, operations, isDeleted, { showsContents = false }: Case) {
    assertRun(mending);
    const done = mending.changes.map((change) => change.split(" ")).filter(([, subject]) => subject === name);
    assert.deepEqual(
      done.map(([operation]) => operation),
      operations,
    );
    assert.equal(deleted.includes(name), isDeleted);

    const stored = readable(state.find(({ urn }) => urn.endsWith(`::${name}`)));
    assert.equal(stored.includes(CONTENTS), showsContents);
    assert.equal(stored.includes(firstFolder), false);
  }

  for (const each of cases) {
    for (const fix of each.fixes) {
      follows(fix, "a new resource", each.name, (compare) => {
        // The finding is the one that the running resource had when it was new.
        compare(on(onNew, `running-${each.name}`), mending.findings);
        assertMended(`new-${each.name}`, ["create"], false, each);
      });
      follows(fix, "a running resource", each.name, (compare) => {
        compare(on(onRunning, `running-${each.name}`), mending.findings);
        const operations =
          each.effect === "update" ? ["update"] : ["create-replacement", "replace", "delete-replaced"];
        assertMended(`running-${each.name}`, operations, each.isDeleted ?? false, each);
      });
    }
  }
}

/** All that someone without the stack's key can read of a resource. A Python provider is in base64. */
function readable({ inputs, outputs }) {
  const pickle =
    typeof inputs?.__provider === "string" ? Buffer.from(inputs.__provider, "base64").toString() : "";
  return JSON.stringify([inputs, outputs, pickle]);
}
