import type { OptionSchema } from "../../core/exemption-schema";
import type { Context, Messages } from "../../core/rule";
import { matches } from "../../core/wildcard";

export const stacks: OptionSchema<readonly string[]> = {
  type: "array",
  items: { type: "string", minLength: 1 },
  description: "The stacks in which it applies, each as a name or as project/stack. * stands for any text.",
};

export function isChosen({
  project,
  stack,
  options,
}: Pick<Context<Messages, { stacks: readonly string[] }>, "project" | "stack" | "options">): boolean {
  return (
    options.stacks?.some((pattern) =>
      matches(pattern, pattern.includes("/") ? `${project}/${stack}` : stack),
    ) === true
  );
}
