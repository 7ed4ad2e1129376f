import assert from "node:assert/strict";
import { type CheckOptions, checkResources, type Finding, type TestResource } from "../../testing";
import { withoutOwnFaults } from "./findings";

type Case = TestResource | TestResource[] | (CheckOptions & { resources: TestResource[] });

export async function findingsOf(given: Case) {
  const { resources, ...options } = "resources" in given ? given : { resources: [given].flat() };
  return withoutOwnFaults(await checkResources(resources, options));
}

/** A test that the whole pack gives exactly these findings. */
export function finds(title: string, given: Case, ...expected: [Finding, ...Finding[]]) {
  it(`reports ${title}`, async () => assert.deepEqual(await findingsOf(given), expected));
}

/** A test that the whole pack says nothing. */
export function passes(title: string, given: Case) {
  it(`passes ${title}`, async () => assert.deepEqual(await findingsOf(given), []));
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
