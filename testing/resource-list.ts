import { STACK_TYPE } from "../core/resource";
import { optionsWith, type Registration, urnFor } from "./registration";
import type { Runtime, StackName } from "./sdk";
import type { TestResource } from "./types";

/** Registers a list as a program would: the stack first, and each parent and provider before those that name it. */
export async function registerList(
  resources: readonly TestResource[],
  stackName: StackName,
  runtime: Runtime,
): Promise<Registration[]> {
  const rootName = `${stackName.project}-${stackName.stack}`;
  const rootUrn = urnFor(stackName, undefined, STACK_TYPE, rootName);
  const root = { urn: rootUrn, type: STACK_TYPE, name: rootName, opts: optionsWith({}), inputs: {} };
  const registrations = new Map<string, Registration>([[rootUrn, root]]);
  const visited = new Map<TestResource, Registration | undefined>();

  async function register(resource: TestResource): Promise<Registration> {
    const { type, name, inputs = {}, outputs, ignoreChanges = [], protect } = resource;
    const known = visited.get(resource);
    if (known !== undefined) return known;
    if (visited.has(resource)) throw new Error(`"${name}" is its own ancestor.`);
    visited.set(resource, undefined);

    const parent = resource.parent === undefined ? root : await register(parentOf(resource, resources));
    const registration: Registration = {
      urn: urnFor(stackName, parent.urn, type, name),
      type,
      name,
      opts: optionsWith({
        parent: parent.urn,
        ignoreChanges: [...ignoreChanges],
        protect: protect ?? parent.opts.protect,
      }),
      inputs: await runtime.serializeProperties(name, inputs),
      outputs: outputs && (await runtime.serializeProperties(name, outputs)),
      provider: resource.provider === undefined ? undefined : await register(providerOf(resource, resources)),
    };
    if (registrations.has(registration.urn))
      throw new Error(`Two resources have the URN ${registration.urn}.`);
    registrations.set(registration.urn, registration);
    visited.set(resource, registration);
    return registration;
  }

  for (const resource of resources) await register(resource);

  // Of a component and a child that share a name, the child has the outputs.
  const urns = new Map([...registrations.values()].map(({ name, urn }) => [name, urn]));
  const dependent = new Map([...visited].map(([resource, each]) => [each, dependenciesOf(resource, urns)]));
  return [...registrations.values()].map((each) => Object.assign(each, dependent.get(each)));
}

function dependenciesOf(
  { name, propertyDependencies: byName = {} }: TestResource,
  urns: ReadonlyMap<string, string>,
): Pick<Registration, "dependencies" | "propertyDependencies"> {
  const urnOf = (dependency: string): string => {
    const urn = urns.get(dependency);
    if (urn === undefined) throw new Error(`"${name}" depends on "${dependency}", which is not in the list.`);
    return urn;
  };
  const entries = Object.entries(byName).map(([input, names]) => [input, names.map(urnOf)] as const);
  return {
    dependencies: [...new Set(entries.flatMap(([, each]) => each))],
    propertyDependencies: Object.fromEntries(entries),
  };
}

/** A component's child often has the component's name, and is not the one that is meant. */
function parentOf(child: TestResource, resources: readonly TestResource[]): TestResource {
  const parent = resources.find((each) => each.name === child.parent && each.parent !== each.name);
  if (parent === undefined)
    throw new Error(`The parent of "${child.name}", "${child.parent}", is not in the list.`);
  return parent;
}

function providerOf(user: TestResource, resources: readonly TestResource[]): TestResource {
  const provider = resources.find(
    ({ name, type }) => name === user.provider && type.startsWith("pulumi:providers:"),
  );
  if (provider === undefined)
    throw new Error(`The provider of "${user.name}", "${user.provider}", is not in the list.`);
  return provider;
}
