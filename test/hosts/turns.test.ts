import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { makeAnalyzeRpcFun } from "@pulumi/policy/server";
import { AnalyzeRequest, AnalyzerResourceOptions } from "@pulumi/pulumi/proto/analyzer_pb";
import { Struct } from "google-protobuf/google/protobuf/struct_pb";
import { sdkPolicies } from "../../hosts/crossguard/policies";
import { takingTurns } from "../../hosts/crossguard/turns";

const POOL = "acme:index:Pool";
const BUCKET = "acme:index:Bucket";
const covers = (type) => type === POOL;
const rule = (name, hooks) => ({ name, level: "advisory", messages: { bad: () => "Bad." }, ...hooks });

const RULES = [
  rule("whole-stack", { covers, stack() {} }),
  rule("slow", {
    covers,
    async resource({ name }, { gap }) {
      if (name.startsWith("slow")) await setImmediate();
      if (name.endsWith("unreadable")) gap("It cannot be read.");
    },
  }),
  rule("pools", { covers, resource: (_, { report }) => report("bad") }),
  rule("limits", { covers, needsOption: "limits", resource: (_, { report }) => report("bad") }),
  rule("gaps", { gaps: (_, { report }) => report("bad") }),
];

/** The SDK's own handler, after a first resource. It gives the policies that were called, and those that reported. */
async function startPack(disabled = []) {
  const called = [];
  const policies = sdkPolicies({ all: RULES, ours: new Set(RULES) }).map((policy) => ({
    ...policy,
    ...(disabled.includes(policy.name) && { enforcementLevel: "disabled" }),
    validateResource: (args, report) => (
      called.push([args.name, policy.name]),
      policy.validateResource(args, report)
    ),
  }));
  const handler = promisify(makeAnalyzeRpcFun("pack", "1.0.0", "advisory", takingTurns(policies)));
  async function analyze(type, name) {
    const request = new AnalyzeRequest()
      .setUrn(`urn:pulumi:dev::shop::${type}::${name}`)
      .setType(type)
      .setName(name)
      .setProperties(new Struct())
      .setOptions(new AnalyzerResourceOptions());
    const response = await handler({ request });
    return {
      called: called.filter(([resource]) => resource === name).map(([, policy]) => policy),
      reported: response.getDiagnosticsList().map((each) => each.getPolicyname()),
    };
  }
  const first = await analyze(POOL, "first");
  return { analyze, first };
}

describe("the policies of a pack of ours", () => {
  it("are all called for the first resource, and one that lacks its option says nothing", async () => {
    const { first } = await startPack();
    assert.deepEqual(first, { called: RULES.map(({ name }) => name), reported: ["pools"] });
  });

  it("are then called only where they have work to do, but for the first", async () => {
    const { analyze } = await startPack();
    assert.deepEqual(
      [await analyze(BUCKET, "logs"), await analyze(POOL, "unreadable"), await analyze(POOL, "web")],
      [
        { called: ["whole-stack"], reported: [] },
        { called: ["whole-stack", "slow", "pools", "gaps"], reported: ["pools", "gaps"] },
        { called: ["whole-stack", "slow", "pools"], reported: ["pools"] },
      ],
    );
  });

  it("pass over those that are disabled", async () => {
    const { analyze } = await startPack(["whole-stack", "pools"]);
    assert.deepEqual(
      [await analyze(BUCKET, "logs"), await analyze(POOL, "unreadable")],
      [
        { called: ["slow"], reported: [] },
        { called: ["slow", "gaps"], reported: ["gaps"] },
      ],
    );
  });

  it("miss no resource that another overtakes", async () => {
    const { analyze } = await startPack();
    const answers = await Promise.all([
      analyze(POOL, "slow"),
      analyze(BUCKET, "logs"),
      analyze(POOL, "slow-unreadable"),
      analyze(POOL, "unreadable"),
      analyze(POOL, "web"),
      analyze(BUCKET, "site"),
    ]);
    assert.deepEqual(
      answers.map(({ reported }) => reported),
      [["pools"], [], ["pools", "gaps"], ["pools", "gaps"], ["pools"], []],
    );
  });
});
