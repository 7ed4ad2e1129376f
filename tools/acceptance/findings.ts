import type { StackResult } from "../../cli/result";
import { nameOf } from "../../core/urn";
import type { Finding } from "../../testing";

/** An audit's findings as the engine shows them. */
export function asTheEngineShows({ findings }: StackResult): Finding[] {
  return findings
    .filter(({ exemption }) => exemption === null)
    .map(({ policy, level, urn, message }) => ({ policy, level, resource: nameOf(urn ?? ""), message }));
}
