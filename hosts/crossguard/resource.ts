import type { PolicyResource, ResourceValidationArgs } from "@pulumi/policy";
import { twinOf } from "../../clouds/twins";
import { Field } from "../../core/field";
import { type Outcome, type Resource, uniform } from "../../core/resource";
import { unwrap, withSecretsMarked } from "./sdk-internals";

type Subject = Pick<ResourceValidationArgs, "urn" | "type" | "name" | "props" | "opts" | "provider">;

export function resourceOf({ urn, type, name, props, opts, provider }: Subject): Resource {
  const { ignoreChanges, parent, protect } = opts;
  return uniform({
    urn,
    type: twinOf(type),
    name,
    parent,
    ignoreChanges,
    protect,
    inputs: Field.root(withSecretsMarked(props), { ignoreChanges, unwrap }),
    provider: provider && {
      type: twinOf(provider.type),
      name: provider.name,
      inputs: Field.root(withSecretsMarked(provider.props), { unwrap }),
    },
  });
}

/** For a resource whose properties no rule reads. */
export function outlineOf({ urn, type, name, opts: { ignoreChanges, parent } }: Subject): Resource {
  return uniform({ urn, type: twinOf(type), name, parent, ignoreChanges, inputs: Field.unknown() });
}

/** In a check of the stack, `props` are the outputs. */
export function outcomeOf({ props, dependencies, propertyDependencies }: PolicyResource): Outcome {
  const urnsOf = (resources: readonly PolicyResource[]): string[] => resources.map(({ urn }) => urn);
  return {
    outputs: Field.root(withSecretsMarked(props), { unwrap }),
    dependencies: urnsOf(dependencies),
    propertyDependencies: Object.fromEntries(
      Object.entries(propertyDependencies).map(([key, resources]) => [key, urnsOf(resources)]),
    ),
  };
}
