/** What following a fix does to anything that is running, from the least to the most. */
const SAFETIES = ["safe", "disrupts", "loses-nodes"] as const;
export type Safety = (typeof SAFETIES)[number];

/** A new value for the input at a property path. */
export interface Setting {
  readonly path: string;
  readonly value: unknown;
}

/** In a command, these stand for the resource that the finding is on. */
export const ITS = { urn: { its: "urn" }, name: { its: "name" }, stack: { its: "stack" } } as const;

/** What a fix has the user write or run, in no particular language. It has one of the three. */
export interface Code {
  readonly set?: readonly Setting[];
  /** Pulumi's options for the resource. */
  readonly options?: {
    readonly ignoreChanges?: string[];
    readonly aliases?: string[];
    readonly protect?: true;
    readonly retainOnDelete?: true;
  };
  readonly command?: readonly (string | (typeof ITS)[keyof typeof ITS])[];
}

/** One thing that a message tells the user to do. The tests fail until one of them has followed it, by its id. */
export interface Fix {
  readonly id: string;
  readonly text: string;
  readonly safety: Safety;
  readonly code?: Code;
  /** The pack cannot tell which a resource is, so it offers a fix for each. A host that can tell drops the other. */
  readonly onlyIf?: "new" | "running";
}

/** A fix as the user gets it. */
export interface ShownFix extends Pick<Fix, "id" | "text" | "safety"> {
  /** In the project's language, or for a shell. */
  readonly code?: string;
  readonly isCommand?: true;
}

/** A message: sentences on the problem, and fixes. A part that does not apply is false or undefined. */
export type Wording = string | Fix | false | undefined | readonly Wording[];

const fixThatIs =
  (safety: Safety) =>
  (id: string, text: string, code?: Code): Fix => ({ id, text, safety, ...(code && { code }) });

export const safe = fixThatIs("safe");
export const disrupts = fixThatIs("disrupts");
export const losesNodes = fixThatIs("loses-nodes");

export const ifNew = (fix: Fix): Fix => ({ ...fix, onlyIf: "new" });
export const ifRunning = (fix: Fix): Fix => ({ ...fix, onlyIf: "running" });

export function setting(path: string, value: unknown): Code {
  return { set: [{ path, value }] };
}

export function ignoring(...paths: string[]): Code {
  return { options: { ignoreChanges: paths } };
}

/** Offers a second way after the first, which should be the safer one. */
export function either(first: Wording, second: Wording): Wording {
  const [next, ...rest] = partsOf(second) as Fix[];
  return [
    first,
    next && { ...next, text: `Or ${next.text.charAt(0).toLowerCase()}${next.text.slice(1)}` },
    rest,
  ];
}

/** A fix in two steps. */
export function andThen(first: Fix, text: string, code: Code): Fix[] {
  return [first, { ...first, text, code }];
}

/** Adds a sentence to the last fix. */
export function noting(fixes: Wording, note: string): Wording {
  const all = partsOf(fixes) as Fix[];
  return all.map((fix, index) => (index < all.length - 1 ? fix : { ...fix, text: `${fix.text} ${note}` }));
}

/** A rule in JavaScript may return anything, which is then taken as text. */
export function partsOf(wording: Wording): (string | Fix)[] {
  if (Array.isArray(wording)) return wording.flatMap(partsOf);
  if (wording === false || wording === undefined || wording === "") return [];
  return [SAFETIES.includes((wording as Fix | null)?.safety as Safety) ? (wording as Fix) : String(wording)];
}
