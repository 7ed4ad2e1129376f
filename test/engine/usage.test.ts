import assert from "node:assert/strict";
import { withoutProject } from "../support/command";
import { read } from "../support/docs";

const run = (...args) => withoutProject.clusterguard(args);

describe("the command's own words", () => {
  for (const name of ["preview", "up", "audit", "check-config", "explain"])
    it(`have an example of ${name}`, async () =>
      assert.match(
        (await run(name, "--help")).stdout,
        new RegExp(`^Example:\\n  clusterguard ${name} `, "m"),
      ));

  it("explain a policy with its page, and suggest the nearest for a wrong name", async () => {
    assert.equal((await run("explain", "update-judged")).stdout, read("docs/policies/update-judged.md"));
    const { exitCode, stderr } = await run("explain", "../update-judge");
    assert.deepEqual(
      [exitCode, stderr],
      [2, 'error: "../update-judge" is not a policy. The nearest is "update-judged".\n'],
    );
  });

  it("show where a flag of Pulumi's goes", async () =>
    assert.match(
      (await run("up", "--refresh")).stderr,
      /^A flag for Pulumi goes after --, as in: clusterguard up -- --refresh$/m,
    ));

  it("refuse to apply without a terminal or --yes", async () => {
    const { exitCode, stderr } = await run("up");
    assert.deepEqual(
      [exitCode, stderr],
      [
        2,
        "error: There is no terminal to ask on. Pass --yes to apply the update, or --preview-only to judge it.\n",
      ],
    );
  });
});
