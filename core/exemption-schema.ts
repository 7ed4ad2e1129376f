import type { Scope } from "./exemptions";

/** A JSON Schema for one option. Pulumi validates the config against it, and fills in the `default`. */
export interface OptionSchema<Value = unknown> {
  readonly default?: Value;
  readonly [keyword: string]: unknown;
}

const pattern = (what: string): OptionSchema => ({
  type: "string",
  minLength: 1,
  description: `${what} * stands for any text.`,
});

export const scopeSchemas: Record<keyof Scope, OptionSchema> = {
  project: pattern("A whole project name."),
  stack: pattern("A whole stack name."),
  resource: pattern("A whole name or a whole URN. A component covers its children."),
};

export const exemptionsSchema: OptionSchema = {
  type: "array",
  description: "Resources on which this policy stays silent.",
  items: {
    type: "object",
    properties: {
      ...scopeSchemas,
      reason: { type: "string", pattern: "\\S", description: "Why the resource is exempt." },
      expires: {
        type: "string",
        format: "date",
        description: "The last day on which the exemption holds, in UTC, written YYYY-MM-DD.",
      },
      messageId: {
        type: "string",
        minLength: 1,
        description: "The one message of the policy that it covers.",
      },
      maxNodesLost: {
        type: "integer",
        minimum: 0,
        description: "The most nodes that a loss which it covers may end.",
      },
    },
    required: ["resource", "reason"],
    additionalProperties: false,
  },
};
