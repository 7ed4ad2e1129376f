import { adviceToSet } from "../clouds/advice";
import { isPoolType } from "../clouds/all";
import { COMPATIBLE, PLAUSIBLE, PRESERVED, RANGE } from "../clouds/check";
import { exemptIf } from "../clouds/fixes";
import type { NodePool, Role, Traits } from "../clouds/pool";
import { sizedThings } from "../clouds/pools";
import { isKnown, type KnownSize } from "../clouds/size";
import { describe, PLAIN_KEYS } from "../clouds/wording";
import { noting, type Wording } from "../core/fix";
import { defineRule, type Messages } from "../core/rule";
import { nodePoolSettingsCompatible } from "./node-pool-settings-compatible";
import { nodePoolSizePreserved } from "./node-pool-size-preserved";
import { nodePoolSizeRange } from "./node-pool-size-range";
import { cloudFaults, cloudMessages } from "./shared/cloud-checks";
import { sizeFaults } from "./shared/size-faults";

function aboveQuota({
  size,
  role,
  quota,
  pool,
}: {
  size: KnownSize;
  role: Role;
  quota: NonNullable<Traits["quota"]>;
  pool: NodePool;
}): Wording {
  return [
    `${describe(size)}, above ${quota.name}.`,
    noting(exemptIf("your own limit is higher"), "Otherwise the size has to come down."),
    adviceToSet(pool, role, size, `at most ${quota.nodes}`),
  ];
}

export const nodePoolSizePlausible = defineRule({
  name: PLAUSIBLE,
  displayName: "Node pool sizes are plausible",
  description: "Node pool sizes may fail, or may not do what they say.",
  level: "advisory",
  severity: "low",
  tags: ["node-pools", "reliability"],
  remediationSteps:
    "Follow the message. The finding rests on something that the pack cannot see, such as your quota.",
  // It also reports what the blocking policies find and cannot be certain of, in their words.
  messages: {
    ...notingIgnored(
      nodePoolSizeRange.messages,
      nodePoolSettingsCompatible.messages,
      nodePoolSizePreserved.messages,
    ),
    ...cloudMessages(PLAUSIBLE),
    aboveQuota,
  } as Readonly<Record<string, (data: object) => Wording>>,
  plainKeys: PLAIN_KEYS,
  covers: isPoolType,
  resource(resource, context) {
    for (const pool of context.read(sizedThings, resource)) {
      for (const { id, data, certainty } of sizeFaults(pool))
        if (certainty !== "certain") context.report(id, data);
      const role = pool.max === undefined ? "desired" : "max";
      const [size, quota] = [pool[role], pool.traits.quota];
      if (quota !== undefined && isKnown(size) && size.value > quota.nodes)
        context.report("aboveQuota", { size, role, quota, pool });
    }
    // A gap of such a check's is the blocking policy's.
    const faults = cloudFaults([RANGE, COMPATIBLE, PRESERVED, PLAUSIBLE], resource, {
      ...context,
      gapAtEnd: () => undefined,
    });
    for (const { id, data, certainty } of faults)
      if (certainty !== "certain")
        context.report(id, certainty === "ignored" ? { ...data, restsOnIgnored: true } : data);
  },
});

function notingIgnored(...catalogues: Messages[]): Messages {
  const NOTE =
    "On a pool that exists, Pulumi takes a value under ignoreChanges from state, and not from the program.";
  return Object.fromEntries(
    catalogues
      .flatMap(Object.entries<Messages[string]>)
      .map(([id, word]) => [
        id,
        (data: { restsOnIgnored?: true }) => [word(data as never), data.restsOnIgnored && NOTE],
      ]),
  );
}
