import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { STACK_TYPE } from "../../core/resource";
import type { SavedResource } from "../../hosts/state/saved-state";

/** Each verdict that a case may expect, with the outcomes that meet it. */
export const MEETS = {
  block: ["block"],
  warn: ["warn"],
  flag: ["block", "warn"],
  unchecked: ["unchecked"],
  notice: ["warn", "unchecked"],
  speak: ["block", "warn", "unchecked"],
  pass: ["pass"],
  allow: ["warn", "unchecked", "pass"],
  refuse: ["error", "block"],
};

/** A stack, and what the pack should say of it. */
export interface Case {
  readonly id: string;
  readonly resources: readonly SavedResource[];
  readonly config?: object;
  readonly expect: keyof typeof MEETS;
  /** Patterns that the messages must match. One that starts with `(?i)` ignores case. */
  readonly mentions?: readonly string[];
  /** Text that they must not show. */
  readonly hides?: readonly string[];
}

/** A resource as a file of cases lists it. */
export interface Listed {
  readonly type: string;
  readonly name: string;
  readonly inputs: object;
  readonly outputs?: object;
  readonly custom?: boolean;
  /** The name of a component earlier in the list. */
  readonly parent?: string;
  readonly provider?: { readonly package: string; readonly version: string };
  readonly ignoreChanges?: readonly string[];
  readonly external?: boolean;
}

interface Deployment {
  readonly resources: readonly SavedResource[];
}
type CaseFile =
  | (Omit<Case, "resources"> & { resources: Listed[] })[]
  | { deployment: Deployment }
  | { checkpoint: { latest: Deployment } };

export const PREFIX = "urn:pulumi:dev::cases::";
export const STACK = { urn: `${PREFIX}${STACK_TYPE}::cases-dev`, type: STACK_TYPE };

/** A file is a list of cases, or the state of a stack that was really deployed, in which nothing may be blocked. */
export function casesIn(file: string): Case[] {
  const content = JSON.parse(readFileSync(file, "utf8"), undecrypted) as CaseFile;
  if (Array.isArray(content)) return content.map((each) => ({ ...each, resources: stackOf(each.resources) }));
  const { resources } = "checkpoint" in content ? content.checkpoint.latest : content.deployment;
  return [{ id: basename(file), resources, expect: "allow" }];
}

/** The resources as state would hold them. */
export function stackOf(resources: readonly Listed[]): SavedResource[] {
  const components = new Map<string | undefined, string>();
  const saved = resources.flatMap<SavedResource & { id?: string }>(
    ({ name, provider: plugin, ...listed }) => {
      const { type, inputs, outputs = inputs, custom = true } = listed;
      const parent = components.get(listed.parent);
      const urn = `${PREFIX}${parent === undefined ? "" : `${parent.split("::")[2]}$`}${type}::${name}`;
      if (!custom) components.set(name, urn);
      const resource = { ...listed, urn, custom, parent: parent ?? STACK.urn };
      const deployed = custom ? { ...resource, id: name, outputs } : resource;
      if (plugin === undefined) return [deployed];

      const kind = `pulumi:providers:${plugin.package}`;
      const settings = { version: plugin.version };
      const provider = { urn: `${PREFIX}${kind}::for-${name}`, type: kind, custom: true, id: "p" };
      return [
        { ...provider, inputs: settings, outputs: settings },
        { ...deployed, provider: `${provider.urn}::p` },
      ];
    },
  );
  return [STACK, ...saved];
}

/** It names no secrets provider, so the engine contacts no service. */
export function exportOf(resources: readonly SavedResource[]): string {
  return JSON.stringify({ version: 3, deployment: { resources } });
}

/** What the engine shows in place of a secret that it cannot decrypt. */
function undecrypted(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || !("ciphertext" in value)) return value;
  return { ...value, ciphertext: undefined, plaintext: '"[secret]"' };
}
