import { type GapMaker, makeGap } from "../core/gaps";
import type { Messages } from "../core/rule";
import { auditWithSecrets, turnCaptureOn } from "./fixes";

const NO_CODE = "The serialized code was not checked:";

export const stateGaps = {
  codeUnreadable: ({ reason }: { reason: string }) => `${NO_CODE} ${reason}.`,
  tooManyPaths: () => "The serialized code holds 10,000 paths of one machine, and was not searched for more.",
  codeEncrypted: () => [`${NO_CODE} the state holds it encrypted.`, auditWithSecrets],
  codeChangeHidden: () =>
    "The dynamic provider's text changes, but it is a secret or a Python pickle, so it is not known whether its code changed or only a value that it captures.",
  codeNotCaptured: () => [
    `${NO_CODE} Pulumi shows the code of a dynamic provider only to a policy at the level remediate.`,
    turnCaptureOn,
  ],
} satisfies Messages;

export const stateGap: GapMaker<typeof stateGaps> = makeGap;
