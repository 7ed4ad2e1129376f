import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createPolicies } from "../../policies";
import { CHECKOUT } from "../../tools/engine/files";
import { readEvents } from "../../tools/engine/events";
import { dayFromNow } from "../support/days";
import { blocks, section } from "../support/docs";
import { gkeWith, livePool, startGke } from "../support/gke-server";
import { GKE_POOL } from "../support/resources";
import { assertRun, FINDINGS } from "./known-faults";
import { declare, program, projectWith } from "./programs";

/** It checks every example in one process, since the SDKs take seconds to load. */
const CHECK_ALL = `
const { checkProgram } = require(process.env.PACK + "/dist/testing");
const deployed = ({ name, inputs }) => ({ id: name, state: { ...JSON.parse(process.env.POOL), ...inputs } });
(async () => {
  const policies = {};
  for (const [key, { isDeployed, ...options }] of Object.entries(require("./examples.json"))) {
    const mocks = isDeployed ? { newResource: deployed } : {};
    const findings = await checkProgram(() => void require("./" + key), { ...options, mocks });
    policies[key] = findings.map(({ policy }) => policy);
  }
  console.log(JSON.stringify(policies));
})();`;

/** What a page's prose says of the world around its examples. */
const SETTINGS = {
  "node-pool-protected": { config: { "node-pool-protected": { stacks: ["*"] } } },
  "node-pool-config-applied": { stackConfig: { nodeCount: 0 } },
  "node-pool-matches-cloud": { isDeployed: true, config: { "node-pool-matches-cloud": { live: true } } },
};

/** An exemption on a page has a fixed last day, which will pass. */
const endingNextWeek = (config: string) => config.replace(/20\d\d-\d\d-\d\d/, dayFromNow(7));

function exampleOf(name: string, heading: string) {
  const text = section(`docs/policies/${name}.md`, heading);
  const [config] = blocks(text, "json").map((block) => JSON.parse(endingNextWeek(block)));
  // A config without a program is shown at work on a correct dynamic provider.
  const [body] = blocks(text + section("docs/policies/serialized-code-portable.md", "Correct"), "ts");
  return {
    key: `${name}-${heading}`,
    code: program(body)["index.js"],
    options: { config, ...SETTINGS[name] },
  };
}

describe("the examples in the docs", () => {
  describe("on the policies' pages", () => {
    // Its examples are commands, which the tests of a guarded stack run.
    const names = createPolicies()
      .map(({ name }) => name)
      .filter((name) => name !== "update-judged");
    let gke, policies;
    before(async () => {
      const examples = names.flatMap((name) => ["Incorrect", "Correct"].map((each) => exampleOf(name, each)));
      const project = await projectWith({
        ...program(""),
        ...Object.fromEntries(examples.map(({ key, code }) => [`${key}.js`, code])),
        "examples.json": JSON.stringify(
          Object.fromEntries(examples.map(({ key, options }) => [key, options])),
        ),
        "check.js": CHECK_ALL,
      });
      gke = await startGke();
      gke.handler = gkeWith(livePool({ initialNodeCount: 4, autoscaling: {} }));
      const POOL = JSON.stringify({ ...GKE_POOL, instanceGroupUrls: ["a"] });
      const { stdout, output } = await project.shell("node check.js", { ...gke.env, PACK: CHECKOUT, POOL });
      policies = JSON.parse(stdout || assert.fail(output));
    });
    after(() => gke.close());

    for (const name of names) {
      it(`are incorrect and correct for ${name}`, () =>
        assert.deepEqual(
          [policies[`${name}-Incorrect`], policies[`${name}-Correct`]],
          [[name === "serialized-code-capture" ? "unchecked" : name], []],
        ));
    }
  });

  describe("as shell commands (long)", () => {
    const COMMAND = 'clusterguard() { node "$PACK/dist/cli/main.js" "$@"; }\n';
    const shell = (page, heading) =>
      project.shell(COMMAND + endingNextWeek(blocks(section(page, heading), "sh")[0]), { PACK: CHECKOUT });
    let project;
    before(async () => {
      const pool = { ...GKE_POOL, initialNodeCount: 1, nodeCount: 3 };
      project = await projectWith(program(declare("gcp:container/nodePool:NodePool", "workers", pool)));
      await project.deployUnguarded();
    });

    it("audit the stacks, and draft a config that lets them through", async () => {
      const { exitCode, output } = await shell("docs/rollout.md", "2. Audit the stacks that you have");
      assert.match(output, /node-pool-settings-compatible blocks 1 stack: shop\/dev/);
      assert.equal(exitCode, 1);
      assertRun(await project.analyze({ policyConfig: readFileSync(join(project.folder, "policy.json")) }));
    });

    it("give findings as JSON, and keep the exit code", async () => {
      const { exitCode, output } = await shell("docs/ci.md", "Findings for machines");
      const { findings } = readEvents(readFileSync(join(project.folder, "findings.jsonl"), "utf8"));
      assertRun({ exitCode, output, findings }, FINDINGS["gke-both-counts"]());
    });

    it("get past a block in an incident, which --target does not", async () => {
      const flags = ["--target", "urn:pulumi:dev::shop::pulumi:pulumi:Stack::shop-dev"];
      assertRun(await project.preview({ flags }), FINDINGS["gke-both-counts"]());

      const heading = "2. Exempt the resource";
      project.edit({
        files: {
          "policy.json": blocks(section("docs/incidents.md", heading), "json")[0].replace(
            /"20\d\d-/,
            '"2999-',
          ),
        },
      });
      const { exitCode, output } = await shell("docs/incidents.md", heading);
      assert.equal(exitCode, 0, output);
    });
  });
});
