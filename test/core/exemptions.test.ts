import assert from "node:assert/strict";
import { range } from "../support/findings";
import { bounds, dynamic, gkePool, nodeGroup, scaling } from "../support/resources";
import { finds, findingsOf, passes } from "../support/table";
import { standingOf, takesIn } from "../../core/exemptions";

const URN = "urn:pulumi:dev::shop::aws:eks/nodeGroup:NodeGroup::legacy-1";
const reason = "Resized by hand until the migration.";
const FAULTY = nodeGroup(scaling(1, 9, 3));
const exempting = (exemptions, ...resources) => ({
  resources,
  config: { "node-pool-size-range": { exemptions } },
});

describe("exemptions", () => {
  const MATCHES = {
    "legacy-1": true,
    "legacy-*": true,
    "*": true,
    "*-1": true,
    "l*g*y*1": true,
    "legacy-1*": true,
    "legacy**-1": true,
    [URN]: true,
    "urn:pulumi:dev::*": true,
    "*::legacy-1": true,
    legacy: false,
    "egacy-*": false,
    "*legacy": false,
    "legacy.1": false,
    "legacy-?": false,
    "Legacy-1": false,
    "legacy-*-1": false,
    "l*x*1": false,
    "l*y*g*1": false,
    "l*1*1": false,
    "urn:pulumi:prod::*": false,
  };
  for (const [resource, isExempt] of Object.entries(MATCHES)) {
    it(`${isExempt ? "matches" : "does not match"} ${resource}`, () => {
      const exemption = { resource, reason };
      assert.deepEqual(takesIn([URN])(exemption), isExempt);
    });
  }

  it("holds through its last day in UTC, and no longer", () => {
    const exemption = { resource: "legacy-*", reason, expires: "2027-01-31" };
    const at = (time) => standingOf([exemption], new Date(time));
    assert.deepEqual(at("2027-01-31T23:59:59.999Z"), { exemption });
    assert.deepEqual(at("2027-01-31T19:00:00-05:00"), { expired: exemption });
  });

  const PLACES = [
    [{ project: "shop" }, true],
    [{ project: "shop", stack: "dev" }, true],
    [{ project: "s*", stack: "d*" }, true],
    [{ project: "sho" }, false],
    [{ project: "dev" }, false],
    [{ project: "shop", stack: "prod" }, false],
  ] as const;
  for (const [place, isExempt] of PLACES) {
    it(`${isExempt ? "holds" : "does not hold"} in shop/dev with ${JSON.stringify(place)}`, () => {
      const exemption = { ...place, resource: "legacy-1", reason };
      assert.deepEqual(takesIn([URN])(exemption), isExempt);
    });
  }

  it("counts the one that ends last", () => {
    const [short, long, endless] = ["2030-01-02", "2030-06-01", undefined].map((expires) => ({
      resource: "*",
      reason,
      expires,
    }));
    const of = (...exemptions) => standingOf(exemptions, new Date("2030-01-01")).exemption;
    assert.deepEqual([of(short, long), of(long, short), of(long, endless, short)], [long, long, endless]);
  });

  const expired = { resource: "subject", reason, expires: "2024-01-31" };
  finds(
    "a finding again once its exemption has expired",
    exempting([expired], FAULTY),
    range("aboveMaximum", {
      desired: "scalingConfig.desiredSize = 9",
      max: "scalingConfig.maxSize = 3",
      pool: "EKS",
    }).says(
      'scalingConfig.desiredSize is 9, but scalingConfig.maxSize is 3. EKS refuses a size above the maximum. If the group exists, add "scalingConfig.desiredSize" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::aws:eks/nodeGroup:NodeGroup::subject`. Raise the maximum. Or set scalingConfig.desiredSize to a number within the bounds. If the size that it runs is out of bounds too, first scale the group in EKS to within them. The exemption for "subject" expired on 2024-01-31.',
    ),
  );
  passes("one that a later exemption renews", exempting([expired, { resource: "sub*", reason }], FAULTY));
  passes("a name with two colons", exempting([{ resource: "a::b", reason }], { ...FAULTY, name: "a::b" }));
  passes(
    "the descendants of an exempt component",
    exempting(
      [{ resource: "platform", reason }],
      { type: "acme:index:Platform", name: "platform" },
      { type: "acme:index:Team", name: "team", parent: "platform" },
      { ...FAULTY, parent: "team" },
    ),
  );
  finds(
    "a resource whose stack's name matches",
    exempting([{ resource: "project-*", reason }], FAULTY),
    range("aboveMaximum", {
      desired: "scalingConfig.desiredSize = 9",
      max: "scalingConfig.maxSize = 3",
      pool: "EKS",
    }),
  );
  passes("a finding on the stack, by the stack's URN", {
    resources: [nodeGroup(scaling(1, 1, 1))],
    stackConfig: { minSize: 0 },
    config: { "node-pool-config-applied": { exemptions: [{ resource: "urn:pulumi:stack::*", reason }] } },
  });
  passes("a stack policy's finding on a resource", {
    resources: [gkePool(bounds(1, 2))],
    config: { "node-pool-reaches-minimum": { exemptions: [{ resource: "subject", reason }] } },
  });
  passes("a gap", {
    resources: [dynamic({ size: 1 })],
    config: { unchecked: { exemptions: [{ resource: "subject", reason }] } },
  });

  const MALFORMED = {
    "no reason": [{ resource: "a" }, /reason/],
    "a blank reason": [{ resource: "a", reason: " " }, /reason/],
    "no resource": [{ reason }, /resource/],
    "an empty resource": [{ resource: "", reason }, /resource/],
    "an empty stack": [{ resource: "a", reason, stack: "" }, /stack/],
    "a misspelt key": [{ resource: "a", reason, expiry: "2027-01-31" }, /expiry/],
    "an ambiguous date": [{ resource: "a", reason, expires: "01/02/2027" }, /expires/],
    "an impossible date": [{ resource: "a", reason, expires: "2027-02-30" }, /expires/],
    "a name alone": ["a", /object/],
  } as const;
  for (const [fault, [exemption, mention]] of Object.entries(MALFORMED)) {
    it(`refuses ${fault}`, () => assert.rejects(findingsOf(exempting([exemption])), mention));
  }
});
