import type { StackResult } from "../../cli/result";
import { nameOf } from "../../core/urn";
import type { Finding } from "../../testing";

/** An audit's findings as the engine shows them. */
export function asTheEngineShows({ findings }: StackResult): Finding[] {
  return findings
    .filter(({ exemption }) => exemption === null)
    .map(({ policy, level, urn, message }) => ({ policy, level, resource: nameOf(urn ?? ""), message }));
}

export function outcomeOf(findings: readonly Pick<Finding, "policy" | "level">[]): string {
  if (findings.some(({ level }) => level === "mandatory")) return "block";
  if (findings.some(({ policy }) => policy !== "unchecked")) return "warn";
  return findings.length > 0 ? "unchecked" : "pass";
}
