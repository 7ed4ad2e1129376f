import { UNKNOWN } from "../../../testing";
import { compatible, plausible, range } from "../../support/findings";
import { karpenterPool } from "../../support/scaling";
import { finds, passes } from "../../support/table";

const CPU = "karpenter.k8s.aws/instance-cpu";
const CAPACITY = "karpenter.sh/capacity-type";
const [FIRST, SECOND] = [0, 1].map((index) => `spec.template.spec.requirements[${index}]`);

const rule = (operator, values?, key = CPU, more = {}) => ({ key, operator, values, ...more });
const requiring = (requirements, more = {}) =>
  karpenterPool({ template: { spec: { requirements } }, ...more });
const budgets = (...list) => karpenterPool({ disruption: { budgets: list } });

describe("a Karpenter NodePool", () => {
  describe("by its requirements", () => {
    finds(
      "In without a value",
      requiring([rule("In", [])]),
      compatible("requirementRefused", { path: FIRST, needed: "a value, since its operator is In" }).says(
        "The API server refuses spec.template.spec.requirements[0], which needs a value, since its operator is In. Correct the requirement. Karpenter replaces any running node that does not meet the new one.",
      ),
    );
    const ONE_NUMBER = "exactly one value, a whole number of 0 or more, since its operator is";
    for (const [title, requirement, needed] of [
      ["two bounds", rule("Gt", ["2", "4"]), `${ONE_NUMBER} Gt`],
      ["a bound that is no number", rule("Lte", ["4Gi"]), `${ONE_NUMBER} Lte`],
      ["a negative bound", rule("Lt", ["-1"]), `${ONE_NUMBER} Lt`],
      ["numbers for text", rule("In", [4]), 'its values as text, such as "4"'],
      ["a minValues of 0", rule("Exists", undefined, CPU, { minValues: 0 }), "a minValues from 1 to 50"],
      ["a minValues of 51", rule("Exists", undefined, CPU, { minValues: 51 }), "a minValues from 1 to 50"],
      [
        "too few values",
        rule("In", ["2"], CPU, { minValues: 2 }),
        "at least as many values as its minValues says",
      ],
    ] as const)
      finds(title, requiring([requirement]), compatible("requirementRefused", { path: FIRST, needed }));
    passes("minValues with Exists", requiring([rule("Exists", undefined, CPU, { minValues: 50 })]));
    passes(
      "unknown values",
      requiring([rule("In", UNKNOWN), rule("Gt", [UNKNOWN]), rule("In", [UNKNOWN], CAPACITY)]),
    );

    finds(
      "EKS's spelling of a capacity type",
      requiring([rule("In", ["ON_DEMAND"], CAPACITY)]),
      plausible("requirementMisspelt", {
        paths: [FIRST],
        key: CAPACITY,
        known: ["on-demand", "spot", "reserved"],
      }).says(
        "No node can meet spec.template.spec.requirements[0]: the values of karpenter.sh/capacity-type are on-demand, spot and reserved. The update succeeds, and the pool starts no node. Correct the requirement. Karpenter replaces any running node that does not meet the new one.",
      ),
    );
    passes("one good value among them", requiring([rule("In", ["ON_DEMAND", "spot"], CAPACITY)]));
    const disjoint = { paths: [FIRST, SECOND] };
    finds(
      "two lists with nothing in common",
      requiring([rule("In", ["2"]), rule("In", ["4"])]),
      plausible("requirementsDisjoint", disjoint).says(
        "spec.template.spec.requirements[0] and spec.template.spec.requirements[1] leave no value for their key, so Karpenter can start no node. Correct the requirement. Karpenter replaces any running node that does not meet the new one.",
      ),
    );
    finds(
      "a list that is ruled out",
      requiring([rule("In", ["2"]), rule("NotIn", ["2"])]),
      plausible("requirementsDisjoint", disjoint),
    );
    finds(
      "bounds with nothing between",
      requiring([rule("Gt", ["3"]), rule("Lt", ["4"])]),
      plausible("requirementsDisjoint", disjoint),
    );
    passes(
      "bounds that leave one value",
      requiring([rule("Gte", ["4"]), rule("Lt", ["5"]), rule("In", ["2", "4"])]),
    );
  });

  describe("by its budgets", () => {
    const path = "spec.disruption.budgets[0]";
    const NODES = {
      path: `${path}.nodes`,
      needed: 'text that holds a whole number or a percentage, such as "3" or "10%"',
    };
    finds(
      "a number for text",
      budgets({ nodes: 3 }),
      range("manifestValueRefused", NODES).says(
        'The API server refuses this NodePool\'s spec.disruption.budgets[0].nodes. Set it to text that holds a whole number or a percentage, such as "3" or "10%".',
      ),
    );
    finds("more than all", budgets({ nodes: "101%" }), range("manifestValueRefused", NODES));
    finds(
      "a duration in days",
      budgets({ nodes: "0", schedule: "@daily", duration: "1d" }),
      range("manifestValueRefused", {
        path: `${path}.duration`,
        needed: 'hours and minutes, such as "8h" or "1h30m"',
      }),
    );
    finds(
      "too many",
      budgets(...Array(51).fill({ nodes: "1" })),
      range("manifestValueRefused", { path: "spec.disruption.budgets", needed: "a list of at most 50" }),
    );
    finds(
      "a schedule alone",
      budgets({ nodes: "0", schedule: "@daily" }),
      compatible("budgetHalfScheduled", { given: `${path}.schedule`, missing: `${path}.duration` }).says(
        "spec.disruption.budgets[0].schedule is set, and the API server takes a schedule and a duration only together. Set spec.disruption.budgets[0].duration too. The budget then holds only at those times.",
      ),
    );
    passes(
      "good ones",
      budgets(
        { nodes: "100%" },
        { nodes: "0", schedule: "0 9 * * *", duration: "1h30m0s" },
        { duration: UNKNOWN },
      ),
    );
  });

  describe("by its weight and limits", () => {
    const WEIGHT = { path: "spec.weight", needed: "a whole number from 1 to 100" };
    for (const weight of [0, 101])
      finds(`a weight of ${weight}`, karpenterPool({ weight }), range("manifestValueRefused", WEIGHT));
    finds(
      "the same in v1beta1",
      { ...karpenterPool({ weight: 0 }), type: "kubernetes:karpenter.sh/v1beta1:NodePool" },
      range("manifestValueRefused", WEIGHT),
    );
    passes("a patch", { ...karpenterPool({ weight: 0 }), type: "kubernetes:karpenter.sh/v1:NodePoolPatch" });
    finds(
      "a limit that is no quantity",
      karpenterPool({ limits: { memory: "100GB" } }),
      range("manifestValueRefused", {
        path: "spec.limits.memory",
        needed: 'a whole number, or a quantity such as "1000Gi"',
      }),
    );
    finds(
      "replicas beside both",
      karpenterPool({ replicas: 3, weight: 1, limits: { nodes: 5, cpu: 100 } }),
      compatible("besideReplicas", { paths: ["spec.weight", "spec.limits.cpu"] }).says(
        "spec.replicas is set, and the API server then refuses a weight, and every limit but that on nodes. Remove spec.weight and spec.limits.cpu. A NodePool that exists can neither gain nor lose spec.replicas.",
      ),
    );
    passes("replicas beside a limit on nodes", karpenterPool({ replicas: 0, limits: { nodes: 5 } }));

    finds(
      "memory without a unit",
      karpenterPool({ limits: { memory: 1000 } }),
      plausible("limitBelowOneNode", {
        limit: "spec.limits.memory = 1000",
        resource: "memory",
        least: 2 ** 29,
      }).says(
        'spec.limits.memory is 1,000 bytes, which is less than any node has, so Karpenter starts none. Set spec.limits.memory to a size with its unit, such as "1000Gi".',
      ),
    );
    finds(
      "fewer CPUs than the smallest node has",
      requiring([rule("In", ["32", "16"])], { limits: { cpu: "10" } }),
      plausible("limitBelowOneNode", { limit: "spec.limits.cpu = 10", resource: "cpu", least: 16 }).says(
        "spec.limits.cpu is 10, but the smallest node that the pool allows has 16, so Karpenter starts none. Set spec.limits.cpu to at least 16.",
      ),
    );
    finds(
      "the same by a bound",
      requiring([rule("Gt", ["7"])], { limits: { cpu: "7500m" } }),
      plausible("limitBelowOneNode", { limit: "spec.limits.cpu = 7.5", resource: "cpu", least: 8 }),
    );
    passes(
      "room for one node",
      requiring([rule("In", ["16"])], { weight: 100, limits: { cpu: 16, memory: "1e9" } }),
    );
    passes("a pool that is parked", karpenterPool({ limits: { cpu: 0, memory: "0", "nvidia.com/gpu": 0 } }));
  });
});
