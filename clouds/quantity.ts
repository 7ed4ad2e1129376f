import type { Field } from "../core/field";

const QUANTITY = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const DECIMAL_PREFIXES = "num kMGTPE";

/** The value of a Kubernetes quantity, such as `500m` or `4Gi`. Undefined for anything else. */
export function quantityAt(field: Field): number | undefined {
  if (field.string === undefined) return field.number;
  const [, digits, binary, decimal = " ", exponent = 0] = QUANTITY.exec(field.string) ?? [];
  if (digits === undefined) return undefined;
  if (binary !== undefined) return Number(digits) * 1024 ** ("KMGTPE".indexOf(binary) + 1);
  return Number(`${digits}e${3 * (DECIMAL_PREFIXES.indexOf(decimal) - 3) + Number(exponent)}`);
}
