import { isObject } from "../../core/json";
import type { ModuleConfiguration, Plan, ResourceChange, ResourceConfiguration } from "./format";

const MODULE_STEP = /module\.([^.[]+)(?:\[(?:\d+|"(?:\\.|[^"\\])*")\])?/g;

export interface Declaration extends Partial<ResourceConfiguration> {
  /** The addresses of the modules that it is in, the outermost first. */
  readonly modules: readonly string[];
  /** Whether one of them is not a folder of the same repository, or may not be. */
  readonly isPublished: boolean;
}

/** Gives the look-up of where, and how, each resource is declared. */
export function declarationsIn({ configuration }: Plan): (resource: ResourceChange) => Declaration {
  const indexes = new Map<ModuleConfiguration | undefined, Map<string, ResourceConfiguration>>();
  return ({ module_address: path = "", address, type, name }) => {
    let [module, isPublished] = [configuration?.root_module, false];
    const modules: string[] = [];
    for (const { 0: step, 1: call = "", index } of path.matchAll(MODULE_STEP)) {
      const { source = "", module: inner } = module?.module_calls?.[call] ?? {};
      module = inner;
      isPublished ||= !/^\.\.?[/\\]/.test(source);
      modules.push(path.slice(0, index + step.length));
    }
    const index = indexes.get(module) ?? new Map(module?.resources?.map((each) => [each.address, each]));
    indexes.set(module, index);
    const found = index.get(name === undefined ? address : `${type}.${name}`);
    return { ...found, expressions: found && (found.expressions ?? {}), modules, isPublished };
  };
}

/** The addresses that an expression, or a block of them, refers to inside its module. */
export function referencesIn(expression: unknown): string[] {
  if (Array.isArray(expression)) return expression.flatMap(referencesIn);
  if (!isObject(expression) || "constant_value" in expression) return [];
  const { references } = expression;
  return Array.isArray(references) ? references.map(String) : Object.values(expression).flatMap(referencesIn);
}
