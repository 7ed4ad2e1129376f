/** Prints what is wrong with each check, where undefined is a pass, and ends with the counts. No check at all is a failure. */
export function printSummary(outcomes: readonly (string | undefined)[]): void {
  const faults = outcomes.filter((each) => each !== undefined);
  console.log([...faults, `${outcomes.length - faults.length} passed, ${faults.length} failed`].join("\n"));
  process.exitCode = faults.length > 0 || outcomes.length === 0 ? 1 : 0;
}
