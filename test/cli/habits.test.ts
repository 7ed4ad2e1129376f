import assert from "node:assert/strict";
import { appendFileSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { findConfig } from "../../cli/config-file";
import { progressIn } from "../../cli/preview/event-log";
import { refuseFlags } from "../../cli/up/flags";
import { scratchFolder, writeFiles } from "../../tools/engine/files";

describe("the config that is found", () => {
  const foundWith = (...files) => {
    const above = realpathSync(scratchFolder());
    writeFiles(
      above,
      Object.fromEntries(
        ["repo/infra/shop/Pulumi.yaml", "repo/infra/shop/lib/a", ...files].map((file) => [file, ""]),
      ),
    );
    const found = findConfig(join(above, "repo/infra/shop/lib"));
    return found && resolve(found).slice(above.length + 1);
  };
  it("is the nearest from the project's folder up", () =>
    assert.equal(
      foundWith(
        "repo/.git",
        "repo/clusterguard.json",
        "repo/infra/clusterguard.json",
        "repo/infra/shop/lib/clusterguard.json",
      ),
      "repo/infra/clusterguard.json",
    ));
  it("is never outside the repository, or without one outside the project", () =>
    assert.deepEqual(
      [foundWith("repo/.git", "clusterguard.json"), foundWith("repo/clusterguard.json")],
      [undefined, undefined],
    ));
});

describe("the flags that `up` cannot pass on", () => {
  for (const flag of [
    "--yes",
    "-y",
    "-f",
    "--skip-preview",
    "-c=a=b",
    "--plan=p",
    "--save-plan=p",
    "--strict",
    "--remote",
  ])
    it(`include ${flag}`, () =>
      assert.throws(() => refuseFlags(["--diff", flag], {}), /cannot be passed on/));
  it("include one in a variable", () =>
    assert.throws(() => refuseFlags([], { PULUMI_OPTION_PLAN: "p" }), /--plan cannot/));
  it("include none that a preview takes alike", () =>
    assert.doesNotThrow(() =>
      refuseFlags(["-s", "prod", "--config-file=f", "-C", "x", "--target", "t", "-m", "Why."], {}),
    ));
});

describe("the progress of a preview", () => {
  it("has the phase, and its resources so far", () => {
    const log = join(scratchFolder(), "log");
    const progress = progressIn(log);
    const after = (...ops) => (
      appendFileSync(log, ops.map((op) => `{"resourcePreEvent":{"metadata":{"op":"${op}"}}}\n`).join("")),
      progress()
    );
    assert.deepEqual(
      [progress(), after("refresh", "refresh"), after("same"), after("update")],
      [
        "starting",
        "reading the cloud, 2 resources so far",
        "previewing, 1 resource so far",
        "previewing, 2 resources so far",
      ],
    );
  });
});
