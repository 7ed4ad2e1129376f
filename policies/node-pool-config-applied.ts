import { keepingNodes } from "../clouds/advice";
import { isPoolType, kindOf } from "../clouds/all";
import { configuredZeros } from "../clouds/config-keys";
import { ignoreIfExists, UP } from "../clouds/fixes";
import type { NodePool, Role } from "../clouds/pool";
import { isLeftOut, mayHoldNodes, nodePools, sizedThings } from "../clouds/pools";
import { isPositive, type Size } from "../clouds/size";
import { losesNodes } from "../core/fix";
import { defineRule } from "../core/rule";
import { quote, wordsOf } from "../core/text";

interface UnusedZero {
  readonly key: string;
  readonly role: Role;
  /** An initial count that the 0 might reach. Any key may feed one, as a minimum often does. */
  readonly initial: Size | undefined;
  /** A group whose count goes with any change of its bounds. */
  readonly pool: NodePool | undefined;
}

const NOUNS: Readonly<Record<Role, string>> = { min: "minimum", desired: "size", max: "maximum" };

const useNullishDefault = losesNodes(
  "useNullishDefault",
  "Use `??`. A pool that exists then gets the 0, and may lose its nodes.",
);

export const nodePoolConfigApplied = defineRule({
  name: "node-pool-config-applied",
  displayName: "A configured zero reaches a node pool",
  description: "A size of 0 in the stack's config should reach a node pool.",
  level: "advisory",
  readsStackConfig: true,
  severity: "medium",
  tags: ["node-pools", "cost"],
  remediationSteps:
    "Follow the message, and read the next preview. Once the 0 gets through, a pool that exists may shrink or be replaced.",
  messages: {
    zeroUnused: ({ key, role, initial, pool }: UnusedZero) => [
      `${quote(key)} is 0 in the stack's config, but no node pool has a ${NOUNS[role]} of 0.`,
      "A default given with `||` (in Python, `or`) also replaces a zero.",
      initial?.replaces && ignoreIfExists(initial.replaces, initial.path),
      // The finding is on the stack, which is no target, and the key may feed several groups.
      pool && role !== "desired" ? keepingNodes(pool, useNullishDefault, UP) : useNullishDefault,
      losesNodes("testForNone", "In Python, test with `is None`."),
    ],
  },
  covers: isPoolType,
  stack(resources, context) {
    const zeros = configuredZeros(context.environment.stackConfig);
    const pools = zeros.length === 0 ? [] : resources.flatMap((each) => context.read(nodePools, each));
    if (pools.length === 0) return;
    const initial = pools
      .map(({ initialCount, desired }) => initialCount ?? desired)
      .find((count) => isPositive(count) && count.replaces !== undefined && !count.isIgnored);
    const pool = pools.find(({ traits }) => traits.sendsCount === "withSizes");

    for (const { key, role } of zeros) {
      const words = wordsOf(key.slice(key.indexOf(":") + 1)).join(" ");
      const mayHaveArrived = resources.some((each) => {
        // A schedule's 0, or the like, accounts only for a key that is named after it.
        const isMeant = kindOf(each.type).keyWords?.test(words);
        if (isLeftOut(each)) return isMeant || mayHoldNodes(each, context);
        return context
          .read(isMeant ? sizedThings : nodePools, each)
          .some((thing) => mayHaveZero(thing, role));
      });
      if (!mayHaveArrived) context.report("zeroUnused", { key, role, initial, pool });
    }
  },
});

/** A zero that a component lost did get through the program, and is node-pool-size-preserved's to report. */
function mayHaveZero(pool: NodePool, role: Role): boolean {
  const size = pool[role];
  if (size === undefined) return false;
  return size.isIgnored || (size.value ?? 0) === 0 || pool.requested?.[role]?.value === 0;
}
