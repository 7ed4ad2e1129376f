import type { OptionSchema } from "./rule";
import { quote } from "./text";
import { nameOf } from "./urn";

export interface Exemption {
  /** A whole name or a whole URN, in which `*` stands for any text. */
  readonly resource: string;
  readonly reason: string;
  /** The last day on which it holds, in UTC, as YYYY-MM-DD. */
  readonly expires?: string;
}

export const exemptionsSchema: OptionSchema = {
  type: "array",
  description: "Resources on which this policy stays silent.",
  items: {
    type: "object",
    properties: {
      resource: {
        type: "string",
        minLength: 1,
        description: "A whole name or a whole URN. * stands for any text. A component covers its children.",
      },
      reason: { type: "string", pattern: "\\S", description: "Why the resource is exempt." },
      expires: {
        type: "string",
        format: "date",
        description: "The last day on which the exemption holds, in UTC, written YYYY-MM-DD.",
      },
    },
    required: ["resource", "reason"],
    additionalProperties: false,
  },
};

export interface Standing {
  readonly isExempt: boolean;
  /** What to add to a finding that has come back because its exemption ran out. */
  readonly notice: string;
}

/** `lineage` holds the URNs of the resource and of its ancestors. */
export function standingOf(
  lineage: readonly string[],
  exemptions: readonly Exemption[],
  now: Date,
): Standing {
  const labels = lineage.flatMap((urn) => [nameOf(urn), urn]);
  const today = now.toISOString().slice(0, "YYYY-MM-DD".length);
  let notice = "";
  for (const { resource, expires } of exemptions) {
    const parts = resource.split("*");
    if (!labels.some((label) => matches(parts, label))) continue;
    if (expires === undefined || today <= expires) return { isExempt: true, notice: "" };
    notice = ` The exemption for ${quote(resource)} expired on ${expires}.`;
  }
  return { isExempt: false, notice };
}

/** Takes each part between stars at its earliest place, which needs no backtracking. */
function matches(parts: readonly string[], label: string): boolean {
  const first = parts[0] ?? "";
  if (parts.length === 1) return label === first;
  const last = parts.at(-1) ?? "";
  if (!label.startsWith(first) || !label.endsWith(last)) return false;

  let position = first.length;
  for (const part of parts.slice(1, -1)) {
    const found = label.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return position <= label.length - last.length;
}
