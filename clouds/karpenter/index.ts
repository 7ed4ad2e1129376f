import type { Field } from "../../core/field";
import { safe } from "../../core/fix";
import { listOf } from "../../core/text";
import { COMPATIBLE, defineCheck, doubt, type Fault, fault, PLAUSIBLE, RANGE } from "../check";
import type { Cloud } from "../cloud";
import { rollingOver } from "../edit-parts";
import { setNumber } from "../fixes";
import type { Traits } from "../pool";
import { quantityAt } from "../quantity";
import { sizeAt } from "../size";
import { figure } from "../wording";
import { fewestCpus, REQUIREMENT_CHECKS } from "./requirements";

// Karpenter's NodePool has no sizes to compare. What blocks here is a rule of its custom resource definition.

/** It owns its NodeClaims, so they go with it at once, whatever its disruption budgets say. */
const KARPENTER: Traits = {
  cloud: "Karpenter",
  isAuxiliary: true,
  hasNodes: true,
  count: "spec.replicas",
  running: "status.resources.nodes",
  sendsCount: "whenChanged",
};

type Refusal = Fault<{ path: string; needed: string }>;

const BUDGET_TEXTS = {
  nodes: [/^((100|\d{1,2})%|\d+)$/, 'text that holds a whole number or a percentage, such as "3" or "10%"'],
  duration: [/^(\d+[hm]|\d+h\d+m)(0s)?$/, 'hours and minutes, such as "8h" or "1h30m"'],
} as const;
const MOST_BUDGETS = 50;
const LEAST_MEMORY = 512 * 1024 ** 2;

const manifestValueRefused = defineCheck({
  id: "manifestValueRefused",
  policy: RANGE,
  summary:
    "A `weight` outside 1 to 100; a limit that is no quantity; over 50 budgets, or one whose `nodes` or `duration` is malformed",
  find: ({ inputs }) =>
    [refusedNumbers, refusedBudgets, refusedLimits].flatMap((find) => [...find(inputs.at("spec"))]),
  message: ({ path, needed }) => [`The API server refuses this NodePool's ${path}.`, setNumber("it", needed)],
});

const budgetHalfScheduled = defineCheck({
  id: "budgetHalfScheduled",
  policy: COMPATIBLE,
  summary: "A budget with only one of `schedule` and `duration`",
  *find({ inputs }) {
    for (const budget of inputs.at("spec", "disruption", "budgets").items) {
      const pair = [budget.at("schedule"), budget.at("duration")];
      const [given, missing] = [
        pair.find(({ string }) => string !== undefined),
        pair.find(({ isAbsent }) => isAbsent),
      ];
      if (given !== undefined && missing !== undefined)
        yield fault({ given: given.path, missing: missing.path }, ...pair);
    }
  },
  message: ({ given, missing }) => [
    `${given} is set, and the API server takes a schedule and a duration only together.`,
    safe("completeBudget", `Set ${missing} too. The budget then holds only at those times.`),
  ],
});

const besideReplicas = defineCheck({
  id: "besideReplicas",
  policy: COMPATIBLE,
  summary: "`replicas` beside a `weight`, or beside any limit but `nodes`",
  *find({ inputs }) {
    const spec = inputs.at("spec");
    const replicas = spec.at("replicas");
    const others = [
      spec.at("weight"),
      ...limitsOf(spec).filter(({ path }) => !path.endsWith(".nodes")),
    ].filter(({ isAbsent, isUnknown }) => !isAbsent && !isUnknown);
    if (replicas.number !== undefined && others.length > 0)
      yield fault({ paths: others.map(({ path }) => path) }, replicas, ...others);
  },
  message: ({ paths }) => [
    "spec.replicas is set, and the API server then refuses a weight, and every limit but that on nodes.",
    safe(
      "removeBesideReplicas",
      `Remove ${listOf(paths)}. A NodePool that exists can neither gain nor lose spec.replicas.`,
    ),
  ],
});

const limitBelowOneNode = defineCheck({
  id: "limitBelowOneNode",
  policy: PLAUSIBLE,
  summary:
    "A limit on CPUs or memory that is too small for one node. A limit of 0 parks the pool, and passes",
  *find({ inputs }) {
    const smallestNode = { cpu: Math.max(1, fewestCpus(inputs.at("spec"))), memory: LEAST_MEMORY };
    for (const resource of ["cpu", "memory"] as const) {
      const field = inputs.at("spec", "limits", resource);
      const [size, value = 0, least] = [sizeAt(field), quantityAt(field), smallestNode[resource]];
      if (size !== undefined && value > 0 && value < least)
        yield doubt({ limit: { ...size, value }, resource, least });
    }
  },
  message: ({ limit: { path, value }, resource, least }) =>
    resource === "cpu"
      ? [
          `${path} is ${value}, but the smallest node that the pool allows has ${least}, so Karpenter starts none.`,
          setNumber(path, `at least ${least}`),
        ]
      : [
          `${path} is ${figure(value)} bytes, which is less than any node has, so Karpenter starts none.`,
          setNumber(path, 'a size with its unit, such as "1000Gi"'),
        ],
});

export const karpenter: Cloud = {
  name: KARPENTER.cloud,
  kinds: {
    "kubernetes:karpenter.sh/v1:NodePool": {
      read: () => [{ key: "", traits: KARPENTER, autoscaling: false }],
      checks: [
        manifestValueRefused,
        ...REQUIREMENT_CHECKS,
        budgetHalfScheduled,
        besideReplicas,
        limitBelowOneNode,
      ],
      taintsAt: "spec.template.spec.taints",
      identity: ["metadata.name"],
      isNameMadeUp: (inputs) => inputs.at("metadata", "annotations", "pulumi.com/autonamed").flag === true,
      rolls: rollingOver("spec.template"),
    },
  },
};

function limitsOf(spec: Field): Field[] {
  return spec
    .at("limits")
    .values((key) => ["cpu", "memory", "nodes", "pods", "ephemeral-storage"].includes(key));
}

function refused(field: Field, needed: string): Refusal {
  return fault({ path: field.path, needed }, field);
}

function* refusedNumbers(spec: Field): Iterable<Refusal> {
  const ranges = [
    [spec.at("weight"), 1, 100, "a whole number from 1 to 100"],
    [spec.at("replicas"), 0, Infinity, "a whole number of 0 or more"],
  ] as const;
  for (const [field, least, most, needed] of ranges) {
    const { number } = field;
    if (number !== undefined && !(Number.isInteger(number) && number >= least && number <= most))
      yield refused(field, needed);
  }
}

function* refusedBudgets(spec: Field): Iterable<Refusal> {
  const budgets = spec.at("disruption", "budgets");
  if (budgets.items.length > MOST_BUDGETS) yield refused(budgets, `a list of at most ${MOST_BUDGETS}`);
  for (const budget of budgets.items) {
    for (const [key, [pattern, needed]] of Object.entries(BUDGET_TEXTS)) {
      const field = budget.at(key);
      if (field.string === undefined ? field.number !== undefined : !pattern.test(field.string))
        yield refused(field, needed);
    }
  }
}

function* refusedLimits(spec: Field): Iterable<Refusal> {
  for (const limit of limitsOf(spec)) {
    if (limit.string === undefined ? !Number.isInteger(limit.number ?? 0) : quantityAt(limit) === undefined)
      yield refused(limit, 'a whole number, or a quantity such as "1000Gi"');
  }
}
