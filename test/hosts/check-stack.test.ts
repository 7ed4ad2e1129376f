import assert from "node:assert/strict";
import { PolicyConfig } from "../../core/config";
import { Field } from "../../core/field";
import type { Resource } from "../../core/resource";
import { defineRule, type Rule } from "../../core/rule";
import { ARCHIVE, SIGNATURE } from "../../core/wire";
import { checkStack } from "../../core/driver";

const urnOf = (name: string) => `urn:pulumi:dev::shop::test:index:Thing::${name}`;

function thing(name: string, inputs: object = {}, outputs: object = {}): Resource {
  const fields = { inputs: Field.root(inputs), outputs: Field.root(outputs) };
  return { urn: urnOf(name), type: "test:index:Thing", name, ignoreChanges: [], ...fields };
}

async function check(hooks: Partial<Rule>, resources: Resource[], config: object = {}) {
  const rule = defineRule({
    name: "spy",
    description: "Looks on.",
    level: "remediate",
    messages: { seen: () => "Seen." },
    ...hooks,
  } as Rule);
  const environment = { now: new Date("2030-01-01"), stackConfig: {}, projectFolders: [] };
  const { findings } = await checkStack(
    { all: [rule], ours: new Set() },
    new PolicyConfig(config, "advisory"),
    resources,
    environment,
  );
  return findings;
}

describe("checkStack", () => {
  const reportAll: Partial<Rule> = { resource: (_resource, context) => context.report("seen", {} as never) };

  it("shows internal inputs only to a remediation, and outputs only to a check of the stack", async () => {
    const calls: string[] = [];
    const note = (hook: string, { name, inputs, outputs }: Resource) =>
      calls.push(`${hook} ${name} ${inputs.keys} ${outputs?.keys}`);
    await check(
      {
        remediate: (resource) => (note("remediate", resource), []),
        resource: (resource) => void note("resource", resource),
        stack: (resources) => resources.forEach((resource) => note("stack", resource)),
      },
      [
        thing("a", { __provider: "code", size: 1 }, { __meta: "", id: "1" }),
        thing("b", { size: 2 }, { id: "2" }),
      ],
    );
    assert.deepEqual(calls, [
      "remediate a __provider,size undefined",
      "resource a size undefined",
      "remediate b size undefined",
      "resource b size undefined",
      "stack a size id",
      "stack b size id",
    ]);
  });

  it("hides internal keys at any depth, but not the files of an archive", async () => {
    const code = { [SIGNATURE]: ARCHIVE, assets: { "__index.js": { text: "" } } };
    let seen: unknown;
    const resource = ({ inputs }: Resource) => {
      const block = inputs.at("block");
      seen = [block.keys, block.at("__defaults").isAbsent, inputs.at("code", "assets").keys];
    };
    await check({ resource }, [thing("a", { block: { __defaults: [], size: 1 }, code })]);
    assert.deepEqual(seen, [["size"], true, ["__index.js"]]);
  });

  it("gives a finding the configured level, and runs no disabled policy", async () => {
    const levels = async (config: object) =>
      (await check(reportAll, [thing("a")], config)).map((f) => f.level);
    assert.deepEqual(await levels({}), ["mandatory"]);
    assert.deepEqual(await levels({ all: "advisory" }), ["advisory"]);
    assert.deepEqual(await levels({ spy: "disabled" }), []);
  });
});
