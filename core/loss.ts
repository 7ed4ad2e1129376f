/** The nodes that run now, and those that are left at an update's worst moment. Null where that is not known. */
export interface Loss {
  readonly running: number | null;
  readonly left: number | null;
}

/** Undefined unless both numbers are known. */
export function nodesEnded({ running, left }: Loss): number | undefined {
  return running === null || left === null ? undefined : running - left;
}

/** The losses of several pools as one. */
export function combined(losses: readonly Loss[]): Loss {
  const sum = (key: keyof Loss): number | null =>
    losses.reduce<number | null>(
      (total, { [key]: nodes }) => (total === null || nodes === null ? null : total + nodes),
      0,
    );
  return { running: sum("running"), left: sum("left") };
}

/** The sum of those that are known. */
export function totalEnded(losses: readonly Loss[]): number {
  return losses.reduce((sum, loss) => sum + (nodesEnded(loss) ?? 0), 0);
}
