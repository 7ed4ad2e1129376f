import assert from "node:assert/strict";
import { PolicyConfig } from "../../core/config";

const POLICY = {
  name: "sized",
  configSchema: {
    properties: {
      most: { type: "integer", default: 10, description: "A number of nodes." },
      zone: { type: "string", pattern: "^[a-z]+$", description: "Small letters." },
      code: { type: "string", pattern: "^[0-9]+$" },
      owners: {
        type: "array",
        items: {
          type: "object",
          additionalProperties: false,
          properties: { until: { type: "string", format: "date", description: "A day, as YYYY-MM-DD." } },
        },
      },
    },
  },
};

const configOf = (file: object) => new PolicyConfig(file, "advisory");

describe("a policy config", () => {
  const entries = { sized: { enforcementLevel: "mandatory", most: 3 } };

  for (const [title, file] of Object.entries({
    "without a version": { ...entries, environments: ["prod"] },
    "with a version": { version: 1, policies: entries },
  })) {
    it(`gives a policy its level and options, ${title}`, () => {
      assert.deepEqual(configOf(file).entries, entries);
      assert.deepEqual(configOf(file).settingsOf(POLICY), { level: "mandatory", options: { most: 3 } });
    });
  }

  it("gives the defaults, from a version alone", () =>
    assert.deepEqual(configOf({ version: 1 }).settingsOf(POLICY), {
      level: "advisory",
      options: { most: 10 },
    }));

  for (const [title, entry, cause] of [
    ["a level that is misspelt", "mandatroy", '"mandatroy" is not an enforcement level.'],
    ["a list for a level", ["mandatory"], '["mandatory"] is not an enforcement level.'],
    [
      "a value of the wrong type",
      { most: "3" },
      '#/most: Instance type "string" is invalid. Expected "integer".',
    ],
    [
      "two texts that miss their patterns",
      { zone: "A", code: "a" },
      "#/zone: String does not match pattern. Small letters. #/code: String does not match pattern.",
    ],
    [
      "a day in another format",
      { owners: [{ until: "1/2/2030" }] },
      '#/owners/0/until: String does not match format "date". A day, as YYYY-MM-DD.',
    ],
    [
      "a key that an item cannot have",
      { owners: [{ til: "" }] },
      '#/owners/0: Property "til" is not allowed. The nearest is "until".',
    ],
  ] as const) {
    it(`is refused with ${title}`, () =>
      assert.throws(() => configOf({ sized: entry }).settingsOf(POLICY), {
        message: `The config of sized is invalid. ${cause}`,
      }));
  }

  describe("with Pulumi's own exceptions", () => {
    const moving = {
      reason: "Being moved.",
      match: [
        { policies: ["sized"], targets: ["urn:web"] },
        { policies: ["sized", "kept"], targets: ["urn:jobs"] },
      ],
    };
    const exceptions = {
      empty: {},
      halves: { match: [{ policies: ["stable"] }, { targets: ["urn:web"] }] },
      moving,
    };
    const config = () => configOf({ version: 1, exceptions });

    it("names each of their policies once", () =>
      assert.deepEqual(config().exceptedPolicies, ["stable", "sized", "kept"]));

    it("covers a finding only where one match has both its policy and its resource", () => {
      assert.equal(config().exceptionFor("sized", "urn:web"), moving);
      assert.equal(config().exceptionFor("kept", "urn:jobs"), moving);
      assert.equal(config().exceptionFor("kept", "urn:web"), undefined);
      assert.equal(config().exceptionFor("stable", "urn:web"), undefined);
    });

    it("has none without a version", () => assert.deepEqual(configOf({ exceptions }).exceptedPolicies, []));
  });
});
