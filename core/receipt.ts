/** The command's word that it has judged an update. */
export interface Receipt {
  /** `project/stack`. */
  readonly stack: string;
  readonly judgedAt: string;
  /** By a pool's URN and then by path, the sizes that were judged. Null for one that was unknown, secret or ignored. */
  readonly sizes: Readonly<Record<string, Readonly<Record<string, number | null>>>>;
}

export type NoReceipt = "missing" | "otherStack" | "old" | "spent";
