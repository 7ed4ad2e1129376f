import type { Field } from "../core/field";

/** A number of nodes that a resource states, or leaves to a default. */
export interface Size {
  readonly path: string;
  /** Undefined when it is unknown, or no number. */
  readonly value: number | undefined;
  readonly isIgnored: boolean;
  /** A message shows such a value as `[secret]`. */
  readonly isSecret: boolean;
  /** Where the value came from, if the user may never have written it. */
  readonly origin?: string;
  /** Set for a default that only creation applies, so that another value in the cloud is no drift. */
  readonly followsCloud?: true;
  /** What a new value replaces, if it cannot be changed in place. */
  readonly replaces?: "pool" | "cluster";
}

export type KnownSize = Size & { readonly value: number };

/** Undefined when the property is absent. */
export function sizeAt(field: Field): Size | undefined {
  return field.isAbsent
    ? undefined
    : { path: field.path, value: field.number, isIgnored: field.isIgnored, isSecret: field.isSecret };
}

/** The same, where the provider takes `unset` to mean that nothing was given. */
export function sizeUnless(unset: number, field: Field): Size | undefined {
  return field.number === unset ? undefined : sizeAt(field);
}

export function defaultSize(field: Field, value: number | undefined, origin: string): Size {
  return { path: field.path, value, isIgnored: field.isIgnored, isSecret: false, origin };
}

export function isKnown(size: Size | undefined): size is KnownSize {
  return size?.value !== undefined;
}

export function isPositive(size: Size | undefined): size is KnownSize {
  return isKnown(size) && size.value > 0;
}
