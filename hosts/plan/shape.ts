import { isObject } from "../../core/json";
import { camelCase, snakeCase } from "../../core/spelling";
import { SECRET, SIGNATURE, UNKNOWN, type Wire } from "../../core/wire";
import type { Keys } from "./format";

/** How the values of one type go between Terraform's shape and that of its twin, as Pulumi's bridge does it. */
export class Shape {
  /** @param lists The blocks that may repeat. */
  constructor(private readonly lists: readonly string[] = []) {}

  /** @param sensitive Trees that have `true` where a value is secret. */
  ofTwin(block: unknown, sensitive: readonly unknown[]): Wire {
    const entries = Object.entries(isObject(block) ? block : {}).flatMap(([key, value]) => {
      if (isEmpty(value)) return [];
      const marks = sensitive.map((tree) => below(tree, key));
      if (!isBlocks(value)) return [[this.twinKey(key), marked(value, marks)]];
      const items = value.map((item, index) =>
        this.ofTwin(
          item,
          marks.map((tree) => below(tree, index)),
        ),
      );
      return [[this.twinKey(key), this.lists.includes(key) || items.length > 1 ? items : items[0]]];
    });
    return Object.fromEntries(entries) as Wire;
  }

  twinKey(key: string): string {
    return camelCase(key) + (this.lists.includes(key) && !key.endsWith("s") ? "s" : "");
  }

  twinPath(keys: Keys): string {
    const step = (key: string | number, index: number): string =>
      typeof key === "string"
        ? `.${this.twinKey(key)}`
        : this.lists.includes(String(keys[index - 1]))
          ? `[${key}]`
          : "";
    return keys.map(step).join("").slice(1);
  }

  terraformKey(key: string): string {
    return this.lists.find((list) => this.twinKey(list) === key) ?? snakeCase(key);
  }
}

export function withUnknowns(value: unknown, unknown: unknown): unknown {
  if (unknown === true) return UNKNOWN;
  if (Array.isArray(value)) return value.map((item, index) => withUnknowns(item, below(unknown, index)));
  if (!isObject(unknown)) return value;
  const keys = Object.keys({ ...(isObject(value) && value), ...unknown });
  return Object.fromEntries(keys.map((key) => [key, withUnknowns(below(value, key), unknown[key])]));
}

/** A plan has null, or something empty, for all that is not set. */
export function isEmpty(value: unknown): boolean {
  return (value ?? "") === "" || (typeof value === "object" && Object.keys(value as object).length === 0);
}

export function isBlocks(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.some(isObject);
}

/** What holds for a block holds for all that is in it. */
export function below(tree: unknown, key: string | number): unknown {
  if (tree === true) return true;
  return typeof tree === "object" && tree !== null && Object.hasOwn(tree, key)
    ? (tree as Wire)[key]
    : undefined;
}

export function hasSecretNumber(value: unknown, sensitive: readonly unknown[]): boolean {
  if (typeof value === "number") return sensitive.includes(true);
  if (
    typeof value !== "object" ||
    value === null ||
    sensitive.every((tree) => tree === undefined || tree === false)
  )
    return false;
  return Object.entries(value).some(([key, each]) =>
    hasSecretNumber(
      each,
      sensitive.map((tree) => below(tree, key)),
    ),
  );
}

/** A map or a list with one secret in it is secret as a whole. */
function marked(value: unknown, marks: readonly unknown[]): unknown {
  const isSecret = (tree: unknown): boolean => tree === true || Object.values(tree ?? {}).some(isSecret);
  return value !== UNKNOWN && marks.some(isSecret) ? { [SIGNATURE]: SECRET, value } : value;
}
