import { segmentsOf } from "../../core/property-path";
import type { Outlook } from "../../hosts/preview/outlook";
import { printable } from "../printable";

const SIGNS = { create: "+ ", update: "~ ", replace: "+-", delete: "- " } as const;

/** The changes that Pulumi has planned, in the form of its own summary. */
export function summaryOf(outlook: Outlook): string {
  const steps = outlook.resources.map((resource) => ({ resource, operation: outlook.operationOn(resource) }));
  const lines = steps.flatMap(({ resource: { type, name, change }, operation }) => {
    if (operation === "same") return [];
    // Deeper keys may be the user's data.
    const changed = new Set([...change.changed, ...change.reasons].map((path) => segmentsOf(path)[0]));
    return `    ${SIGNS[operation]} ${type}  ${name}  ${operation}${changed.size > 0 ? `  [diff: ${[...changed].join(", ")}]` : ""}`;
  });
  const counts = Object.entries({ ...SIGNS, same: "" }).flatMap(([kind, sign]) => {
    const { length } = steps.filter(({ operation }) => operation === kind);
    return length === 0
      ? []
      : `    ${kind === "same" ? `${length} unchanged` : `${sign.trim()} ${length} to ${kind}`}`;
  });
  return [...(lines.length > 0 ? ["", "Changes:", ...lines] : []), "", "Resources:", ...counts, "", ""]
    .map(printable)
    .join("\n");
}
