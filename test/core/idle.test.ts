import assert from "node:assert/strict";
import { Field } from "../../core/field";
import { STACK_TYPE } from "../../core/resource";
import { Run } from "../../core/run";

const POOL = "acme:index:Pool";
const BUCKET = "acme:index:Bucket";
const covers = (type) => type === POOL;
const rule = (name, hooks) => ({ name, level: "mandatory", messages: { bad: () => "Bad." }, ...hooks });

const RULES = [
  rule("first", { covers: () => false, resource() {} }),
  rule("pools", {
    covers,
    resource({ name }, { gap, report }) {
      if (name === "unreadable") gap("It cannot be read.");
      if (name === "exempt") report("bad");
    },
  }),
  rule("whole-stack", { covers, stack() {} }),
  rule("news", { exemptions() {} }),
  rule("gaps", { gaps() {} }),
];
const OPTIONS = { pools: { exemptions: [{ resource: "exempt", reason: "It is being moved." }] } };

/** Shows each resource to the rules as a host does, and gives the rules that were not idle for the last one. */
async function busyRules(...resources) {
  const environment = { now: new Date("2026-01-01"), stackConfig: {}, projectFolders: [] };
  const run = new Run({ all: RULES, ours: new Set(RULES) }, environment);
  let busy;
  for (const [type, name] of resources) {
    const resource = { urn: `urn:pulumi:dev::shop::${type}::${name}`, type, name, inputs: Field.root({}) };
    busy = [];
    for (const each of RULES) {
      if (run.isIdle(each, resource.urn, type)) continue;
      busy.push(each.name);
      await run.checkResource({ rule: each, level: each.level, options: OPTIONS[each.name] ?? {} }, resource);
    }
  }
  return busy;
}

describe("the rules that have work to do on a resource", () => {
  const ALL = RULES.map(({ name }) => name);
  const EARLIER = [BUCKET, "logs"];

  it("are all of them for the first, which is when they learn their options", async () => {
    assert.deepEqual(await busyRules(EARLIER), ALL);
  });

  for (const [what, resource, expected] of [
    ["all of them for the stack's own", [STACK_TYPE, "shop-dev"], ALL],
    ["the first alone for a type that none covers", [BUCKET, "site"], ["first"]],
    ["the first again when a URN comes twice", EARLIER, ["first"]],
    ["those that judge its inputs", [POOL, "workers"], ["first", "pools"]],
    ["also the one for gaps, when it has a gap", [POOL, "unreadable"], ["first", "pools", "gaps"]],
    ["also the one for exemptions, when it has used one", [POOL, "exempt"], ["first", "pools", "news"]],
  ]) {
    it(`are ${what}`, async () => assert.deepEqual(await busyRules(EARLIER, resource), expected));
  }
});
