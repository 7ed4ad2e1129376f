import assert from "node:assert/strict";
import {
  autoScalingGroup,
  capacity,
  cloudFormation,
  nodeGroup,
  scaling,
  schedule,
} from "../support/resources";
import { findingsOf, ofType } from "../support/table";

/** The keys that are reported when each is 0, and the stack's one pool has no 0. */
async function reported(keys: string[], other, project = "shop") {
  const resources = [nodeGroup(scaling(3, 3, 6), { name: "pool" }), other];
  const findings = await findingsOf({
    resources,
    project,
    stackConfig: Object.fromEntries(keys.map((key) => [key, 0])),
  });
  assert.ok(findings.every(({ policy }) => policy === "node-pool-config-applied"));
  return findings.map(({ message }) => /^"[^:]*:(.*?)"/.exec(message)[1]);
}

describe("a configured 0 that reached no pool", () => {
  const target = ofType("aws:appautoscaling/target:Target");
  const batch = ofType("aws:batch/computeEnvironment:ComputeEnvironment");
  const HOLDERS = {
    "a schedule": [
      (min) => schedule(capacity(min, -1, -1)),
      "scheduledMinNodes nightMinNodes off_hours_min_nodes",
    ],
    "a warm pool": [
      (minSize) => autoScalingGroup({ ...capacity(1, 1, 2), warmPool: { minSize } }),
      "warmMinNodes nodeGroupWarmPoolMinSize",
    ],
    "a scaling target": [(minCapacity) => target({ minCapacity, maxCapacity: 2 }), "scalingTargetMinNodes"],
    "a Batch environment": [
      (minVcpus) => batch({ computeResources: { minVcpus, maxVcpus: 2 } }),
      "batchMinNodes",
    ],
  } as const;
  const KEYS = [
    "minSize",
    "targetMinNodes",
    ...Object.values(HOLDERS).flatMap(([, keys]) => keys.split(" ")),
  ];

  for (const [name, [holder, own]] of Object.entries(HOLDERS)) {
    it(`is reported beside the 0 of ${name}, unless its key names that`, async () => {
      assert.deepEqual(
        await reported(KEYS, holder(0)),
        KEYS.filter((key) => !own.split(" ").includes(key)),
      );
      assert.deepEqual(await reported(KEYS, holder(1)), KEYS);
    });
  }

  it("is reported whatever the project is called", async () => {
    assert.deepEqual(await reported(["minSize"], schedule(capacity(0, -1, -1)), "night-shop"), ["minSize"]);
  });

  it("is not reported if a resource that was left out may hold a pool", async () => {
    for (const make of [nodeGroup, autoScalingGroup, cloudFormation, ofType("gcp:container/cluster:Cluster")])
      assert.deepEqual(await reported(KEYS, make({})), []);
  });

  it("is reported if what was left out cannot have held it", async () => {
    assert.deepEqual(await reported(["minSize", "nightMinNodes"], schedule({})), ["minSize"]);
    assert.deepEqual(await reported(["minSize"], ofType("command:local:Command")({})), ["minSize"]);
  });
});
