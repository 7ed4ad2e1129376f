import { disrupts, type Fix, safe } from "../core/fix";

// The fixes that several policies on state give.

export const IN_THE_CLEAR = "plain contents land in state in the clear";

export const cleanState = disrupts(
  "cleanState",
  "Then run one pulumi up to clean the state. That updates the resource, or replaces it if the provider's diff() says so.",
);

export const rotateCredential = safe(
  "rotateCredential",
  "If a credential has been deployed, replace it once that is done: older copies of the state still hold it.",
);

export const auditWithSecrets = safe(
  "auditWithSecrets",
  "Audit the stack's backend with its secrets, which are decrypted in memory and written to no file.",
  {
    command: ["clusterguard", "audit", "--show-secrets"],
  },
);

export const turnCaptureOn = safe(
  "turnCaptureOn",
  'Add "serialized-code-capture": "remediate" to the policy config.',
);

export function liftIgnoredPath(property: string): Fix {
  return disrupts(
    "liftIgnoredPath",
    `ignoreChanges keeps the old ${property} even after the program is repaired. Take that entry out for one update, which also applies any other change that it held back.`,
  );
}
