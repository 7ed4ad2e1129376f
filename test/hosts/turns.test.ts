import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { makeAnalyzeRpcFun, makeAnalyzeStackRpcFun } from "@pulumi/policy/server";
import {
  AnalyzeRequest,
  AnalyzerResourceOptions,
  AnalyzeStackRequest,
} from "@pulumi/pulumi/proto/analyzer_pb";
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
  rule("quiet-stack", { covers, stack() {} }),
  rule("loud-stack", {
    covers,
    stack: (pools, { report }) => pools.forEach((pool) => report("bad", {}, pool)),
  }),
  rule("limits", { covers, needsOption: "limits", resource: (_, { report }) => report("bad") }),
  rule("gaps", { gaps: (_, { report }) => report("bad") }),
];

/** The SDK's own handler, after a first resource. It gives the policies that were called, and those that reported. */
async function startPack(disabled = []) {
  const called = [];
  const found = [];
  const check = { onFinding: ({ policy }) => void found.push(policy) };
  const policies = sdkPolicies({ all: RULES, ours: new Set(RULES) }, check).map((policy) => ({
    ...policy,
    ...(disabled.includes(policy.name) && { enforcementLevel: "disabled" }),
    validateResource: (args, report) => (
      called.push([args.name, policy.name]),
      policy.validateResource(args, report)
    ),
  }));
  const served = takingTurns(policies);
  const [handler, stackHandler] = [makeAnalyzeRpcFun, makeAnalyzeStackRpcFun].map((make) =>
    promisify(make("pack", "1.0.0", "advisory", served)),
  );
  async function analyzeStack() {
    const request = new AnalyzeStackRequest();
    const response = await stackHandler({ request });
    return {
      called: served
        .filter((each) => each.validateStack && !disabled.includes(each.name))
        .map(({ name }) => name),
      reported: response
        .getDiagnosticsList()
        .map((each) => [each.getPolicyname(), each.getUrn().split("::").at(-1)]),
    };
  }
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
  return { analyze, analyzeStack, first, found };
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

  it("judge the stack once each, and are called for it only to hand in findings, but for the first", async () => {
    const { analyze, analyzeStack } = await startPack();
    await analyze(POOL, "web");
    assert.deepEqual(await analyzeStack(), {
      called: ["whole-stack", "loud-stack"],
      reported: [
        ["loud-stack", "first"],
        ["loud-stack", "web"],
      ],
    });
  });

  it("do not judge the stack when they are disabled", async () => {
    const { analyzeStack, found } = await startPack(["whole-stack", "loud-stack"]);
    assert.deepEqual(await analyzeStack(), { called: ["quiet-stack"], reported: [] });
    assert.deepEqual(found, ["pools"]);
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
