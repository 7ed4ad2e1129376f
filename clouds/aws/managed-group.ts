import type { Field } from "../../core/field";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { doubt, fault } from "../check";
import type { NodePool } from "../pool";
import { CLOUDFORMATION_STACK } from "./cloudformation-template";
import { managedMaker } from "./eks-components";

/** The settings of a managed node group, whether it is a resource or in a CloudFormation template. */
export interface ManagedGroup {
  /** Takes the keys of the `aws` provider. */
  at(...keys: string[]): Field;
  /** `doubt` for a group that may never be created. */
  readonly refusal: typeof fault;
  /** The arguments of the eks component that made it. They are empty if the engine does not show them. */
  readonly component?: Field;
}

export function managedGroupsOf(
  resource: Resource,
  pools: readonly NodePool[],
  context: ReaderContext,
): ManagedGroup[] {
  if (resource.type === CLOUDFORMATION_STACK)
    return pools.flatMap(({ block, isConditional }) =>
      block
        ? {
            at: (...keys: string[]) => block.at(...keys.map(capitalised)),
            refusal: isConditional ? doubt : fault,
          }
        : [],
    );
  const maker = managedMaker(resource, context);
  const component = maker && (maker.component?.inputs ?? resource.inputs.holding({}));
  return [{ at: (...keys) => resource.inputs.at(...keys), refusal: fault, component }];
}

/** Undefined if that cannot be told yet. */
export function hasTemplate({ at }: ManagedGroup): boolean | undefined {
  if (at("launchTemplate").isAbsent) return false;
  const isNamed = ["id", "name"].some((key) => !at("launchTemplate", key).isAbsent);
  return (at("launchTemplate").isObject && isNamed) || undefined;
}

/** Whether the settings plainly came from EKS, as after an import. It reports together what it would not take together. */
export function isReadBack({ at }: ManagedGroup): boolean {
  const isImageId =
    at("releaseVersion").isUnknown || at("releaseVersion").string?.startsWith("ami-") === true;
  return (
    isImageId || ["amiType", "capacityType", "releaseVersion", "version"].every((key) => !at(key).isAbsent)
  );
}

export function capitalised(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1);
}
