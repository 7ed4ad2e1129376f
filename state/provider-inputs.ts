import type { Field } from "../core/field";
import { parseJson } from "../core/json";
import { segmentsOf } from "../core/property-path";
import type { Resource } from "../core/resource";

/** The inputs at a path, in which `[*]` stands for every item. A provider's lists and objects arrive as JSON. */
export function inputsAt({ type, inputs }: Resource, path: string): Field[] {
  const isProvider = type.startsWith("pulumi:providers:");
  const step = (field: Field, key: string): Field[] =>
    key === "*" ? field.items : [isProvider ? decoded(field.at(key)) : field.at(key)];
  return segmentsOf(path).reduce((fields, key) => fields.flatMap((field) => step(field, key)), [inputs]);
}

function decoded(field: Field): Field {
  const text = field.string;
  const value = text && parseJson(text);
  return typeof value === "object" ? field.holding(value) : field;
}
