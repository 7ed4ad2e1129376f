import { listOf, quote } from "../core/text";

// A test that misspells a key, or uses one of another function, must not pass for that.

const RESOURCE = [
  "type",
  "name",
  "inputs",
  "outputs",
  "parent",
  "provider",
  "ignoreChanges",
  "protect",
  "propertyDependencies",
];
const OPTIONS = [
  "config",
  "policies",
  "enforcementLevel",
  "stackConfig",
  "stackFile",
  "details",
  "project",
  "stack",
];

export const KEYS = {
  resource: RESOURCE,
  before: [...RESOURCE, "retainOnDelete", "deleteBeforeReplace"],
  after: [...RESOURCE, "retainOnDelete", "deleteBeforeReplace", "replaces"],
  edit: ["before", "after", "live"],
  options: OPTIONS,
  programOptions: [...OPTIONS, "mocks", "timeoutSeconds"],
  editOptions: [...OPTIONS, "rules", "refresh"],
};

export function refuseOtherKeys(what: string, given: object, known: readonly string[]): void {
  const key = Object.keys(given).find((each) => !known.includes(each));
  if (key === undefined) return;
  const hint = ["change", "previous", "live", "replaces"].includes(key)
    ? "To test an edit, use checkEdit."
    : `It takes ${listOf(known)}.`;
  throw new Error(`${what} has the unknown key ${quote(key)}. ${hint}`);
}
