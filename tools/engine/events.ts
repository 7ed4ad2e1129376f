import { nameOf } from "../../core/urn";
import type { Finding } from "../../testing";

interface EngineEvent {
  readonly policyEvent?: {
    readonly policyName: string;
    readonly enforcementLevel: Finding["level"];
    readonly resourceUrn?: string;
    readonly message: string;
    readonly exceptions?: unknown[];
  };
  readonly diagnosticEvent?: { readonly severity: string; readonly urn?: string; readonly message: string };
  readonly resourcePreEvent?: { readonly metadata: { readonly op: string; readonly urn: string } };
}

export interface Report {
  readonly findings: Finding[];
  /** What Pulumi did or plans to do, apart from what stays the same and its own built-in provider. */
  readonly steps: { readonly op: string; readonly urn: string }[];
  /** The same, as "update name". A component and its child may share a name. */
  readonly changes: string[];
  readonly errors: { readonly resource: string; readonly message: string }[];
}

/** Reads the engine's events, one JSON object on each line. */
export function readEvents(lines: string): Report {
  const events = lines
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line) as EngineEvent);

  const findings = events.flatMap(({ policyEvent: event }) => {
    if (event === undefined || event.exceptions !== undefined) return [];
    // The first line is the policy's description.
    const message = withoutColours(event.message).replace(/^.*\n/, "");
    return [
      {
        policy: event.policyName,
        level: event.enforcementLevel,
        resource: nameOf(event.resourceUrn ?? ""),
        message,
      },
    ];
  });
  const steps = events
    .flatMap(({ resourcePreEvent }) => resourcePreEvent?.metadata ?? [])
    .filter(
      ({ op, urn }) => op !== "same" && op !== "refresh" && !urn.includes("::pulumi:providers:pulumi::"),
    );
  const changes = steps.map(({ op, urn }) => `${op} ${nameOf(urn)}`);
  const errors = events
    .flatMap(({ diagnosticEvent }) => diagnosticEvent ?? [])
    .filter(({ severity }) => severity === "error")
    .map(({ urn = "", message }) => ({ resource: nameOf(urn), message: withoutColours(message) }));
  return { findings, steps, changes, errors };
}

function withoutColours(message: string): string {
  return message.replace(/<\{%[\w ]+%\}>/g, "").trim();
}
