import assert from "node:assert/strict";
import { follows } from "../../support/follows";
import { assertRun } from "../known-faults";
import { program, projectWith } from "../programs";

/** The faulty program, and the program that follows the fix for a new resource and for a running one. */
export type Stage = "faulty" | "new" | "running";

/** A type, inputs and options, by the resource's role. The text `@role` stands for that resource's id. */
type Resources = Record<string, [type: string, inputs: object, options?: object] | false>;

export interface Case {
  readonly title: string;
  /** `name` is unique in the stack. */
  resources(isFixed: boolean, name: string, stage: Stage): Resources;
  /** The policy, less its `node-pool-`; the role that it reports; and how its message starts. */
  readonly finding: [policy: string, role: string, start: string];
  readonly fixes: string[];
  /** What the fix does to resources that are running. */
  readonly changes: string[];
}

const ADVISE = { withIds: true, policyConfig: { all: "advisory" } };

/**
 * Takes the cases through the engine in one stack, with stand-in providers: a first preview of the fault and of
 * its good twin, in which every id is unknown, and then the fix on what is running and on what is new.
 *
 * @param isAlone For a fault that is judged only in a stack of one cluster. Beside a second, no fix could fail.
 */
export function tryScaling(title: string, cases: Case[], isAlone = false) {
  const declaring = (...copies: [age: string, stage: Stage][]) =>
    program(
      copies
        .flatMap(([age, stage]) => cases.map((each, index) => codeOf(each, `${age}${index}`, stage)))
        .join("\n"),
    );

  describe(title, () => {
    let faulty, onNew, onRunning;
    before(async () => {
      const project = await projectWith(declaring(["new", "new"]));
      const twins: [string, Stage][] = isAlone ? [] : [["new", "new"]];
      if (isAlone) onNew = await project.preview();
      project.edit({ files: declaring(["old", "faulty"], ...twins) });
      faulty = await project.preview(ADVISE);
      project.edit({ files: declaring(["old", "faulty"]) });
      await project.deployUnguarded();
      project.edit({ files: declaring(["old", "running"], ...twins) });
      onRunning = await project.up();
      onNew ??= onRunning;
    });

    it("passes each good twin in a first preview", () =>
      assertRun({
        ...faulty,
        findings: faulty.findings.filter(({ resource }) => !resource.startsWith("old")),
      }));
    it("leaves no finding once the fixes are followed", () =>
      [onNew, onRunning].forEach((run) => assertRun(run)));

    for (const [index, { title, resources, finding, fixes, changes }] of cases.entries()) {
      const [policy, role, start] = finding;
      const found = () => faulty.findings.filter(({ resource }) => resource.startsWith(`old${index}-`));
      const done = ({ changes }, name: string) =>
        changes
          .filter((each) => each.includes(` ${name}-`))
          .map((each) => each.replace(`${name}-`, ""))
          .sort();

      it(`reports ${title} in a first preview`, () => {
        assert.equal(faulty.exitCode, 0, faulty.output);
        assert.deepEqual(
          found().map(({ policy, resource, message }) => [policy, resource, message.slice(0, start.length)]),
          [[`node-pool-${policy}`, `old${index}-${role}`, start]],
        );
      });
      for (const fix of fixes) {
        follows(fix, "a new resource", title, (compare) => {
          compare(found(), onNew.findings);
          const roles = Object.entries(resources(true, "", "new")).filter(([, resource]) => resource);
          assert.deepEqual(done(onNew, `new${index}`), roles.map(([role]) => `create ${role}`).sort());
        });
        follows(fix, "a running resource", title, (compare) => {
          compare(found(), onRunning.findings);
          assert.deepEqual(done(onRunning, `old${index}`), changes);
        });
      }
    }
  });
}

function codeOf({ resources }: Case, name: string, stage: Stage) {
  const lines = Object.entries(resources(stage !== "faulty", name, stage)).flatMap(([role, resource]) => {
    if (!resource) return [];
    const [type, inputs, options = {}] = resource;
    const args = [type, `${name}-${role}`, inputs, options].map((each) => JSON.stringify(each)).join(", ");
    return `const ${role} = new pulumi.CustomResource(${args.replace(/"@(\w+)"/g, "$1.id")});`;
  });
  return `{\n${lines.join("\n")}\n}`;
}
