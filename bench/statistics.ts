export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

/** "median (least to most)". */
export function summary(values: readonly number[], digits = 2): string {
  return `${median(values).toFixed(digits)} (${Math.min(...values).toFixed(digits)} to ${Math.max(...values).toFixed(digits)})`;
}

/** Each round's own ratio, so that a slow minute on the machine cancels out. */
export function ratios(values: readonly number[], others: readonly number[]): number[] {
  return values.map((value, round) => value / (others[round] ?? NaN));
}

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The sizes that were asked for, or else the usual ones. BENCH_ROUNDS overrides the rounds of each. */
export function roundsBySize(
  usual: ReadonlyMap<number, number>,
  asked: readonly number[],
): [size: number, rounds: number][] {
  const sizes = asked.length > 0 ? asked : [...usual.keys()];
  return sizes.map((size) => [size, Number(process.env.BENCH_ROUNDS ?? usual.get(size) ?? 3)]);
}

/** Measures each subject once in every round, and starts each round with the next subject. */
export async function alternate<K extends string, T>(
  subjects: readonly K[],
  rounds: number,
  measure: (subject: K) => Promise<T>,
): Promise<Record<K, T[]>> {
  const results = Object.fromEntries(subjects.map((subject) => [subject, [] as T[]])) as Record<K, T[]>;
  for (let round = 0; round < rounds; round++) {
    const first = round % subjects.length;
    for (const subject of [...subjects.slice(first), ...subjects.slice(0, first)])
      results[subject].push(await measure(subject));
  }
  return results;
}

export function printRow(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHeader(title: string, ...columns: string[]): void {
  console.log(`\n${title}\n`);
  printRow(...columns);
  printRow(...columns.map(() => "---"));
}
