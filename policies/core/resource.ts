import type { PolicyResource, ResourceValidationArgs } from "@pulumi/policy";
import { Field } from "./field";

export const STACK_TYPE = "pulumi:pulumi:Stack";

export interface Provider {
  readonly type: string;
  readonly name: string;
  readonly props: Field;
}

/** A resource as the readers meet it. `props` are inputs, or outputs when the whole stack is analysed. */
export interface Resource {
  readonly urn: string;
  readonly type: string;
  readonly name: string;
  readonly props: Field;
  readonly ignoreChanges: readonly string[];
  readonly provider?: Provider;
}

export function toResource(args: ResourceValidationArgs | PolicyResource): Resource {
  const { urn, type, name, provider } = args;
  const { ignoreChanges } = args.opts;
  return {
    urn,
    type,
    name,
    ignoreChanges,
    props: Field.root(args.props, ignoreChanges),
    provider: provider && { type: provider.type, name: provider.name, props: Field.root(provider.props) },
  };
}
