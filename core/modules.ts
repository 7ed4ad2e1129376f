import { type Fix, safe } from "./fix";
import { listOf } from "./text";
import { typeChainOf } from "./urn";

// Whoever uses a Terraform module can set its inputs, and cannot edit the lifecycle of its resources.

/** The type of a module's component, as Pulumi HCL names it from another language. */
export const MODULE_TYPE = "hcl:index:Module";

/** The same under the name of the module's own package, and inside HCL. */
const MODULE = /:index:Module$|^components:index:/;

/** Puts a fix through the module's inputs in place of each that has the user ignore a property. */
export function forModule(parts: readonly (string | Fix)[], urn: string): readonly (string | Fix)[] {
  if (!typeChainOf(urn).some((type) => MODULE.test(type))) return parts;
  const fixes = parts.filter((part) => typeof part !== "string");
  const ignoring = fixes.filter(({ code }) => code?.options?.ignoreChanges);
  const paths = [...new Set(ignoring.flatMap(({ code }) => code?.options?.ignoreChanges ?? []))];
  const start = ignoring[0]?.onlyIf === "running" ? "If the resource exists, set" : "Set";
  const instead = safe(
    "changeModuleInput",
    `${start} the module's input for ${listOf(paths)} to what the cloud has now. Or leave that input out, if the module has no default for it.`,
  );
  const apt = parts.flatMap((part) => {
    if (typeof part === "string") return part;
    if (part === ignoring[0]) return instead;
    // A second step has the id of the first.
    if (ignoring.some(({ id }) => id === part.id)) return [];
    return { ...part, text: part.text.replace(", and its entry in ignoreChanges if it has one", "") };
  });
  const editsValues = fixes.some(({ text }) => /\b(set|remove|lower|raise) /i.test(text));
  return editsValues
    ? [...apt, "A module declares this resource, so a value changes through the module's inputs."]
    : apt;
}
