import { quote } from "../../core/text";
import { matches } from "../../core/wildcard";

/** Each list holds patterns, of which one must match. Every tag must be there. */
export interface Filters {
  readonly organization?: string;
  readonly project?: readonly string[];
  readonly stack?: readonly string[];
  readonly tag?: readonly string[];
}

export function isFiltered({ organization, project, stack, tag }: Filters): boolean {
  return (organization ?? project ?? stack ?? tag) !== undefined;
}

/** Each option that chooses none of the stacks, as it was written. */
export function idleFilters(names: readonly string[], filters: Filters): string[] {
  return (["project", "stack"] as const).flatMap((key) =>
    (filters[key] ?? [])
      .filter((pattern) => !names.some((name) => mayBeChosen(name, { [key]: [pattern] })))
      .map((pattern) => `--${key} ${quote(pattern)}`),
  );
}

/**
 * Whether a name such as `acme/shop/prod` may be that of a chosen stack. A part that it lacks rules nothing
 * out. A pattern for the stack may have the other parts too, as Pulumi writes them.
 */
export function mayBeChosen(
  name: string,
  { organization = "*", project = ["*"], stack = ["*"] }: Filters,
): boolean {
  const parts = name.split("/").reverse();
  const fits = (pattern: string): boolean =>
    pattern
      .split("/")
      .reverse()
      .every((each, index) => matches(each, parts[index] ?? each));
  return fits(`${organization}/*/*`) && project.some((each) => fits(`${each}/*`)) && stack.some(fits);
}
