import type { Field } from "../../core/field";
import { disrupts } from "../../core/fix";
import { listOf } from "../../core/text";
import { COMPATIBLE, defineCheck, doubt, fault, PLAUSIBLE } from "../check";

// The requirements of a NodePool. A node must meet them all.

/** For each operator that takes a number, the least and the most that it leaves. */
const COMPARISONS = new Map<string | undefined, (bound: number) => [number, number]>([
  ["Gt", (bound) => [bound + 1, Infinity]],
  ["Gte", (bound) => [bound, Infinity]],
  ["Lt", (bound) => [-Infinity, bound - 1]],
  ["Lte", (bound) => [-Infinity, bound]],
]);
const KNOWN_VALUES = new Map([
  ["karpenter.sh/capacity-type", ["on-demand", "spot", "reserved"]],
  ["kubernetes.io/arch", ["amd64", "arm64"]],
  ["kubernetes.io/os", ["linux", "windows"]],
]);
const CPU_KEYS = [
  "karpenter.k8s.aws/instance-cpu",
  "eks.amazonaws.com/instance-cpu",
  "karpenter.azure.com/sku-cpu",
];
const WHOLE_NUMBER = /^\+?\d+$/;
const MOST_MIN_VALUES = 50;

/** What the requirements on one key leave of its values. */
interface Allowed {
  readonly paths: string[];
  listed?: string[];
  readonly excluded: Set<string>;
  least: number;
  most: number;
}

function requirementsOf(spec: Field): Field[] {
  return spec.at("template", "spec", "requirements").items;
}

const correctRequirement = disrupts(
  "correctRequirement",
  "Correct the requirement. Karpenter replaces any running node that does not meet the new one.",
);

export const REQUIREMENT_CHECKS = [
  defineCheck({
    id: "requirementRefused",
    policy: COMPATIBLE,
    summary:
      "A requirement with too few values for `In`, a comparison without one whole number, values that are not text, or `minValues` outside 1 to 50",
    *find({ inputs }) {
      for (const requirement of requirementsOf(inputs.at("spec"))) {
        const needed = unmetRule(requirement);
        if (needed !== undefined)
          yield fault(
            { path: requirement.path, needed },
            requirement.at("values"),
            requirement.at("minValues"),
          );
      }
    },
    message: ({ path, needed }) => [
      `The API server refuses ${path}, which needs ${needed}.`,
      correctRequirement,
    ],
  }),
  defineCheck({
    id: "requirementsDisjoint",
    policy: PLAUSIBLE,
    summary: "Requirements that contradict each other",
    find: ({ inputs }) =>
      [...allowedByKey(inputs.at("spec")).values()]
        .filter(leavesNothing)
        .map(({ paths }) => doubt({ paths })),
    message: ({ paths }) => [
      `${listOf(paths)} leave no value for their key, so Karpenter can start no node.`,
      correctRequirement,
    ],
  }),
  defineCheck({
    id: "requirementMisspelt",
    policy: PLAUSIBLE,
    summary: "A misspelt capacity type, architecture or operating system",
    *find({ inputs }) {
      for (const [key, allowed] of allowedByKey(inputs.at("spec"))) {
        const known = KNOWN_VALUES.get(key);
        if (
          known &&
          !leavesNothing(allowed) &&
          valuesLeft(allowed)?.some((value) => known.includes(value)) === false
        )
          yield doubt({ paths: allowed.paths, key, known });
      }
    },
    message: ({ paths, key, known }) => [
      `No node can meet ${listOf(paths)}: the values of ${key} are ${listOf(known)}. The update succeeds, and the pool starts no node.`,
      correctRequirement,
    ],
  }),
];

function unmetRule(requirement: Field): string | undefined {
  const operator = requirement.at("operator").string;
  const { items, isUnknown } = requirement.at("values");
  const least = requirement.at("minValues").number ?? 1;
  if (!Number.isInteger(least) || least < 1 || least > MOST_MIN_VALUES)
    return `a minValues from 1 to ${MOST_MIN_VALUES}`;
  if (isUnknown) return undefined;
  if (items.some(({ string, number }) => string === undefined && number !== undefined))
    return 'its values as text, such as "4"';
  if (operator === "In" && items.length < least)
    return least === 1
      ? "a value, since its operator is In"
      : "at least as many values as its minValues says";
  if (COMPARISONS.has(operator) && (items.length !== 1 || !WHOLE_NUMBER.test(items[0]?.string ?? "0")))
    return `exactly one value, a whole number of 0 or more, since its operator is ${operator}`;
  return undefined;
}

function leavesNothing(allowed: Allowed): boolean {
  return allowed.least > allowed.most || valuesLeft(allowed)?.length === 0;
}

/** The CPUs of the smallest node that the requirements allow, or 0 if they do not say. */
export function fewestCpus(spec: Field): number {
  const byKey = allowedByKey(spec);
  const floors = CPU_KEYS.flatMap((key) => byKey.get(key) ?? []).map(
    (allowed) =>
      valuesLeft(allowed)?.reduce((least, value) => Math.min(least, Number(value)), Infinity) ??
      allowed.least,
  );
  return Math.max(0, ...floors.filter(Number.isFinite));
}

/** A requirement that is refused, or partly unknown, narrows nothing. */
function allowedByKey(spec: Field): Map<string, Allowed> {
  const byKey = new Map<string, Allowed>();
  for (const requirement of requirementsOf(spec)) {
    const [key, operator] = [requirement.at("key").string, requirement.at("operator").string];
    const { items } = requirement.at("values");
    const values = new Set(items.flatMap(({ string }) => string ?? []));
    const isReadable = items.length > 0 && items.every(({ string }) => string !== undefined);
    if (key === undefined || !isReadable || unmetRule(requirement) !== undefined) continue;

    const allowed = byKey.get(key) ?? { paths: [], excluded: new Set(), least: -Infinity, most: Infinity };
    byKey.set(key, allowed);
    allowed.paths.push(requirement.path);
    if (operator === "In")
      allowed.listed = allowed.listed?.filter((value) => values.has(value)) ?? [...values];
    if (operator === "NotIn") for (const value of values) allowed.excluded.add(value);
    const [least, most] = COMPARISONS.get(operator)?.(Number(items[0]?.string)) ?? [-Infinity, Infinity];
    allowed.least = Math.max(allowed.least, least);
    allowed.most = Math.min(allowed.most, most);
  }
  return byKey;
}

/** Undefined if no requirement lists values. */
function valuesLeft({ listed, excluded, least, most }: Allowed): string[] | undefined {
  return listed?.filter((value) => !excluded.has(value) && !(Number(value) < least || Number(value) > most));
}
