import type { Field } from "../core/field";

/** What a pool's nodes are. Each is undefined where the pool does not say, or it is not known yet. */
export interface Machines {
  /** Empty in that case. */
  readonly instanceTypes: readonly string[];
  readonly isSpot?: boolean;
  /** Of Kubernetes. */
  readonly version?: string;
  readonly clusterName?: string;
}

/** A text, or a list of them. */
export function textsAt(...fields: Field[]): string[] {
  return fields.flatMap((field) => [field, ...field.items]).flatMap(({ string }) => string ?? []);
}

/** Whether a setting, which may be left out, has this value in any case. */
export function isSetTo({ string, isUnknown }: Field, value: string): boolean | undefined {
  return isUnknown ? undefined : string?.toLowerCase() === value;
}
