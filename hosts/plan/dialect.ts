import { terraformType } from "../../clouds/twins";
import { type Code, type Fix, ITS, type ShownFix } from "../../core/fix";
import { segmentsOf } from "../../core/property-path";
import type { Environment } from "../../core/reader";
import { snippetOf } from "../../core/snippets";
import { QUOTED, respelled } from "../../core/spelling";
import { quote } from "../../core/text";
import { nameOf, typeOf } from "../../core/urn";
import type { Step } from "../preview/digest";
import { Shape } from "./shape";

// Our findings in Terraform's words. It refreshes before every plan, so no advice on refreshing applies.

/** In this order, and never inside what is quoted. */
const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/under ignoreChanges, so taken from state once the resource exists/, "which the plan leaves as it is"],
  [
    /On a pool that exists, Pulumi takes a value under ignoreChanges.*?\./,
    "The plan leaves that value as it is.",
  ],
  [/ Even under ignoreChanges, .*?\./, ""],
  [
    /If the size that it runs is out .* in (\w+) to within them/,
    "If the group exists and ignores its size, first scale it in $1 to within the new bounds",
  ],
  [
    /If the pool is new, (set \S+ to a number that fits)/,
    "If the pool is new, or does not ignore that size, $1",
  ],
  [/Restore it with a refreshed update.*/, "Apply the plan, which restores it."],
  [/, and apply the change with a refresh of the cluster.*/, "."],
  [/, and a refresh or an import has read its size/, ""],
  [/a refreshed update of it alone/, "a second apply"],
  [/After a refresh, each update|A refreshed update of the whole stack also/, "Each apply"],
  [/After a refresh, an update|An update from refreshed state/, "An apply"],
  [/Once refreshed state shows/, "Once the pool runs"],
  [/a refreshed update/, "an apply"],
  [/refreshed update/, "apply"],
  [/, without retainOnDelete,/, ","],
  [/the create will fail/, "the create may fail"],
  [/\b(the|this|another) (?:program|stack)\b/gi, "$1 configuration"],
  [/ignoreChanges/g, "ignore_changes"],
  [/\bpreview\b/g, "plan"],
  [/\bPulumi\b/g, "Terraform"],
];

export function inTerraformsWords(text: string): string {
  const reworded = (part: string): string => PHRASES.reduce((each, phrase) => each.replace(...phrase), part);
  return text
    .split(QUOTED)
    .map((part, index) => (index % 2 === 0 ? reworded(part) : part))
    .join("");
}

/** By a step's operation, the fixes that cannot apply. A replacement may need either kind. */
const NEEDLESS: Readonly<Record<string, Fix["onlyIf"]>> = { create: "running", update: "new", same: "new" };

/** @param command The words that judge this plan again. */
export function dialectFor(
  steps: readonly Step[],
  command: readonly string[],
): NonNullable<Environment["dialect"]> {
  const operations = new Map(steps.map(({ urn, op }) => [urn, op]));
  return (parts, urn, data) => {
    const type = typeOf(urn);
    const shape = new Shape(terraformType(type)?.terraform.lists?.[type]);
    const spelled = (text: string): string =>
      respelled(inTerraformsWords(text), (key) => shape.terraformKey(key));

    function shown({ id, safety, code = {}, text: wording }: Fix): ShownFix[] {
      const fix = { id, safety };
      if (id === "addAlias") {
        const { to } = data as { to?: string };
        const moved = to && { code: `moved {\n  from = ${nameOf(urn)}\n  to   = ${to}\n}` };
        return [
          {
            ...fix,
            text: `If ${to ? "it" : "a new resource"} is the same one, add a moved block from this address to the new one.`,
            ...moved,
          },
        ];
      }
      const [tool] = code.command ?? [];
      const isForPulumi = tool === "pulumi" || tool === "clusterguard";
      const text = (code.options?.ignoreChanges ?? []).reduce(
        (each, path) => each.replace(quote(path), () => ignorable(path, shape)),
        spelled(wording),
      );
      // A step that is nothing but a way to refresh goes, and any other loses its command.
      if (isForPulumi && id !== "acceptEdit") return /refresh/i.test(text) ? [] : [{ ...fix, text }];
      const words = isForPulumi ? [...command, "--accept", ITS.name] : code.command;
      const snippet = words ? snippetOf({ command: words }, "other", urn) : hclOf(code, shape);
      return [{ ...fix, text, ...(snippet && { code: snippet, ...(words && { isCommand: true }) }) }];
    }
    const all = parts.filter((part) => typeof part !== "string");
    const needless = NEEDLESS[operations.get(urn) ?? ""];
    const apt = all.filter(({ onlyIf }) => onlyIf === undefined || onlyIf !== needless).flatMap(shown);
    const fixes = apt.length > 0 ? apt : all.flatMap(shown);
    // The first fix may have gone, and a safe one still comes first.
    const first = fixes.find(({ safety }) => safety === "safe") ?? fixes[0];
    const problems = parts.filter((part) => typeof part === "string").map(spelled);
    if (first === undefined) return problems;
    const text = first.text.replace(/^Or (.)/, (_, letter: string) => letter.toUpperCase());
    return [...problems, { ...first, text }, ...fixes.filter((fix) => fix !== first)];
  };
}

function hclOf({ set = [], options: { ignoreChanges } = {} }: Code, shape: Shape): string {
  if (ignoreChanges)
    return `lifecycle { ignore_changes = [${ignoreChanges.map((path) => ignorable(path, shape)).join(", ")}] }`;
  // Below a capital, the path is in the text of a template.
  return set
    .filter(({ path }) => !/\.[A-Z*]/.test(path))
    .map(({ path, value }) => {
      const keys = path.split(".").map((part) => part.replace(/^\w+/, (key) => shape.terraformKey(key)));
      return `${keys.pop()} = ${JSON.stringify(value)}${keys.length === 0 ? "" : ` # in ${keys.join(".")}`}`;
    })
    .join("\n");
}

/** `ignore_changes` takes an index after every block. */
function ignorable(path: string, shape: Shape): string {
  const segments = segmentsOf(path);
  const isIndex = (segment = ""): boolean => /^\d+$/.test(segment);
  const step = (segment: string, index: number): string => {
    if (isIndex(segment)) return `[${segment}]`;
    return `${index === 0 ? "" : isIndex(segments[index - 1]) ? "." : "[0]."}${shape.terraformKey(segment)}`;
  };
  return segments.map(step).join("");
}
