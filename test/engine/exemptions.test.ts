import assert from "node:assert/strict";
import { writeFiles } from "../../tools/engine/files";
import { dayFromNow } from "../support/days";
import { blocks, section } from "../support/docs";
import { GKE_POOL } from "../support/resources";
import { assertRun, FINDINGS } from "./known-faults";
import { declare, program, projectWith } from "./programs";

const reason = "Checkout is down.";
const FAULT = FINDINGS["gke-both-counts"]();
const STRICT = { all: "mandatory", "serialized-code-capture": "remediate" };

const both = (name) =>
  declare("gcp:container/nodePool:NodePool", name, { ...GKE_POOL, name, initialNodeCount: 1, nodeCount: 3 });

describe("exemptions-current in the engine", () => {
  const expires = dayFromNow(3);
  let project, run;
  const on = (name) => run.findings.filter(({ resource }) => resource === name);

  before(async () => {
    project = await projectWith(program(both("ending") + both("workers")));
    const [yaml] = blocks(section("docs/incidents.md", "2. Exempt the resource"), "yaml");
    const entry = yaml.replace(/20\d\d-\d\d-\d\d/, expires).replace(/^(?=.)/gm, "  ");
    writeFiles(project.folder, { "Pulumi.dev.yaml": `config:\n${entry}` });
    const exemptions = [
      { project: "shop", stack: "dev", resource: "ending", reason, expires },
      { project: "shop", stack: "prod", resource: "ending", reason },
    ];
    run = await project.up({
      policyConfig: {
        ...STRICT,
        "exemptions-current": { warnDays: 14, teamDays: 3 },
        [FAULT.policy]: { exemptions },
        // Only the command has this policy, and the engine would refuse a name that the pack does not know.
        "node-pool-edit-safe": { exemptions },
      },
    });
  });

  it("warns the stack whose exemption is about to end, and blocks nothing", () => {
    const [{ policy, level, message }, ...others] = on("ending");
    assert.deepEqual([run.exitCode, policy, level, others], [0, "exemptions-current", "advisory", []]);
    assert.ok(message.includes(`ends on ${expires}`) && message.endsWith(FAULT.message), message);
  });

  it("lets a stack deploy with an exemption of its own, written as the docs show", () =>
    assertRun(
      { ...run, findings: [...on("workers"), ...on("shop-dev")] },
      {
        policy: "exemptions-current",
        level: "advisory",
        resource: "shop-dev",
        message: `This stack exempts "workers" from ${FAULT.policy} until ${expires}, under clusterguard:exemptions in its own config. Its reason: "Checkout is down". Mend what it covers, and take it out.`,
      },
    ));

  it("blocks it where the organisation allows none, and says why", async () =>
    assertRun(
      await project.preview(),
      { ...FAULT, resource: "ending" },
      {
        ...FAULT,
        message: `${FAULT.message} The stack's clusterguard:exemptions[0] exempts nothing, since your organisation does not let a stack exempt itself.`,
      },
    ));
});
