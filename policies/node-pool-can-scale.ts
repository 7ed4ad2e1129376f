import { CLOUDS, isPoolType, kindOf, poolTypes, relatedTypes } from "../clouds/all";
import { CAN_SCALE } from "../clouds/check";
import { poolGap } from "../clouds/gaps";
import { isOfNoConcern } from "../clouds/pools";
import { isViewOfPool } from "../clouds/twins";
import { PLAIN_KEYS } from "../clouds/wording";
import { fieldAt } from "../core/differences";
import type { Field } from "../core/field";
import { makeGap } from "../core/gaps";
import { hasNoInputs, type Resource } from "../core/resource";
import { defineRule } from "../core/rule";
import { withoutApiVersion } from "../core/urn";
import { cloudMessages, faultsAcross, reportAll } from "./shared/cloud-checks";

const RELATED = new Set(relatedTypes);
const PROVISIONERS = poolTypes.filter((type) => kindOf(type).taintsAt !== undefined);
const CHECKS = CLOUDS.flatMap(({ stackChecks = [] }) => stackChecks);

/** It judges the stack, because only then are a resource's dependencies known. */
export const nodePoolCanScale = defineRule({
  name: CAN_SCALE,
  displayName: "Node pools can scale",
  description: "The rest of the stack should let a node pool scale as it is written.",
  level: "advisory",
  severity: "medium",
  tags: ["node-pools", "reliability"],
  remediationSteps:
    "Follow the message, and read the next preview. A new address range can replace a cluster, and an autoscaler that finds a group can also shrink it.",
  messages: cloudMessages(CAN_SCALE),
  plainKeys: PLAIN_KEYS,
  covers: (type) => isPoolType(type) || RELATED.has(withoutApiVersion(type)) || isViewOfPool(type),
  stack(all, context) {
    for (const view of all.filter(({ type }) => isViewOfPool(type)))
      context.gap(poolGap("insideModule"), view);
    const resources = all.filter((resource) => !isOfNoConcern(resource, context));
    const reportedCounts = resources.map(({ inputs }) => inputs.encryptedPaths.length);
    const stack = { ...context, provisioners: context.links.all(PROVISIONERS).map(taintsOf) };
    for (const { id, findInStack } of CHECKS)
      for (const { data, on } of findInStack?.(stack) ?? []) context.report(id, data as never, on);
    for (const resource of resources) reportAll(faultsAcross(resource, context), context);
    for (const [index, resource] of resources.entries()) {
      const paths = resource.inputs.encryptedPaths.slice(reportedCounts[index]);
      if (paths.length > 0) context.gap(makeGap("encryptedInputs", { paths }), resource);
    }
  },
});

function taintsOf(provisioner: Resource): Field | null {
  return hasNoInputs(provisioner)
    ? null
    : fieldAt(provisioner.inputs, kindOf(provisioner.type).taintsAt ?? "");
}
