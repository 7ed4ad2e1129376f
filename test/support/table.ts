import { type CheckOptions, checkResources, type TestResource } from "../../testing";
import { evidenceOf } from "./evidence";
import { assertFindings, type Expectation } from "./findings";
import { withoutOwnFaults } from "./printed";

type Case = TestResource | TestResource[] | (CheckOptions & { resources: TestResource[] });

/** What a preview would show. A finding about a fault in the pack's own code fails the test. */
export async function findingsOf(given: Case) {
  return withoutOwnFaults(await allFindingsOf(given));
}

export async function allFindingsOf(given: Case) {
  const { resources, ...options } = "resources" in given ? given : { resources: [given].flat() };
  return (await checkResources(resources, { ...options, details: true }))
    .filter(({ exemption }) => exemption === undefined)
    .map(({ policy, level, resource, messageId, data, message, problem, fixes }) => ({
      policy,
      level,
      resource,
      messageId,
      data: evidenceOf(data),
      message,
      problem,
      fixes,
    }));
}

/** A test that the whole pack gives exactly these findings. */
export function finds(title: string, given: Case, ...expected: [Expectation, ...Expectation[]]) {
  it(`reports ${title}`, async () => assertFindings(await findingsOf(given), expected));
}

/** A test that the whole pack says nothing. */
export function passes(title: string, given: Case) {
  it(`passes ${title}`, async () => assertFindings(await findingsOf(given), []));
}

/** Makes resources of one type, named "subject" unless told otherwise. */
export function ofType(type: string) {
  return (inputs: Record<string, unknown>, more: Partial<TestResource> = {}): TestResource => ({
    type,
    name: "subject",
    inputs,
    ...more,
  });
}

/** Sets environment variables for the tests of a `describe`, and puts them all back after each. */
export function restoringEnvironment(variables: Record<string, string | undefined> = {}) {
  let saved;
  beforeEach(() => {
    saved = { ...process.env };
    for (const [name, value] of Object.entries(variables)) {
      if (value === undefined) Reflect.deleteProperty(process.env, name);
      else process.env[name] = value;
    }
  });
  afterEach(() => {
    for (const name of Object.keys(process.env))
      if (!(name in saved)) Reflect.deleteProperty(process.env, name);
    Object.assign(process.env, saved);
  });
}
