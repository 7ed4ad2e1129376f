import { parseJson } from "../../core/json";

// What `pulumi preview --json` prints, as far as clusterguard reads it. It can hold secrets that nobody marked.

/**
 * The flags that give a whole digest. Without the second, an unchanged resource has no step. The third shows
 * whether a resource is deleted before it is replaced.
 */
export const DIGEST_FLAGS: readonly string[] = ["--json", "--show-sames", "--show-replacement-steps"];

export interface Digest {
  /** In the engine's order. A resource has several if it is refreshed or replaced. */
  readonly steps?: readonly Step[];
  readonly diagnostics?: readonly Diagnostic[];
  /** The stack's config, with each secret masked. */
  readonly config?: Readonly<Record<string, string>>;
  /** Not Pulumi's. For a preview that was told to ignore `protect`, the URNs at which the update would stop. */
  readonly refused?: readonly string[];
}

export interface Step {
  /** Such as `refresh`, `same`, `create`, `update`, `replace`, `delete-replaced` or `delete`. */
  readonly op: string;
  readonly urn: string;
  /** In a `refresh`, what state holds. In the steps after that, what the cloud has. */
  readonly oldState?: State;
  readonly newState?: State;
  /** Not Pulumi's. Set for a replacement under Terraform's `create_before_destroy`. */
  readonly createsFirst?: boolean;
  /** Top-level properties. */
  readonly diffReasons?: readonly string[];
  readonly replaceReasons?: readonly string[];
  /** By property path. A kind is `add`, `update` or `delete`, with `-replace` after it if it forces a replacement. */
  readonly detailedDiff?: Readonly<Record<string, { readonly kind: string }>> | null;
}

/** A resource as state writes it, with `"[secret]"` in place of each secret. */
export interface State {
  readonly urn: string;
  readonly type: string;
  readonly custom?: boolean;
  readonly id?: string;
  readonly parent?: string;
  /** The provider's URN, then `::` and its id. */
  readonly provider?: string;
  readonly inputs?: Readonly<Record<string, unknown>>;
  readonly outputs?: Readonly<Record<string, unknown>>;
  readonly dependencies?: readonly string[];
  readonly propertyDependencies?: Readonly<Record<string, readonly string[] | null>>;
  readonly ignoreChanges?: readonly string[];
  readonly retainOnDelete?: boolean;
  readonly protect?: boolean;
  /** Set for the old copy of a resource that has been replaced. */
  readonly delete?: boolean;
  /** A URL such as `project:///index.ts#7,16`. It can name someone's home folder. */
  readonly sourcePosition?: string;
  /** Innermost first. Since Pulumi 3.195. */
  readonly stackTrace?: readonly { readonly sourcePosition?: string }[];
}

export interface Diagnostic {
  readonly urn?: string;
  readonly message?: string;
  readonly severity?: string;
}

const PROTECTED =
  /(?:unable to replace resource ("(?:[^"\\]|\\.)*")[^]* marked for protection|resource ("(?:[^"\\]|\\.)*") cannot be deleted\s+because it is protected)/;

/** The URN of the resource, if this is the engine's refusal to replace or delete one that has `protect`. */
export function protectedIn({ severity, message = "" }: Diagnostic): string | undefined {
  const [, replaced, deleted] = (severity === "error" && PROTECTED.exec(message)) || [];
  return parseJson(replaced ?? deleted ?? "") as string | undefined;
}

/** The URNs that the steps delete or replace in spite of `protect`. A replacement may take the option away. */
export function protectedAmong(steps: readonly Step[]): string[] {
  const refused = steps.filter(
    ({ op, oldState, newState }) =>
      oldState?.protect && (op === "delete" || (op === "replace" && newState?.protect)),
  );
  return refused.map(({ urn }) => urn);
}
