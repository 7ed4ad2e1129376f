import { type Scope, takesIn } from "./exemptions";
import { grouped } from "./groups";
import { nameOf, placeOf } from "./urn";

/** Finds those of many scopes that take in a resource, without trying each: a drafted config has one for each finding. */
export class ScopeIndex<Each extends Scope> {
  private readonly shelves: ReadonlyMap<string, (readonly [position: number, scope: Each])[]>;
  /** The lengths of the anchors, negative for those at a pattern's end. */
  private readonly lengths: ReadonlySet<number>;

  constructor(scopes: readonly Each[]) {
    const literal = (part = "*"): string => (part.includes("*") ? "*" : part);
    this.lengths = new Set(scopes.map((scope) => anchorOf(scope).length));
    this.shelves = grouped(scopes.entries(), ([, scope]) => {
      const { length, text } = anchorOf(scope);
      return [[literal(scope.project), literal(scope.stack), length, text].join("\n")];
    });
  }

  /** In the order given. */
  takingIn(lineage: readonly string[]): Each[] {
    const { project, stack } = placeOf(lineage[0] ?? "");
    const places = [project, "*"].flatMap((first) => [stack, "*"].map((second) => `${first}\n${second}`));
    const anchors = [...lineage, ...lineage.map(nameOf)].flatMap((text) =>
      [...this.lengths].map(
        (length) => `${length}\n${length < 0 ? text.slice(length) : text.slice(0, length)}`,
      ),
    );
    const found = new Set(
      places.flatMap((place) => anchors.flatMap((anchor) => this.shelves.get(`${place}\n${anchor}`) ?? [])),
    );
    return [...found]
      .sort(([a], [b]) => a - b)
      .map(([, scope]) => scope)
      .filter(takesIn(lineage));
  }
}

/** The longer of the texts that a match must start and end with. */
function anchorOf({ resource = "*" }: Scope): { text: string; length: number } {
  const parts = resource.split("*");
  const [start = "", end = ""] = [parts[0], parts.at(-1)];
  return end.length > start.length
    ? { text: end, length: -end.length }
    : { text: start, length: start.length };
}
