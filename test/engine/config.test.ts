import assert from "node:assert/strict";
import audit from "../../configs/audit.json";
import strict from "../../configs/strict.json";
import formatOne from "../fixtures/configs/format-1.json";
import { advisory, unchecked } from "../support/printed";
import { capturing, managed, nodeGroup, scaling } from "../support/resources";
import { exportOf } from "../support/states";
import { aboveMaximum, assertRun, providerPath } from "./known-faults";
import { projectWith } from "./programs";

const reason = "Größe wird geprüft";
const RANGE = "node-pool-size-range";
const COMPONENT = "urn:pulumi:dev::shop::eks:index:ManagedNodeGroup";

/** A component and its child share a name, which a state here cannot. */
function tooMany(name: string) {
  const [component, group] = managed(scaling(3, 6, 4), scaling(3, 6, 4), { name });
  return [component, { ...group, name: `${name}-group` }];
}
const faultOf = (name: string) => aboveMaximum(`${name}-group`);

async function analyze(resources, policyConfig) {
  const project = await projectWith({ "state.json": exportOf("shop/dev", ...resources) });
  return project.analyze({ flags: ["--file", "state.json"], policyConfig });
}

describe("policy config", () => {
  describe("saved with Windows line ends, tabs and text outside ASCII", () => {
    let run;
    const on = (name) => run.findings.filter(({ resource }) => resource.startsWith(name));
    before(async () => {
      const exemptions = [
        { resource: `${COMPONENT}::exempt`, reason, expires: "2999-01-31" },
        { resource: "lap*", reason, expires: "2024-01-31" },
      ];
      const targets = [`${COMPONENT}$aws:eks/nodeGroup:NodeGroup::excepted-group`];
      const config = {
        version: 2,
        policies: {
          [RANGE]: { enforcementLevel: "advisory", exemptions },
          "inputs-portable": { allowedPath: [] },
        },
        exceptions: { E1: { reason, match: [{ policies: [RANGE], targets }] } },
      };
      const text = JSON.stringify(config, undefined, "\t").replaceAll("\n", "\r\n");
      run = await analyze(["plain", "exempt", "lapsed", "excepted"].flatMap(tooMany), Buffer.from(text));
    });

    it("lowers a level", () =>
      assert.deepEqual([run.exitCode, on("plain")], [0, [advisory(faultOf("plain"))]]));

    it("exempts a component's children by its URN, until the exemption expires", () => {
      const message = `${faultOf("lapsed").message} The exemption for "lap*" expired on 2024-01-31.`;
      assert.deepEqual([on("exempt"), on("lapsed")], [[], [advisory({ ...faultOf("lapsed"), message })]]);
    });

    it("honours the CLI's own exceptions", () => assert.deepEqual(on("excepted"), []));

    it("names a misspelt option once, and carries on", () => {
      const message =
        'inputs-portable has no option "allowedPath", so it was ignored. Write one of those that it takes: enforcementLevel, exemptions and allowedPaths.';
      assert.deepEqual(on("shop-dev"), [unchecked(message, "shop-dev")]);
    });
  });

  it("takes a file of the first format whole", async () =>
    assertRun(await analyze(["api", "other"].flatMap(tooMany), formatOne), faultOf("other")));

  it("keeps the capture in both ready configs", async () => {
    const path = "/home/dana/shop/cni.yaml";
    const state = [capturing(path, "yamlPath", { name: "cni" })];
    assertRun(await analyze(state, audit), advisory(providerPath(path, "yamlPath", "cni")));
    assertRun(await analyze(state, strict), providerPath(path, "yamlPath", "cni"));
  });

  it("shows every resource to the checks of the stack when no other policy is on", async () => {
    const named = (name, nodeGroupName) =>
      nodeGroup({ clusterName: "shop", nodeGroupName, ...scaling(1, 1, 2) }, { name });
    const config = {
      all: "disabled",
      "node-pool-reaches-minimum": "advisory",
      "node-pool-can-scale": "advisory",
    };
    const { findings } = await analyze([named("a", "api"), named("b", "web"), named("c", "web")], config);
    assert.deepEqual(
      findings.map(({ policy, resource }) => [policy, resource]),
      [["node-pool-can-scale", "c"]],
    );
  });

  async function assertRefused(policyConfig, ...mentions: RegExp[]) {
    const { exitCode, output, findings } = await analyze(tooMany("api"), policyConfig);
    for (const mention of mentions) assert.match(output, mention);
    assert.deepEqual([exitCode !== 0, findings], [true, []]);
  }

  it("is refused for each value that a policy's schema rules out", () => {
    const exemptions = [
      { resource: "api" },
      { resource: "api", reason, expiry: "2027-01-31" },
      { resource: "api", reason, expires: "01/02/2027" },
      { resource: "api", reason, expires: "2027-02-30" },
    ];
    return assertRefused(
      {
        [RANGE]: { exemptions },
        "inputs-portable": { allowedPaths: ["builds"] },
        "node-pool-matches-cloud": { live: "true" },
      },
      /reason is required/,
      /expiry is not allowed/,
      /2.expires: Does not match format 'date'/,
      /3.expires: Does not match format 'date'/,
      /allowedPaths.0: Does not match pattern/,
      /live: Invalid type/,
    );
  });

  for (const [fault, text, mention] of [
    ["a byte order mark", "\uFEFF{}", /invalid character/],
    ["a comment", "// ours\n{}", /invalid character '\/'/],
    ["a trailing comma", '{"all": "advisory",}', /invalid character '}'/],
  ] as const)
    it(`is refused with ${fault}`, () => assertRefused(Buffer.from(text), mention));
});
