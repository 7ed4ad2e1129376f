import assert from "node:assert/strict";
import { checkProgram } from "clusterguard/testing";
import { sorted } from "../support/printed";
import { driftOf, FINDINGS, together } from "../engine/known-faults";
import { projectWith } from "../engine/programs";

// The engine gives these same findings in engine/examples.test.ts. Mocks build no children for a component that a
// plugin makes, and only the command sees an edit or a switch that was changed by hand.
const PROGRAMS = [
  [["eks-zero-size", "eks-size-range", "gke-both-counts", "provider-path"], {}],
  [["config-zero", "gke-stranded-pool"], { minClusterSize: "0" }],
] as const;

describe("clusterguard/testing", () => {
  for (const [[...names], stackConfig] of PROGRAMS) {
    it(`gives the engine's findings on ${names.join(", ")}, and none on their repairs`, async () => {
      const project = await projectWith(together(names));
      function check(drift) {
        const newResource = ({ name, inputs }) =>
          drift[name] && { id: name, state: { name, project: "acme", ...inputs, ...drift[name] } };
        return checkProgram(project.folder, {
          project: "shop",
          stack: "dev",
          stackConfig,
          mocks: { newResource },
        });
      }
      assert.deepEqual(
        sorted(await check(driftOf(names))),
        sorted(names.map((name) => FINDINGS[name](project.folder))),
      );
      project.edit({ files: together(names, "repaired"), eks: "0.40.0" });
      assert.deepEqual(await check({}), []);
    });
  }
});
