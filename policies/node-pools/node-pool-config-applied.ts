import type { Rule } from "../core/rule";
import { quote } from "../core/text";
import { configuredZeros } from "./config-keys";
import type { NodePool, Role } from "./node-pool";

const NOUNS: Readonly<Record<Role, string>> = { min: "minimum", desired: "size", max: "maximum" };

export const nodePoolConfigApplied: Rule = {
  name: "node-pool-config-applied",
  displayName: "A configured zero reaches a node pool",
  description: "A size of 0 in the stack's config should reach a node pool.",
  level: "advisory",
  severity: "medium",
  tags: ["node-pools", "cost"],
  remediationSteps:
    "Give the config value its default with ?? in place of ||. In Python, test it with `is None`.",

  isQuiet: ({ config }) => configuredZeros(config).length === 0,
  checkStack({ pools, config }) {
    const declared = pools.map((pool) => pool.declared);
    if (declared.every(({ limits }) => limits.isAuxiliary)) return [];
    return configuredZeros(config)
      .filter(({ role }) => !declared.some((pool) => mayHaveZero(pool, role)))
      .map(({ key, role }) => ({
        message:
          `${quote(key)} is 0 in the stack's config, but no node pool has a ${NOUNS[role]} of 0. A default given ` +
          "with `||` (in Python, `or`) also replaces a zero: use `??` (in Python, test with `is None`). " +
          "A pool that already exists will then get the 0.",
      }));
  },
};

/** A zero that eks lost did get through the program, and is node-pool-size-preserved's to report. */
function mayHaveZero(pool: NodePool, role: Role): boolean {
  const size = pool[role];
  if (size === undefined) return false;
  return size.isIgnored || (size.value ?? 0) === 0 || pool.eks?.requested?.[role]?.value === 0;
}
