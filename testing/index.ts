import { dirname, resolve } from "node:path";
import { quote } from "../core/text";
import { UNKNOWN as UNKNOWN_VALUE } from "../core/wire";
import { Analyzer } from "./analyzer";
import { withExpectedPools } from "./expected-pools";
import { KEYS, refuseOtherKeys } from "./keys";
import { requireResources, TIMEOUT_SECONDS } from "./program/endings";
import { runFunction } from "./program/in-process";
import { entryPointAt, runFile } from "./program/own-process";
import { registerList } from "./resource-list";
import { stackNameOf, underMocks } from "./sdk";
import { withStackFile } from "./stack-file";
import type { CheckOptions, DetailedFinding, Finding, ProgramOptions, TestResource } from "./types";

type Detailed = { readonly details: true };

export { checkEdit } from "./check-edit";
export type { Edit, EditedResource, EditOptions } from "./types";
export type { CheckOptions, DetailedFinding, Finding, ProgramOptions, TestResource };

/** An input that a preview cannot know. A policy that reads it throws, as it does in the engine. */
export const UNKNOWN = UNKNOWN_VALUE;

/** What a preview would report for these resources. */
export function checkResources(
  resources: readonly TestResource[],
  options: CheckOptions & Detailed,
): Promise<DetailedFinding[]>;
export function checkResources(
  resources: readonly TestResource[],
  options?: CheckOptions,
): Promise<Finding[]>;
export async function checkResources(
  resources: readonly TestResource[],
  given: CheckOptions = {},
): Promise<Finding[]> {
  refuseOtherKeys("The object of options", given, KEYS.options);
  for (const resource of resources) refuseOtherKeys(quote(resource.name), resource, KEYS.resource);
  const options = withStackFile(given);
  return underMocks(process.cwd(), options, async (runtime) =>
    new Analyzer(options).analyze(await registerList(resources, stackNameOf(options), runtime)),
  );
}

/**
 * What the first preview of a Pulumi program would report. Rejects if the program throws.
 *
 * @param program The path of the program's entry point, or a function that declares resources.
 */
export function checkProgram(
  program: string | (() => unknown),
  options: ProgramOptions & Detailed,
): Promise<DetailedFinding[]>;
export function checkProgram(program: string | (() => unknown), options?: ProgramOptions): Promise<Finding[]>;
export async function checkProgram(
  program: string | (() => unknown),
  given: ProgramOptions = {},
): Promise<Finding[]> {
  refuseOtherKeys("The object of options", given, KEYS.programOptions);
  const options = withStackFile(given);
  const { mocks = {}, timeoutSeconds = TIMEOUT_SECONDS } = options;
  const stackName = stackNameOf(options);
  const main = typeof program === "function" ? program : entryPointAt(resolve(program));
  const folder = typeof main === "function" ? undefined : dirname(main);

  return underMocks(folder ?? process.cwd(), options, async (runtime) => {
    const analyzer = new Analyzer(options, folder);
    const registrations = await (typeof main === "function"
      ? runFunction(main, stackName, runtime, timeoutSeconds)
      : runFile({ file: main, stackName, mocks, timeoutSeconds }, runtime));
    return analyzer.analyze(withExpectedPools(requireResources(registrations), stackName));
  });
}
