import type { Field } from "../../core/field";
import { safe } from "../../core/fix";
import { listOf } from "../../core/text";
import type { Amount } from "../addresses";
import { COMPATIBLE, defineCheck, doubt, fault, PLAUSIBLE } from "../check";
import { blocksOf } from "../pool";
import type { Versioning } from "../versions";
import { clusterOrSelf } from "./members";
import { says } from "./pool";

// How AKS upgrades a pool: it adds surge nodes, or takes some out of service.

const AMOUNT = /^(\d+)(%?)$/;

/** The nodes that an upgrade adds. Where that is not known, none. */
export function surgeOf(pool: Field): Amount {
  const [surge, unavailable] = settingsOf(pool);
  const isDefault =
    surge.isAbsent && !isSpot(pool) && (unavailable.isAbsent || amountAt(unavailable)?.value === 0);
  return amountAt(surge) ?? { value: isDefault ? 1 : 0, isShare: false };
}

export const surgeOnSpot = defineCheck({
  id: "surgeOnSpot",
  policy: COMPATIBLE,
  summary: "`maxSurge` or `maxUnavailable` above 0 on a Spot pool",
  // Empty text is not sent, and it is not confirmed that AKS refuses a 0.
  *find(_, pools) {
    for (const block of blocksOf(pools)) {
      const given = settingsOf(block).filter(isAboveZero);
      if (isSpot(block) && given.length > 0)
        yield fault({ paths: given.map(({ path }) => path) }, ...given, ...priorities(block));
    }
  },
  message: ({ paths }) => [
    `The pool is Spot, and AKS then refuses ${listOf(paths)}.`,
    safe(
      "removeSpotSurge",
      `Remove ${listOf(paths)}, and keep any drain timeout: removing that can replace a pool that exists.`,
    ),
  ],
});

/** Only people's word says that AKS refuses these. */
export const unavailableNotAllowed = defineCheck({
  id: "unavailableNotAllowed",
  policy: PLAUSIBLE,
  summary: "`maxUnavailable` in a System pool, or beside a surge",
  *find(_, pools) {
    for (const block of blocksOf(pools)) {
      const isSystem = says(block.at("mode"), "System");
      const [surge, unavailable] = settingsOf(block);
      if (!isSpot(block) && isAboveZero(unavailable) && (isSystem || isAboveZero(surge)))
        yield doubt({ path: unavailable.path, surgePath: surge.path, isSystem });
    }
  },
  message: ({ path, surgePath, isSystem }) => [
    `${path} is above 0, which AKS may refuse ${isSystem ? "in a System pool" : "beside a surge above 0"}.`,
    safe("surgeInstead", `Remove ${path}, and keep ${surgePath} above 0.`),
  ],
});

function settingsOf(pool: Field): [surge: Field, unavailable: Field] {
  return [pool.at("upgradeSettings", "maxSurge"), pool.at("upgradeSettings", "maxUnavailable")];
}

function priorities(pool: Field): Field[] {
  return [pool.at("priority"), pool.at("scaleSetPriority")];
}

function isSpot(pool: Field): boolean {
  return priorities(pool).some((priority) => says(priority, "Spot"));
}

function amountAt({ string, number }: Field): Amount | undefined {
  const [, digits, sign] = AMOUNT.exec(string ?? String(number)) ?? [];
  return digits === undefined ? undefined : { value: Number(digits), isShare: sign === "%" };
}

function isAboveZero(field: Field): boolean {
  return (amountAt(field)?.value ?? 0) > 0;
}

export const AKS_VERSIONS: Versioning = {
  cloud: "AKS",
  // From "Supported Kubernetes versions in AKS", for 1.28 and later.
  mostBehind: 3,
  hasInlinePools: true,
  maySkip: true,
  planeAt: ({ inputs }) => inputs.at("kubernetesVersion"),
  runningAt: ["currentKubernetesVersion", "kubernetesVersion"],
  versionsOf: (_, pools) => blocksOf(pools).map((block) => block.at("orchestratorVersion")),
  clusterOf: clusterOrSelf,
};
