import assert from "node:assert/strict";
import { offlineEnvironment } from "../../../tools/engine/environment";
import { Project, type ProjectOptions } from "../../../tools/engine/project";
import { currentToolchain } from "../../../tools/engine/toolchain";
import { attach } from "../../../tools/providers/attach";
import { realProviders } from "../../../tools/providers/install";
import { program } from "../../engine/programs";
import type { Cloud } from "../cloud";

export interface Declaration {
  readonly type: string;
  readonly name: string;
  readonly inputs: object;
  readonly ignoreChanges?: string[];
  readonly make?: string;
  readonly aliases?: string[];
  /** More of Pulumi's options. */
  readonly options?: object;
  /** The name of a resource earlier in the program. */
  readonly dependsOn?: string;
}

/** A project in which the providers of these types are the real ones, and can reach only this cloud. */
export async function projectOn(
  cloud: Cloud,
  kinds: { type: string }[],
  options: Partial<ProjectOptions> = {},
) {
  const packages = [...new Set(kinds.map(({ type }) => packageOf(type)))];
  const { ports, stop } = await attach(packages, { ...offlineEnvironment(), ...cloud.env });
  cloud.onClose(stop);
  const env = { ...cloud.env, PULUMI_DEBUG_PROVIDERS: ports || undefined };
  return Project.create(await currentToolchain(), {
    files: {},
    ...options,
    providers: await realProviders(),
    env,
  });
}

/** The provider of a type, or of an eks component's children. */
export const packageOf = (type: string) => type.split(":")[0].replace("eks", "aws");

/** The google provider asks this host who the user is. No setting changes that, and it carries on without an answer. */
const REFUSED_HOSTS = { gcp: ["openidconnect.googleapis.com:443"] };

export function assertOnLoopback(cloud: Cloud, cases: { kind: { type: string } }[]) {
  const packages = new Set(cases.map(({ kind }) => packageOf(kind.type)));
  assert.deepEqual(
    [...cloud.refusedHosts],
    [...packages].flatMap((name) => REFUSED_HOSTS[name] ?? []),
  );
}

export const urnOf = ({ type, name }: Pick<Declaration, "type" | "name">) =>
  `urn:pulumi:dev::shop::${type}::${name}`;

/** What `--target` needs for a resource, or for a component and the child that shares its name. */
export const targetOf = (resource: Declaration) =>
  resource.make === undefined ? urnOf(resource) : `**::${resource.name}`;

/** The code for a provider that is named after its package. As in the SDKs, an input that is not text goes as JSON. */
export function providerCode(cloud: Cloud, name: string) {
  const inputs = Object.entries(cloud.providerInputs[name]).map(([key, value]) => [
    key,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  return `new pulumi.ProviderResource("${name}", "${name}", ${JSON.stringify(Object.fromEntries(inputs))})`;
}

/** The files of a program that declares these resources. */
export function programOf(cloud: Cloud, resources: Declaration[]) {
  const packages = new Set(resources.map(({ type }) => packageOf(type)));
  const lines = [
    ...[...packages].map((name) => `const ${name} = ${providerCode(cloud, name)};`),
    "const made = {};",
    ...resources.map(resourceCode),
  ];
  return program(lines.join("\n"));
}

function resourceCode({
  type,
  name,
  inputs,
  ignoreChanges = [],
  aliases = [],
  options = {},
  dependsOn,
  make,
}: Declaration) {
  const args = `"${name}", ${JSON.stringify(inputs)}`;
  const ignoring = `ignoreChanges: ${JSON.stringify(ignoreChanges)}`;
  if (make !== undefined) return `(${make})(${args}, { providers: [${packageOf(type)}], ${ignoring} });`;
  // Pulumi's own builds of the providers delete first when the user has fixed the name, as these programs do.
  return `made.${name.replace(/\W/g, "_")} = new pulumi.CustomResource("${type}", ${args}, { provider: ${packageOf(type)}, deleteBeforeReplace: true, aliases: ${JSON.stringify(aliases)}, dependsOn: made.${dependsOn}, ${ignoring}, ...${JSON.stringify(options)} });`;
}
