import assert from "node:assert/strict";
import strict from "../../configs/strict.json";
import { sdkPolicies } from "../../hosts/crossguard/policies";
import { createPolicies } from "../../policies";
import { nodePoolSizeRange } from "../../policies/node-pool-size-range";
import { unchecked as uncheckedRule } from "../../policies/unchecked";
import { checkResources } from "../../testing";
import { assertFindings, range, unchecked } from "../support/findings";
import { bounds, capturing, dynamic, gkePool, managed, nodeGroup, scaling } from "../support/resources";
import { allFindingsOf, finds, findingsOf, passes } from "../support/table";

const FAULTY = nodeGroup(scaling(1, 9, 3));
const TOO_MANY = range("aboveMaximum", {
  desired: "scalingConfig.desiredSize = 9",
  max: "scalingConfig.maxSize = 3",
  pool: "EKS",
});
const crash = () => {
  throw new TypeError("hunter2");
};

describe("a run", () => {
  describe("when one of our own rules throws", () => {
    const failure = { rule: "broken", isOurs: true, errorName: "TypeError" };

    function withBroken(hooks, last = uncheckedRule) {
      const broken = { name: "broken", description: "Throws.", level: "remediate", messages: {}, ...hooks };
      const all = [broken, nodePoolSizeRange, last];
      return allFindingsOf({ resources: [FAULTY], policies: sdkPolicies({ all, ours: new Set(all) }) });
    }
    const onSubject = ({ name }) => (name === "subject" ? crash() : []);

    it("names the policy and the resource, and runs the others", async () => {
      assertFindings(await withBroken({ resource: onSubject }), [
        TOO_MANY,
        unchecked("ruleFailed", { ...failure, resource: "subject" }).says(
          'broken did not check "subject", because of a fault in clusterguard (TypeError). Please report it. If you have checked it yourself, exempt the resource.',
        ),
      ]);
    });

    for (const [what, hooks] of Object.entries({
      "a remediation": { remediate: onSubject },
      "a reader": { resource: (resource, { read }) => read(onSubject, resource) },
      "a gap that is judged at the end": {
        resource: (resource, { gapAtEnd }) => gapAtEnd(() => void onSubject(resource)),
      },
    })) {
      it(`does the same for ${what}`, async () => {
        assertFindings(await withBroken(hooks), [
          TOO_MANY,
          unchecked("ruleFailed", { ...failure, resource: "subject" }),
        ]);
      });
    }

    it("does the same for a stack rule", async () => {
      assertFindings(await withBroken({ stack: crash }), [
        TOO_MANY,
        unchecked("ruleFailed", failure, "project-stack").says(
          "broken did not check the stack, because of a fault in clusterguard (TypeError). Please report it. If you have checked it yourself, exempt the resource.",
        ),
      ]);
    });

    it("does the same for unchecked itself", async () => {
      assertFindings(await withBroken({ stack: crash }, { ...uncheckedRule, gaps: crash }), [
        TOO_MANY,
        unchecked("ruleFailed", { ...failure, rule: "unchecked" }, "project-stack"),
      ]);
    });
  });

  const MIXED = [
    ...managed(scaling(0, 0, 1), scaling(1, 2, 1)),
    gkePool(bounds(1, 2)),
    dynamic({ dir: "/home/dana/a", __provider: "" }),
    capturing("/home/dana/b", "file", { name: "seed" }),
  ];

  it("blinds no policy when any other is disabled, in one check after another", async () => {
    const policies = createPolicies();
    const all = await findingsOf(MIXED);
    assert.equal(all.length, 5);
    for (const { name } of policies.filter(({ name }) => name !== "serialized-code-capture")) {
      assert.deepEqual(
        await findingsOf({ resources: MIXED, policies, config: { [name]: "disabled" } }),
        all.filter(({ policy }) => policy !== name),
      );
    }
  });

  it("shares nothing with a check that runs at the same time", async () => {
    const policies = createPolicies();
    const checks = [
      { resources: MIXED },
      { resources: [...managed(scaling(1, 2, 2), scaling(1, 2, 2)), gkePool({ nodeCount: 1 })] },
      { resources: [dynamic({ __provider: "[secret]" }), FAULTY], stackConfig: { nodeCount: 0 } },
    ];
    const alone = [];
    for (const check of checks) alone.push(await findingsOf(check));
    assert.deepEqual(
      alone.map(({ length }) => length),
      [5, 0, 3],
    );
    assert.deepEqual(await Promise.all(checks.map((check) => findingsOf({ ...check, policies }))), alone);
  });

  it("leaves no gap for the next check when unchecked is disabled", async () => {
    const policies = createPolicies();
    const resources = [dynamic({ __provider: "[secret]" })];
    assertFindings(await findingsOf({ resources, policies, config: { unchecked: "disabled" } }), []);
    assertFindings(await findingsOf({ resources: [capturing("a.sql")], policies }), []);
  });

  describe("with a gap", () => {
    const resources = [dynamic({ __provider: "[secret]" })];
    const blinded = (setting) => ({ resources, config: { ...strict, "serialized-code-portable": setting } });

    finds("it while the policy that it blinds runs", blinded("mandatory"), {
      ...unchecked("codeEncrypted"),
      level: "mandatory",
    });
    passes("it when that policy is disabled", blinded("disabled"));
    passes(
      "it when the resource is exempt from that policy",
      blinded({ exemptions: [{ resource: "subject", reason: "Read by eye." }] }),
    );
    finds(
      "it once and on its resource, when only a stack policy meets it",
      {
        resources: [nodeGroup(scaling(1, "[secret]", 3))],
        config: { all: "disabled", "node-pool-matches-cloud": "advisory", unchecked: "advisory" },
      },
      unchecked("encryptedInputs", { paths: ["scalingConfig.desiredSize"] }),
    );
  });

  it("keeps an exempted finding, and marks it", async () => {
    const exemption = { resource: "subject", reason: "Migration." };
    const config = { "node-pool-size-range": { exemptions: [exemption] } };
    const findings = await checkResources([FAULTY], { config, details: true });
    assert.deepEqual(
      findings.map(({ messageId, urn, exemption }) => ({ messageId, urn, exemption })),
      [
        {
          messageId: "aboveMaximum",
          urn: "urn:pulumi:stack::project::aws:eks/nodeGroup:NodeGroup::subject",
          exemption,
        },
      ],
    );
  });
});
