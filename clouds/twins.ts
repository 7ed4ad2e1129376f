import { camelCase } from "../core/spelling";
import { CLOUDS, isPoolType } from "./all";
import type { Terraform } from "./cloud";

// A resource of Terraform's is judged as its twin: the type that Pulumi's own provider has for it.

const ENTRIES = CLOUDS.flatMap(({ terraform }) =>
  Object.entries(terraform?.twins ?? {}).map(([type, twin]) => ({
    type,
    twin,
    terraform: terraform as Terraform,
  })),
);
const BY_TYPE = new Map(ENTRIES.map((entry) => [entry.type, entry]));
const PROVIDERS = new Map(CLOUDS.flatMap(({ terraform }) => Object.entries(terraform?.providers ?? {})));

/** The dynamic bridge and Pulumi HCL name a type after Terraform's, without its first word. */
const BRIDGED = /^([^:]+):index\/(\w+):\w+$/;

/** Undefined for a type of Terraform's that no rule reads. */
export function terraformType(type: string): { twin: string; terraform: Terraform } | undefined {
  return BY_TYPE.get(type);
}

const twins = new Map<string, string>();

/** Any other token stays as it is. */
export function twinOf(token: string): string {
  let twin = twins.get(token);
  if (twin === undefined) twins.set(token, (twin = findTwin(token)));
  return twin;
}

const VIEW = ":tf:";

/** Whether this stands for a pool inside a module of `terraform-module`, of which a policy is shown nothing. */
export function isViewOfPool(token: string): boolean {
  return token.includes(VIEW) && isPoolType(terraformType(token.split(VIEW)[1] ?? "")?.twin ?? "");
}

function findTwin(token: string): string {
  const [, name = "", member] = BRIDGED.exec(token) ?? [];
  if (member === undefined) return PROVIDERS.get(token.replace("pulumi:providers:", "")) ?? token;
  const entry = ENTRIES.find(
    ({ type, terraform: { packages, distinct } }) =>
      camelCase(type.slice(type.indexOf("_") + 1)) === member &&
      (packages.test(name) || distinct?.includes(type)),
  );
  return entry?.twin ?? token;
}
