import type { StackFinding } from "./rule";
import { quote } from "./text";

/** Gives the message when it is reported, or nothing if the gap has closed by then. */
type LateMessage = () => string | undefined;

/** What the pack could not inspect, waiting for `unchecked` to report it. Each gap is handed out once. */
export class Gaps {
  private readonly waiting = new Map<string | undefined, string[]>();
  private readonly deferred: [urn: string, message: LateMessage][] = [];

  /** Without a URN, the gap is the stack's. */
  add(urn: string | undefined, message: string): void {
    this.waiting.set(urn, [...(this.waiting.get(urn) ?? []), message]);
  }

  /** For a gap that a later resource may close. */
  addAtEnd(urn: string, message: LateMessage): void {
    this.deferred.push([urn, message]);
  }

  get isEmpty(): boolean {
    return this.waiting.size === 0 && this.deferred.length === 0;
  }

  take(urn: string | undefined): string[] {
    const messages = this.waiting.get(urn) ?? [];
    this.waiting.delete(urn);
    return messages;
  }

  takeAll(): StackFinding[] {
    for (const [urn, late] of this.deferred.splice(0)) {
      const message = late();
      if (message !== undefined) this.add(urn, message);
    }
    return [...this.waiting.keys()].flatMap((urn) => this.take(urn).map((message) => ({ urn, message })));
  }
}

/** Words a fault of the pack's own. The error's text is left out, since it may quote an input. */
export function ownFault(policy: string, resourceName: string | undefined, error: unknown): string {
  const subject = resourceName === undefined ? "the stack" : quote(resourceName);
  const kind = error instanceof Error ? error.name : "error";
  return `${policy} did not check ${subject}, because of a fault in clusterguard (${kind}). Please report it.`;
}
