import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { FORMAT_NAMES } from "../../../cli/reports";
import { CHECKOUT } from "../../../tools/engine/files";
import { projectWith } from "../programs";
import { group, script } from "./support";

describe("clusterguard preview, with a secret size and path, and a config from a pipe", () => {
  it("applies that config, and hides both in every format", async () => {
    const project = await projectWith(
      script(
        group("api", 1, 2, 373).replace("373", "pulumi.secret(373)"),
        'new Any("command:local:Command", "seed", { dir: pulumi.secret("/home/odile/shop") });',
      ),
    );
    const config = '{ /* ours */ "node-pool-within-limits": { "limits": [{ "maxNodes": 50 }] }, }';
    const reports = FORMAT_NAMES.map((name) => `--report ${name}:${name}`).join(" ");
    const { exitCode, output } = await project.shell(
      `echo '${config}' | node "${CHECKOUT}/dist/cli/main.js" preview --config /dev/stdin ${reports} -- --show-secrets`,
    );
    assert.equal(exitCode, 1, output);
    for (const name of FORMAT_NAMES) {
      const whole = readFileSync(join(project.folder, name), "utf8");
      // SARIF also has the policies' pages, and hashes.
      const report =
        name === "sarif"
          ? JSON.stringify(JSON.parse(whole).runs[0].results.map(({ message }) => message))
          : whole;
      assert.deepEqual(
        [report.match(/\[secret\]/g).length, /\b373\b|odile/.test(whole)],
        [name === "json" ? 4 : 2, false],
        report,
      );
    }
  });
});
