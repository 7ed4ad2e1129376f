import assert from "node:assert/strict";
import { UNKNOWN } from "../../../testing";
import { sending } from "../../support/edits";
import { editSafe, unchecked } from "../../support/findings";
import { autoScalingGroup, capacity, gkeCluster, gkePool, nodeGroup, scaling } from "../../support/resources";
import { ending, findingsOfSteps, judges, lossesOfSteps, stepsOf } from "../../support/steps";
import { ofType } from "../../support/table";

const DESIRED = "scalingConfig.desiredSize";
const lowering = (from, to) => stepsOf(nodeGroup(scaling(0, from, 40)), { edit: scaling(0, to, 40) });
const lowered = (running, left) =>
  editSafe("shrinks", {
    ...sending(DESIRED, left),
    running,
    left,
    asked: running - left,
    current: running,
    remedy: "ignoreAndRefresh",
    ...ending(running, left),
  });
const limit = (maxNodesLost) => ({ "node-pool-edit-safe": { maxNodesLost } });

describe("node-pool-edit-safe, on a smaller size", () => {
  judges("a count that is lowered by two", lowering(6, 4));
  it("counts those two all the same", () =>
    assert.deepEqual(lossesOfSteps(lowering(6, 4)), ["subject: 6 -> 4"]));
  judges("one that is lowered by three", lowering(6, 3), lowered(6, 3));
  judges("the same under a limit of three", { steps: lowering(6, 3), config: limit(3) });
  judges("one node under a limit of none", { steps: lowering(6, 5), config: limit(0) }, lowered(6, 5));

  const importing = (desired) => {
    const [, update] = lowering(30, desired);
    const { urn, oldState } = update;
    return [{ op: "import", urn, oldState, newState: oldState }, ...(desired === 30 ? [] : [update])];
  };
  judges("a count below that of a group that is imported", importing(2), lowered(30, 2));
  judges("an import of the group as it is", importing(30));

  const leftAlone = autoScalingGroup(capacity(1, undefined, 40));
  const grown = { stored: { desiredCapacity: 30 } };
  judges(
    "a maximum that Auto Scaling holds the group to",
    stepsOf(leftAlone, { ...grown, edit: { maxSize: 20 } }),
    editSafe("shrinks", {
      by: "maximum",
      size: { path: "maxSize", value: 20, isFromState: false },
      running: 30,
      left: 20,
      asked: 10,
      current: 30,
      ...ending(30, 20),
    }).says(
      "The update lowers maxSize to 20, which takes the pool from 30 nodes to 20. Set maxSize to at least 30, which it has now. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.",
    ),
  );
  judges("one that leaves it room", stepsOf(leftAlone, { ...grown, edit: { maxSize: 30 } }));

  const ZONES = ["us-east1-b", "us-east1-c", "us-east1-d"];
  const regional = { location: "us-east1", nodeLocations: ZONES };
  const running = { nodeCount: 4, instanceGroupUrls: ZONES };
  const fewerZones = editSafe("shrinks", {
    by: "zones",
    size: { path: "nodeLocations", value: 2, isFromState: false },
    running: 12,
    left: 8,
    asked: 4,
    current: 4,
    ...ending(12, 8),
  });
  const edit = { nodeLocations: ZONES.slice(1) };
  judges(
    "a GKE pool that leaves a zone",
    stepsOf(gkePool(regional), { stored: running, edit }),
    fewerZones.says(
      "The update takes zones out of nodeLocations, which takes the pool from 12 nodes to 8. Keep its zones in nodeLocations. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.",
    ),
  );
  judges(
    "a GKE cluster that does, with a pool that it does not declare",
    stepsOf(gkeCluster(regional), { stored: { nodePools: [{ name: "web", ...running }] }, edit }),
    fewerZones,
  );
  judges(
    "a pool that gains a zone",
    stepsOf(gkePool({ ...regional, ...edit }), {
      stored: { ...running, instanceGroupUrls: ["a", "b"] },
      edit: regional,
    }),
  );

  judges(
    "fewer replicas for a Karpenter NodePool",
    stepsOf(ofType("kubernetes:karpenter.sh/v1:NodePool")({ spec: { replicas: 9 } }), {
      edit: { spec: { replicas: 3 } },
    }),
    editSafe("shrinks", {
      ...sending("spec.replicas", 3),
      running: 9,
      left: 3,
      asked: 6,
      current: 9,
      remedy: "match",
      ...ending(9, 3),
    }),
  );

  describe("of a group with weights", () => {
    const weighted = (...weights) =>
      autoScalingGroup({
        ...capacity(0, 40, 80),
        mixedInstancesPolicy: {
          launchTemplate: { overrides: weights.map((weightedCapacity) => ({ weightedCapacity })) },
        },
      });
    const steps = stepsOf(weighted("4", "8"), { edit: { desiredCapacity: 8 } });
    const shrink = {
      ...sending("desiredCapacity", 8),
      running: 40,
      left: 8,
      asked: 32,
      current: 40,
      remedy: "ignore",
    };
    judges(
      "in units, with its nodes unknown",
      steps,
      editSafe("shrinks", { ...shrink, isWeighted: true, ...ending(null, null) }).says(
        'The update sends desiredCapacity 8, which takes the pool from 40 units to 8. If you did not lower that count, the pool has grown, and a refresh or an import has read its size. Add "desiredCapacity" to ignoreChanges. If you mean to end those nodes, drain them, and accept the loss. Run `clusterguard up --stack dev --accept subject`.',
      ),
    );
    judges(
      "fewer units than two of its smallest nodes have",
      stepsOf(weighted("4", "8"), { edit: { desiredCapacity: 32 } }),
    );
    judges(
      "in nodes, if every weight is 1",
      stepsOf(weighted("1", "1"), { edit: { desiredCapacity: 8 } }),
      editSafe("shrinks", { ...shrink, ...ending(40, 8) }),
    );
  });
});

describe("an exemption from node-pool-edit-safe", () => {
  const exempting = (steps, terms) => ({
    steps,
    config: { "node-pool-edit-safe": { exemptions: [{ resource: "subject", reason: "Meant.", ...terms }] } },
  });
  judges("a loss up to its maxNodesLost", exempting(lowering(9, 3), { maxNodesLost: 6 }));
  it("says so when the loss is larger", async () => {
    const { steps, config } = exempting(lowering(10, 3), { maxNodesLost: 6 });
    const [{ message }] = await findingsOfSteps(steps, { config });
    assert.match(message, / The exemption for "subject" covers only a known loss of at most 6 nodes\.$/);
  });
  judges(
    "a loss of an unknown size, whatever its maxNodesLost",
    exempting(stepsOf(gkeCluster({ enableAutopilot: true }), { op: "delete" }), { maxNodesLost: 999 }),
    editSafe("deleted", { what: "cluster", ...ending(null, 0) }),
  );
  judges("the message that it names", exempting(lowering(9, 3), { messageId: "shrinks" }));
  judges("another message", exempting(lowering(9, 3), { messageId: "deleted" }), lowered(9, 3));
  judges(
    "a gap, which may hide any message",
    {
      ...exempting(lowering(9, UNKNOWN), { messageId: "shrinks" }),
      config: { ...exempting([], { messageId: "shrinks" }).config, "node-pool-kept": "disabled" },
    },
    unchecked("unknownSizes", { paths: [DESIRED] }),
  );
});
