import { type PolicyResource, type ResourceValidationArgs, unknownCheckingProxy } from "@pulumi/policy";
import { UNKNOWN } from "../core/wire";
import { isClassOf, ownCodec } from "../hosts/crossguard/sdk-internals";
import type { Registration, Wire } from "./registration";

// What a policy is handed, made with the same code as in a pack.

const sdk = ownCodec();

export const toWire = sdk.serializeProperties;

type Subject = Omit<ResourceValidationArgs, "getConfig" | "notApplicable" | "stackTags">;

/** For a remediation: `__provider` and its like are there, and secrets stay secret when written to. */
export function forRemediation(resource: Registration): Subject {
  return subject(
    resource,
    unknownCheckingProxy(sdk.deserializeProperties({ toJavaScript: () => resource.inputs }, true)) as Wire,
  );
}

export function forValidation(resource: Registration): Subject {
  return subject(resource, visible(resource.inputs, resource.isExpected));
}

export function forStackValidation(registrations: readonly Registration[]): PolicyResource[] {
  const pairs = registrations.map((each) => {
    const resource = subject(each, visible(each.outputs ?? each.inputs, each.isExpected));
    return [each, { ...resource, dependencies: [], propertyDependencies: {} } as PolicyResource] as const;
  });
  const byUrn = new Map(pairs.map(([{ urn }, resource]) => [urn, resource]));
  const all = (urns: readonly string[] = []): PolicyResource[] => urns.flatMap((urn) => byUrn.get(urn) ?? []);

  for (const [{ opts, dependencies, propertyDependencies = {} }, resource] of pairs) {
    resource.parent = byUrn.get(opts.parent ?? "");
    resource.dependencies = all(dependencies);
    for (const [key, urns] of Object.entries(propertyDependencies))
      resource.propertyDependencies[key] = all(urns);
  }
  return [...byUrn.values()];
}

function visible(properties: Wire, isExpected = false): Wire {
  const stripped = Object.fromEntries(Object.entries(properties).filter(([key]) => !key.startsWith("__")));
  // Our rules read this form itself, where they can.
  const wire = isExpected ? withRestUnknown(stripped) : stripped;
  return unknownCheckingProxy(sdk.deserializeProperties({ toJavaScript: () => wire }, false)) as Wire;
}

/** A rule reads properties by their descriptors, and must not take one that nobody worked out for absent. */
function withRestUnknown(props: Wire): Wire {
  return new Proxy(props, {
    getOwnPropertyDescriptor: (target, key) =>
      Reflect.getOwnPropertyDescriptor(target, key) ??
      (String(key).startsWith("__") ? undefined : { value: UNKNOWN, configurable: true }),
  });
}

function subject({ urn, type, name, opts, provider, isExpected }: Registration, known: Wire): Subject {
  const props = isExpected ? withRestUnknown(known) : known;
  const isType = (resourceClass: object): boolean => isClassOf(type, resourceClass);
  return {
    urn,
    type,
    name,
    props,
    opts: structuredClone(opts),
    ...(provider && {
      provider: {
        urn: provider.urn,
        type: provider.type,
        name: provider.name,
        props: visible(provider.inputs),
      },
    }),
    isType,
    asType: ((resourceClass: object) => (isType(resourceClass) ? props : undefined)) as Subject["asType"],
  };
}
