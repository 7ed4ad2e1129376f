import type { GapOf } from "../core/gaps";
import type { KnownSize } from "./node-pools/size";

/** What cannot be read of a resource, with the data of each kind. The policy `unchecked` words them. */
export interface ReaderGaps {
  encryptedInputs: { paths: readonly string[] };
  maskedInputs: { paths: readonly string[] };
  notRefreshed: object;
  unknownSizes: { paths: readonly string[] };
  liveSizeHidden: object;
  templateTooLarge: object;
  templateUnreadable: object;
  loopsTooLarge: object;
  malformedLoop: object;
  unknownInLoop: { paths: readonly string[] };
  /** `version` is set if the stack's eks is known to replace zeros, and came too late to block. */
  unknownEksRelease: { suspects: readonly KnownSize[]; version: string | undefined };
  undecidedLimit: { size: KnownSize; limit: number; unknown: "zones" | "condition" | "count" | "units" };
  liveCheckFailed: { reason: string };
  codeUnreadable: { reason: string };
  tooManyPaths: object;
  codeEncrypted: object;
  codeNotCaptured: object;
  codeChangeHidden: object;
}

export function gap<Kind extends keyof ReaderGaps>(kind: Kind, data: ReaderGaps[Kind]): GapOf<ReaderGaps> {
  return { kind, ...data } as GapOf<ReaderGaps>;
}
