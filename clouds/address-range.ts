import type { Field } from "../core/field";

/** A size alone, such as `/21`, leaves the place to the cloud. */
const IPV4_RANGE = /^(?:\d{1,3}(?:\.\d{1,3}){3})?\/(\d{1,2})$/;

/** A block of IPv4 addresses. Only its size matters here. */
export interface Range {
  readonly path: string;
  /** The name of the resource that declares it. */
  readonly owner: string;
  readonly prefix: number;
  /** How many of its addresses the cloud keeps for itself. */
  readonly reserved: number;
}

/** Undefined unless the field holds one IPv4 range. */
export function rangeAt(field: Field | undefined, owner: string, reserved = 0): Range | undefined {
  const prefix = Number(IPV4_RANGE.exec(field?.string ?? "")?.[1]);
  return field !== undefined && prefix <= 32 ? { path: field.path, owner, prefix, reserved } : undefined;
}

/** The same, where a list may stand in for the single value. Several ranges give none. */
export function soleRange(single: Field, list: Field, owner: string, reserved = 0): Range | undefined {
  if (list.isUnknown || list.items.length > 1) return undefined;
  return rangeAt(single.isAbsent ? list.items[0] : single, owner, reserved);
}

export function usableAddresses({ prefix, reserved }: Range): number {
  return Math.max(0, 2 ** (32 - prefix) - reserved);
}

/** The longest prefix at which the range would have this many usable addresses. */
export function prefixFor(addresses: number, { reserved }: Range): number {
  return Math.max(0, 32 - Math.ceil(Math.log2(addresses + reserved)));
}
