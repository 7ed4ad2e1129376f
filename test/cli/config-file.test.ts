import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "../../cli/config-file";
import { defineRule } from "../../core/rule";
import { commandRules } from "../../hosts/preview/rules";
import { editRules } from "../../policies/edits";
import { commandOnlyPolicies } from "../../policies";
import { CHECKOUT, scratchFolder } from "../../tools/engine/files";
import { CONFIGS_AS_SAVED, REFUSED_CONFIGS } from "../support/refused-configs";

const reason = "Resized by hand.";
const RANGE = "node-pool-size-range";

const warningsOf = (content: unknown, rules?) => load(content, rules).warnings;

function load(content: unknown, rules = commandRules()) {
  const file = join(scratchFolder(), "policy.json");
  writeFileSync(
    file,
    typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
  return loadConfig(file, rules);
}

const blocking = (setting: string, policy: string, verb: string) =>
  `${setting} lets ${policy} block. It judges the whole stack, after an update has been applied, so it would also fail the update that repairs the fault, and \`pulumi destroy --run-program\`. ${verb} "${policy}": "advisory".`;

describe("a config file", () => {
  const SOUND = {
    "configs/audit.json": readFileSync(join(CHECKOUT, "configs/audit.json")),
    "configs/strict.json": readFileSync(join(CHECKOUT, "configs/strict.json")),
    "an empty file": "\n",
    "Windows line ends and tabs": `{\r\n\t"${RANGE}": "advisory"\r\n}\r\n`,
    "JSON's own signs inside a text": {
      [RANGE]: { exemptions: [{ resource: '{"a": 1, "a": 2,} // #', reason }] },
    },
    "unchecked made mandatory": { unchecked: "mandatory" },
    "the capture disabled by name": { "serialized-code-capture": "disabled" },
    "ESC environments": { environments: ["acme/policy"] },
    "version 2": { version: 2, environments: null, policies: { [RANGE]: "advisory" } },
  };
  for (const [title, content] of Object.entries(SOUND))
    it(`has no warning with ${title}`, () => assert.deepEqual(warningsOf(content), []));

  const WARNED = {
    "a misspelt policy": [
      { "node-pool-size-rnage": "disabled" },
      `"node-pool-size-rnage" is not a policy, so Pulumi ignores it. The nearest is "${RANGE}".`,
    ],
    "a policy in camel case, with only options": [
      { nodePoolSizeRange: { exemptions: [] } },
      `"nodePoolSizeRange" is not a policy, so Pulumi stops every run with \`invalid enforcement level ""\`. The nearest is "${RANGE}".`,
    ],
    "a rule of one's own, without its module": [
      { "pool-kept-small": "advisory" },
      '"pool-kept-small" is not a policy, so Pulumi ignores it. The nearest is "node-pool-can-scale". If it is a rule of your own, pass its module with --rules.',
    ],
    "a misspelt all": [
      { ALL: "advisory" },
      '"ALL" is not a policy, so Pulumi ignores it. The nearest is "all".',
    ],
    "a misspelt option": [
      { "inputs-portable": { allowedPath: [] } },
      'inputs-portable has no option "allowedPath", so it is ignored. The nearest is "allowedPaths".',
    ],
    "a misspelt option of a disabled policy": [
      { [RANGE]: { enforcementLevel: "disabled", exemption: [] } },
      `${RANGE} has no option "exemption", so it is ignored. The nearest is "exemptions".`,
    ],
    "an expired exemption": [
      {
        [RANGE]: {
          exemptions: ["2024-01-31", "2999-01-31"].map((expires) => ({ resource: "old", reason, expires })),
        },
      },
      `The exemption from ${RANGE} for "old" expired on 2024-01-31.`,
    ],
    "an exemption for a misspelt message": [
      { [RANGE]: { exemptions: [{ resource: "a", reason, messageId: "aboveMax" }] } },
      `The exemption from ${RANGE} for "a" covers nothing, since that policy has no message "aboveMax". The nearest is "aboveMaximum".`,
    ],
    "a limit on nodes in an exemption from a policy that counts none": [
      { [RANGE]: { exemptions: [{ resource: "a", reason, maxNodesLost: 5 }] } },
      `The exemption from ${RANGE} for "a" covers nothing, since it has maxNodesLost, and that policy reports no loss.`,
    ],
    "an all that switches the capture off": [
      { all: "advisory" },
      '"all": "advisory" switches serialized-code-capture off, since it runs only at level remediate. What it shows the other policies goes unchecked. Add "serialized-code-capture": "remediate".',
    ],
    "options under all": [
      { all: { enforcementLevel: "advisory", exemptions: [] }, "serialized-code-capture": "remediate" },
      '"all" takes only a level, so Pulumi ignores its "exemptions".',
    ],
    "a stack policy made mandatory": [
      { "node-pool-matches-cloud": { enforcementLevel: "mandatory" } },
      blocking('"node-pool-matches-cloud": "mandatory"', "node-pool-matches-cloud", "Write"),
    ],
    "a notice made mandatory": [
      { "exemptions-current": "mandatory" },
      '"exemptions-current": "mandatory" changes nothing, since the findings of that policy are always advisory.',
    ],
    "a key that is written twice": [
      `{\n"${RANGE}": {},\n"${RANGE}": "advisory"\n}`,
      `"${RANGE}" is written again on line 3, so Pulumi ignores the earlier one.`,
    ],
    "a policy outside the policies of version 2": [
      { version: 2, [RANGE]: "advisory" },
      `Pulumi ignores "${RANGE}". In a file of version 2, the policies stand under "policies".`,
    ],
    "policies without a version": [
      { policies: { [RANGE]: "advisory" } },
      '"policies" is not a policy, so Pulumi stops every run with `invalid enforcement level ""`. It belongs in a file with "version": 2.',
    ],
    "an exception for a misspelt policy": [
      {
        version: 2,
        exceptions: {
          E1: { reason, match: [{ policies: ["uncheked"], targets: ["urn:pulumi:dev::shop::a:b:C::c"] }] },
        },
      },
      'An exception names "uncheked", which is not a policy. The nearest is "unchecked".',
    ],
  } as const;
  for (const [title, [content, warning]] of Object.entries(WARNED))
    it(`has a warning with ${title}`, () => assert.deepEqual(warningsOf(content), [warning]));

  it("has a warning for each stack policy that all makes mandatory, also one of your own", () => {
    const own = defineRule({ name: "own", description: "Own.", level: "advisory", messages: {}, stack() {} });
    const rules = commandRules([own]);
    const onTheStack = rules.all.filter(({ stack }) => stack !== undefined).map(({ name }) => name);
    assert.ok(onTheStack.includes("node-pool-reaches-minimum") && onTheStack.includes("own"));
    assert.deepEqual(
      warningsOf({ all: "mandatory", "serialized-code-capture": "remediate" }, rules),
      onTheStack.map((name) => blocking('"all": "mandatory"', name, "Add")),
    );
  });

  it("may give options to each policy that only the command runs", () => {
    for (const { name } of editRules) {
      assert.deepEqual(warningsOf({ [name]: { exemptions: [] } }), []);
      assert.ok(name in commandOnlyPolicies, `The pack must name ${name}, or Pulumi refuses this config.`);
    }
  });

  for (const [title, { content, cause }] of Object.entries(CONFIGS_AS_SAVED)) {
    it(`is the same with ${title}, which Pulumi refuses`, () => {
      const { config, forms } = load(content);
      assert.deepEqual([config.written, forms.length], [{ all: "advisory" }, 1]);
      assert.match(forms[0], cause);
    });
  }

  for (const [title, { content, cause }] of Object.entries(REFUSED_CONFIGS))
    it(`is refused with ${title}`, () => assert.throws(() => warningsOf(content), cause));
});
