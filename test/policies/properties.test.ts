import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import fc from "fast-check";
import { TOKEN_INPUTS } from "../../state/credentials/short-lived-tokens";
import { poolTypes } from "../../clouds/all";
import { LOCAL_PROPERTIES } from "../../state/paths/local-inputs";
import { UNKNOWN } from "../../testing";
import { replacing } from "../support/replacing";
import {
  aksPool,
  autoScalingGroup,
  bounds,
  capacity,
  dynamic,
  gkePool,
  managed,
  nodeGroup,
  scaling,
  schedule,
  totals,
} from "../support/resources";
import { findingsOf, ofType } from "../support/table";

const SEED = 20261225;
const TYPES = [
  ...poolTypes,
  ...new Set([...LOCAL_PROPERTIES.keys(), ...TOKEN_INPUTS.keys()]),
  "aws:lambda/function:Function",
  "pulumi-nodejs:dynamic:Resource",
  "pulumi-python:dynamic:Resource",
];

const count = fc.integer({ min: 0, max: 3 });
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const counts = (keys) => Object.fromEntries(keys.split(" ").map((key) => [key, count]));

const SIZES = counts(
  "minSize maxSize desiredSize desiredCapacity nodeCount initialNodeCount count size minCount maxCount minNodes maxNodes minCapacity maxCapacity",
);
const POOL = {
  ...SIZES,
  autoScalingEnabled: fc.boolean(),
  enableAutoScaling: fc.boolean(),
  autoScale: fc.boolean(),
  mode: fc.constantFrom("System", "User"),
  priority: fc.constantFrom("Spot", "Regular"),
  autoscaling: fc.oneof(
    fc.boolean(),
    some({
      enabled: fc.boolean(),
      ...counts("minNodeCount maxNodeCount totalMinNodeCount totalMaxNodeCount"),
    }),
  ),
  autoscaler: some(counts("min max")),
  upgradeSettings: some({
    strategy: fc.constantFrom("SURGE", "BLUE_GREEN"),
    ...counts("maxSurge maxUnavailable"),
  }),
  nodeLocations: fc.array(fc.constant("zone"), { maxLength: 3 }),
};
const pools = fc.array(some(POOL), { maxLength: 2 });

/** Inputs with the properties that the readers know, in any mixture. */
const plausibleInputs = some({
  ...POOL,
  scalingConfig: some(SIZES),
  nodeGroupOptions: some(SIZES),
  updateConfig: some(counts("maxUnavailable maxUnavailablePercentage")),
  computeResources: some(counts("minVcpus desiredVcpus maxVcpus")),
  warmPool: some(SIZES),
  enableAutopilot: fc.boolean(),
  skipDefaultNodeGroup: fc.boolean(),
  defaultNodePool: some(POOL),
  nodePool: some(POOL),
  nodePools: pools,
  pools,
  agentPoolProfiles: pools,
  registryAuth: fc.constant([{ address: "a", username: "AWS", password: "a", configFile: "a" }]),
  ...Object.fromEntries(
    "name cluster location version templateBody __provider code dir kubeconfig host token accessToken oidcToken"
      .split(" ")
      .map((key) => [key, fc.constant("a")]),
  ),
});

const blocks = async (resources) =>
  (await findingsOf(resources)).filter(({ level }) => level === "mandatory");

describe("properties of the whole pack", () => {
  for (const type of new Set(TYPES)) {
    it(`throws on no value at any property of ${type}`, () => {
      const anything = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(UNKNOWN, "[secret]"));
      const property = fc.asyncProperty(
        plausibleInputs,
        fc.nat(),
        anything,
        fc.boolean(),
        async (inputs, pick, value, isSecret) => {
          const odd = replacing(inputs, pick, isSecret ? pulumi.secret(value) : value);
          const findings = await findingsOf([
            ofType(type)(odd, { outputs: inputs }),
            ofType(type)(inputs, { name: "other", outputs: odd }),
          ]);
          assert.deepEqual(
            findings.filter(({ message }) => /can't run|undefined|\[object/.test(message)),
            [],
          );
        },
      );
      return fc.assert(property, { seed: SEED, numRuns: 15 });
    });
  }

  it("adds no block when a field becomes unknown", () => {
    const property = fc.asyncProperty(
      fc.constantFrom(...poolTypes),
      plausibleInputs,
      fc.nat(),
      async (type, inputs, pick) => {
        if ((await blocks(ofType(type)(inputs))).length > 0) return;
        assert.deepEqual(await blocks(ofType(type)(replacing(inputs, pick, UNKNOWN))), []);
      },
    );
    return fc.assert(property, { seed: SEED, numRuns: Number(process.env.FUZZ_RUNS ?? 100) });
  });

  it("never blocks valid sizes", () => {
    const ordered = fc
      .array(fc.oneof(count, fc.nat(1000)), { minLength: 3, maxLength: 3 })
      .map((sizes) => sizes.toSorted((a, b) => a - b));
    const property = fc.asyncProperty(
      ordered.filter(([, , max]) => max > 0),
      async ([min, desired, max]) => {
        const resources = [
          nodeGroup(scaling(min, desired, max)),
          autoScalingGroup(capacity(min, desired, max)),
          schedule(capacity(min, desired, max)),
          ofType("aws-native:autoscaling:AutoScalingGroup")(capacity(`${min}`, `${desired}`, `${max}`)),
          gkePool({ initialNodeCount: desired, ...bounds(min, max) }),
          gkePool({ nodeCount: desired, ...totals(min, max) }),
          aksPool({ autoScalingEnabled: true, minCount: min, nodeCount: desired, maxCount: max }),
          ofType("digitalocean:index/kubernetesNodePool:KubernetesNodePool")({
            autoScale: true,
            minNodes: min,
            nodeCount: desired,
            maxNodes: max,
          }),
          ofType("linode:index/lkeNodePool:LkeNodePool")({ autoscaler: { min, max } }),
          ofType("scaleway:kubernetes/pool:Pool")({
            autoscaling: true,
            minSize: min,
            size: desired,
            maxSize: max,
          }),
        ].map((resource, index) => ({ ...resource, name: `pool-${index}` }));
        assert.deepEqual(
          await blocks([...resources, ...managed(scaling(min, desired, max), scaling(min, desired, max))]),
          [],
        );
      },
    );
    return fc.assert(property, { seed: SEED, numRuns: 60 });
  });

  it("finds a path that the real serializer captured, whatever holds it", () => {
    class Box {
      constructor(public content) {}
    }
    const HOLDERS = [
      (value) => [1, value],
      (value) => ({ file: value }),
      (value) => ({ "odd key": value }),
      (value) => new Box(value),
      (value) => () => value,
      (value) => (typeof value === "string" ? `tool --input ${value} --fast` : value),
      (value) => (typeof value === "string" ? { [value]: true } : value),
    ];
    const word = fc.stringMatching(/^[a-zé_][a-zA-Z0-9é字_-]{0,8}$/);
    const path = fc.tuple(
      fc.constantFrom("/home/dana", "/Users/zoë", "/__w/shop", "C:\\Users\\dana"),
      fc.array(word, { minLength: 1, maxLength: 3 }),
    );
    const property = fc.asyncProperty(
      path,
      fc.array(fc.constantFrom(...HOLDERS), { maxLength: 4 }),
      async ([root, names], holders) => {
        const file = [root, ...names].join(root.startsWith("C") ? "\\" : "/");
        const held = holders.reduce((value, hold) => hold(value), file as unknown);
        const { text } = await pulumi.runtime.serializeFunction(() => held);
        const found = (await blocks(dynamic({ __provider: text }))).map(
          ({ message }) => /holds "(.*?)"/.exec(message)[1],
        );
        assert.deepEqual(found, [file]);
      },
    );
    return fc.assert(property, { seed: SEED, numRuns: 40 });
  });
});
