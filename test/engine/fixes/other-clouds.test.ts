import assert from "node:assert/strict";
import { follows } from "../../support/follows";
import { scaling } from "../../support/resources";
import { assertRun } from "../known-faults";
import { declare, program, projectWith } from "../programs";

// These providers cannot be had, so the fixes are followed on stand-ins that plan as their source does.

const AKS = "azure-native:containerservice:ManagedCluster";
const DIGITAL_OCEAN = "digitalocean:index/kubernetesNodePool:KubernetesNodePool";
const LINODE = "linode:index/lkeNodePool:LkeNodePool";
const SCALEWAY = "scaleway:kubernetes/pool:Pool";

const profile = (mode) => ({ agentPoolProfiles: [{ name: "main", count: 3, mode }] });
const droplets = (maxNodes?) => ({ autoScale: true, minNodes: 1, maxNodes });
const instances = (minSize, maxSize?) => ({ autoscaling: true, size: 2, minSize, maxSize });

/** The fix, the type, the faulty inputs, and the inputs that follow the fix. */
const CASES = {
  eks: ["setAllEksSizes", "aws-native:eks:Nodegroup", scaling(1, undefined, 4), scaling(1, 2, 4)],
  aks: ["giveSystemPool", AKS, profile("User"), profile("System")],
  digitalocean: ["setMaximum", DIGITAL_OCEAN, droplets(), droplets(5)],
  linode: ["setCount", LINODE, { nodeCount: 0 }, { nodeCount: 1 }],
  uncounted: ["setCount", LINODE, { type: "g6" }, { type: "g6", nodeCount: 1 }],
  scaleway: ["setMaximum", SCALEWAY, instances(1), instances(1, 5)],
  zero: ["resendMinimum", SCALEWAY, instances(0, 5), instances(0, 5)],
} as const;

/** A stand-in for an eks component that shows neither its request nor its version. */
const ofUnknownEks = (name) =>
  `new pulumi.CustomResource("aws:eks/nodeGroup:NodeGroup", "${name}", ${JSON.stringify(scaling(1, 2, 9))}, { parent: new pulumi.ComponentResource("eks:index:ManagedNodeGroup", "${name}") });`;

const declaring = (version: 2 | 3, ...ages: string[]) =>
  program(
    ages
      .flatMap((age) => [
        ...Object.entries(CASES).map(([name, row]) => declare(row[1], `${age}-${name}`, row[version])),
        ofUnknownEks(`${age}-hidden`),
      ])
      .join("\n"),
  );
const exemptions = [{ resource: "*-zero", reason: "The 0 has been sent." }];
const policyConfig = {
  "node-pool-size-plausible": { exemptions },
  "node-pool-size-preserved": { exemptions: [{ resource: "*-hidden", reason: "It is eks 3." }] },
};

describe("fixes on clouds whose providers are stand-ins", () => {
  let faulty, fixed, resent, state;
  before(async () => {
    const project = await projectWith(declaring(2, "old"));
    faulty = await project.up({ withIds: true, policyConfig: { all: "advisory" } });
    project.edit({ files: declaring(3, "old", "new") });
    fixed = await project.up({ policyConfig });
    assertRun(fixed);
    state = await project.resources();
    project.setDrift({ "old-zero": { minSize: 1 }, "new-zero": { minSize: 1 } });
    resent = await project.up({ flags: ["--refresh", "--target", "**::*-zero"], policyConfig });
    assertRun(resent);
  });
  const AGES = [
    ["a new resource", "new", "create"],
    ["a running resource", "old", "update"],
  ] as const;

  for (const [subject, age, operation] of AGES) {
    for (const [name, [each, , , inputs]] of Object.entries(CASES)) {
      if (each === "resendMinimum") continue;
      follows(each, subject, name, (compare) => {
        compare(
          faulty.findings.filter(({ resource }) => resource === `old-${name}`),
          fixed.findings,
        );
        assert.deepEqual(
          fixed.changes.filter((change) => change.endsWith(` ${age}-${name}`)),
          [`${operation} ${age}-${name}`],
        );
        assert.deepEqual(state.find(({ urn }) => urn.endsWith(`::${age}-${name}`)).inputs, inputs);
      });
    }

    follows("exemptIf", subject, "a group of an unknown release of eks", (compare) => {
      compare(
        faulty.findings.filter(({ resource }) => resource === "old-hidden"),
        fixed.findings,
      );
      assert.equal(
        fixed.changes.some((change) => change.endsWith(` ${age}-hidden`)),
        age === "new",
      );
    });

    for (const each of ["resendMinimum", "exemptIf"]) {
      follows(each, subject, "a Scaleway minimum of 0 that became 1", (compare) => {
        compare(
          faulty.findings.filter(({ resource }) => resource === "old-zero"),
          resent.findings,
        );
        assert.deepEqual(
          resent.changes.filter((change) => change.includes(` ${age}-`)),
          [`update ${age}-zero`],
        );
      });
    }
  }
});
