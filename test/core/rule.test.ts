import assert from "node:assert/strict";
import { createPolicies, defineRule, nodePools } from "../../policies";
import { checkResources, UNKNOWN } from "../../testing";
import { findingOf, unchecked } from "../support/findings";
import { aksPool, bounds, gkePool, nodeGroup, scaling, schedule } from "../support/resources";
import { finds, findingsOf, ofType, passes } from "../support/table";

const ceiling = defineRule({
  name: "pool-ceiling",
  description: "No pool may grow past 50 nodes.",
  level: "mandatory",
  messages: { tooLarge: ({ max }) => `${max.path} is ${max.value}.` },
  resource(resource, context) {
    for (const { max } of context.read(nodePools, resource))
      if (max?.value > 50) context.report("tooLarge", { max });
  },
});
const found = findingOf("pool-ceiling", "mandatory");
const bucket = ofType("aws:s3/bucket:Bucket");
const LARGE = nodeGroup(scaling(1, 1, 51));

/** A check with the ceiling rule, changed as given. */
const checking = (resources, changes = {}, options = {}) => ({
  resources: [resources].flat(),
  policies: createPolicies({ rules: [{ ...ceiling, ...changes }] }),
  config: { "pool-ceiling": options },
});
const onBuckets = (resource) => ({ covers: (type) => type === "aws:s3/bucket:Bucket", resource });

describe("a rule of one's own", () => {
  finds(
    "a pool of any cloud",
    checking([
      LARGE,
      gkePool(bounds(0, 60), { name: "gke" }),
      aksPool({ autoScalingEnabled: true, minCount: 0, maxCount: 70 }, { name: "aks" }),
    ]),
    found("tooLarge", { max: "scalingConfig.maxSize = 51" }).says("scalingConfig.maxSize is 51."),
    found("tooLarge", { max: "autoscaling.maxNodeCount = 60" }, "gke"),
    found("tooLarge", { max: "maxCount = 70" }, "aks"),
  );
  passes("a pool at the ceiling", checking(nodeGroup(scaling(1, 1, 50))));
  passes("an unknown size", checking(nodeGroup(scaling(1, 1, UNKNOWN))));
  passes("a schedule, which is no pool", checking(schedule({ minSize: 1, desiredCapacity: 1, maxSize: 99 })));
  passes(
    "an exempt pool",
    checking(LARGE, {}, { exemptions: [{ resource: "sub*", reason: "Batch jobs." }] }),
  );

  it("gives the four keys of a finding, unless details are asked for", async () => {
    assert.deepEqual(await checkResources([LARGE], { policies: createPolicies({ rules: [ceiling] }) }), [
      {
        policy: "pool-ceiling",
        level: "mandatory",
        resource: "subject",
        message: "scalingConfig.maxSize is 51.",
      },
    ]);
  });

  describe("with options", () => {
    const limited = {
      options: { most: { type: "integer", default: 50 } },
      messages: { seen: ({ most }) => `${most}` },
      ...onBuckets((_, { options: { most }, report }) => report("seen", { most })),
    };
    finds("the default", checking(bucket({}), limited), found("seen", { most: 50 }));
    finds("a configured value", checking(bucket({}), limited, { most: 0 }), found("seen", { most: 0 }));
    it("refuses a value that the schema does", () =>
      assert.rejects(
        findingsOf(checking([], limited, { most: "many" })),
        /config of pool-ceiling is invalid.*most/,
      ));
  });

  describe("on inputs", () => {
    const owned = {
      messages: { noOwner: () => "No owner." },
      ...onBuckets(({ inputs }, { report }) => inputs.at("tags", "owner").isAbsent && report("noOwner")),
    };
    finds("one that is absent", checking(bucket({ tags: {} }), owned), found("noOwner"));
    passes("one below an unknown value", checking(bucket({ tags: UNKNOWN }), owned));
    finds(
      "one that state holds encrypted as a gap",
      checking(bucket({ tags: "[secret]", other: "[secret]" }), owned),
      unchecked("encryptedInputs", { paths: ["tags"] }),
    );
  });

  finds(
    "on the whole stack, with inputs and outputs",
    checking([bucket({ acl: "private" }, { outputs: { acl: "public" } }), nodeGroup({})], {
      messages: { changed: ({ from, to }) => `${from} ${to}` },
      ...onBuckets(undefined),
      stack(resources, { report }) {
        for (const each of resources)
          report("changed", { from: each.inputs.at("acl").string, to: each.outputs.at("acl").string }, each);
      },
    }),
    found("changed", { from: "private", to: "public" }),
  );

  describe("that goes wrong", () => {
    const failure = { rule: "pool-ceiling", isOurs: false, resource: "subject" };
    finds(
      "an error by the rule's name, without its text",
      checking(
        bucket({}),
        onBuckets(() => Promise.reject(new RangeError("hunter2"))),
      ),
      unchecked("ruleFailed", { ...failure, errorName: "RangeError" }).says(
        'pool-ceiling did not check "subject", because that rule threw an error (RangeError). If you have checked it yourself, exempt the resource.',
      ),
    );
    finds(
      "an error in `covers`",
      checking(bucket({}), {
        covers: (type) => type.startsWith("aws:") && JSON.parse("{"),
      }),
      unchecked("ruleFailed", { ...failure, errorName: "SyntaxError" }),
    );
    finds(
      "a message that throws",
      checking(
        bucket({}),
        onBuckets((_, { report }) => report("tooLarge", {})),
      ),
      unchecked("ruleFailed", { ...failure, errorName: "TypeError" }),
    );
    finds(
      "an unknown message id",
      checking(
        bucket({}),
        onBuckets((_, { report }) => report("toString")),
      ),
      unchecked("unknownMessageId", {
        rule: "pool-ceiling",
        messageId: "toString",
        known: ["tooLarge"],
      }).says(
        'pool-ceiling reported "toString", which is not one of its message ids, so the finding was lost. It has tooLarge. If you have checked it yourself, exempt the resource.',
      ),
    );
    finds(
      "a gap in the rule's own words",
      checking(
        bucket({}),
        onBuckets((_, { gap }) => gap("its region is not known.")),
      ),
      unchecked("ruleGap", { rule: "pool-ceiling", reason: "its region is not known." }).says(
        "pool-ceiling could not check this: its region is not known. If you have checked it yourself, exempt the resource.",
      ),
    );
  });

  describe("that cannot work", () => {
    for (const [changes, message] of [
      [
        { name: "all" },
        'The rule "all" needs a name of letters, digits, "-", "_" and ".", other than "all".',
      ],
      [
        { name: "a b" },
        'The rule "a b" needs a name of letters, digits, "-", "_" and ".", other than "all".',
      ],
      [{ description: "" }, 'The rule "pool-ceiling" needs a description.'],
      [
        { level: "error" },
        'The rule "pool-ceiling" needs a level: one of advisory, mandatory, remediate and disabled.',
      ],
      [
        { messages: { tooLarge: "Too large." } },
        'The rule "pool-ceiling" needs messages: an object with a function for each message id.',
      ],
      [{ resource: undefined }, 'The rule "pool-ceiling" needs a function named resource, stack or change.'],
      [
        { options: { exemptions: {} } },
        'The rule "pool-ceiling" cannot have an option "exemptions", since every rule has it.',
      ],
    ]) {
      it(`is refused for ${JSON.stringify(changes)}`, () =>
        assert.throws(() => defineRule({ ...ceiling, ...changes }), { message }));
    }

    it("is refused for a name that is taken", () => {
      assert.throws(() => createPolicies({ rules: [{ ...ceiling, name: "unchecked" }] }), {
        message: 'The name "unchecked" is taken by another rule.',
      });
      assert.throws(() => createPolicies({ rules: [ceiling, ceiling] }), /"pool-ceiling" is taken/);
    });

    it("is refused outside a list", () =>
      assert.throws(() => createPolicies({ rules: ceiling }), /must be a list of rules/));
  });
});
