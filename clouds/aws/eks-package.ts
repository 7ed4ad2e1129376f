import type { Field } from "../../core/field";
import { safe } from "../../core/fix";
import type { Resource } from "../../core/resource";
import { listOf, quote, wordsOf } from "../../core/text";
import { UNKNOWN, type Wire } from "../../core/wire";
import { type Check, defineCheck, fault, IN_CHARGE } from "../check";
import type { ExpectedPool, Kind, Kinds } from "../cloud";
import { textsAt } from "../machines";
import { ROLES, type Sizes } from "../pool";
import {
  adviceToIgnoreInside,
  CLUSTER,
  hasDefaultGroup,
  LEGACY,
  MANAGED,
  requestOf,
  TEMPLATE_ARGUMENTS,
  V2,
  withEksDefaults,
} from "./eks-components";
import { architectureOf } from "./eks-images";
import { EKS_PROVIDER, releaseOf } from "./eks-release";
import { zeroBesideOptions, zeroReplaced } from "./eks-zeros";

// The resources of @pulumi/eks itself.

const ignoredOnComponent = defineCheck({
  id: "ignoredOnComponent",
  policy: IN_CHARGE,
  summary: "A size in the `ignoreChanges` of an eks component, which never reaches its group",
  *find(component) {
    const { type, inputs, ignoreChanges } = component;
    const entries = ignoreChanges.filter((entry) =>
      /\b(scaling config|(min|max|desired) (size|capacity))\b/.test(wordsOf(entry).join(" ")),
    );
    if (entries.length === 0 || ignoringSwitch(component).flag === true) return;
    yield fault({
      entries,
      optionPath: type === LEGACY ? undefined : ignoringSwitch(component).path,
      ...(type === CLUSTER && inputs.at("nodeGroupOptions").isAbsent && { mustMove: true }),
    });
  },
  message: ({ entries, optionPath, mustMove }) => [
    `ignoreChanges has ${listOf(entries.map(quote))}, but on a component it never reaches the node group.`,
    optionPath === undefined
      ? ["This component cannot ignore its size.", safe("removeInertIgnore", "Remove the entry.")]
      : adviceToIgnoreInside(mustMove, optionPath),
  ],
});

/** It finds nothing here. But what it asks for is a gap if it is encrypted, since a group is judged by that. */
const askingFor = (read: (resource: Resource) => unknown): Check => ({
  ...zeroReplaced,
  find: (resource) => (read(resource), []),
});

const CHECKS = [ignoredOnComponent, askingFor(requestOf)];
const COMPONENT: Kind = { checks: CHECKS, expects: expectedGroupOf };

export const eksPackage: Kinds = {
  [EKS_PROVIDER]: { checks: [askingFor(releaseOf)] },
  [MANAGED]: COMPONENT,
  [LEGACY]: COMPONENT,
  [V2]: COMPONENT,
  [CLUSTER]: { ...COMPONENT, checks: [...CHECKS, zeroBesideOptions] },
};

function ignoringSwitch({ type, inputs }: Resource): Field {
  return (type === CLUSTER ? inputs.at("nodeGroupOptions") : inputs).at("ignoreScalingChanges");
}

/** What @pulumi/eks 3 and later would make of a component. */
function expectedGroupOf(component: Resource): ExpectedPool | undefined {
  const { type, name } = component;
  // The reader of templates goes by the request while the text is unknown.
  if (type === LEGACY) {
    const stack = { type: "aws:cloudformation/stack:Stack", name: `${name}-nodes` };
    return { ...stack, inputs: { templateBody: UNKNOWN }, ignoreChanges: [] };
  }
  if (type === CLUSTER && !hasDefaultGroup(component)) return undefined;

  const [minSize, desired, maxSize] = valuesOf(withEksDefaults(requestOf(component) ?? {}));
  const ignores = ignoringSwitch(component).flag;
  return type === MANAGED
    ? {
        type: "aws:eks/nodeGroup:NodeGroup",
        name,
        inputs: { scalingConfig: { minSize, desiredSize: desired, maxSize }, ...passedOn(component.inputs) },
        ignoreChanges: ignores ? ["scalingConfig.desiredSize"] : [],
      }
    : {
        type: "aws:autoscaling/group:Group",
        name,
        inputs: { minSize, desiredCapacity: desired, maxSize },
        ignoreChanges: ignores ? ["desiredCapacity"] : [],
      };
}

function valuesOf(sizes: Sizes): unknown[] {
  return ROLES.map((role) => sizes[role]?.value ?? UNKNOWN);
}

/** What a ManagedNodeGroup hands its group as it is. Where it makes a template or picks an image, that is not known. */
function passedOn(inputs: Field): Wire {
  if (TEMPLATE_ARGUMENTS.some((key) => !inputs.at(key).isAbsent))
    return { launchTemplate: { id: UNKNOWN }, remoteAccess: plainOf(inputs.at("remoteAccess")) };
  const keys = [
    "nodeGroupName",
    "instanceTypes",
    "amiType",
    "version",
    "releaseVersion",
    "launchTemplate",
    "diskSize",
    "remoteAccess",
  ];
  const passed = Object.fromEntries(keys.map((key) => [key, plainOf(inputs.at(key))]));
  const system = inputs.at("operatingSystem");
  if (passed.amiType !== null || system.isAbsent) return passed;
  const isArm = textsAt(inputs.at("instanceTypes")).some((type) => architectureOf(type) === "Arm");
  return { ...passed, amiType: system.string === "AL2" ? `AL2_${isArm ? "ARM_64" : "x86_64"}` : UNKNOWN };
}

function plainOf(field: Field): unknown {
  if (field.isUnknown || field.isSecret) return UNKNOWN;
  if (field.isObject) return Object.fromEntries(field.keys.map((key) => [key, plainOf(field.at(key))]));
  return field.items.length > 0 ? field.items.map(plainOf) : (field.string ?? field.number ?? null);
}
