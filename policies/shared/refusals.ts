import { COMPATIBLE, type NamedFault, type Part, RANGE } from "../../clouds/check";
import { plansOf } from "../../clouds/edits/plan";
import { sizedThings } from "../../clouds/pools";
import { overlaps } from "../../core/differences";
import type { ReaderContext } from "../../core/reader";
import type { ChangedResource } from "../../core/resource";
import { cloudFaults, faultsAcross } from "./cloud-checks";
import { sizeFaults } from "./size-faults";

// What the cloud will refuse of an update, by the checks that the pack has too.

/** The conflicts with another resource that this update puts before the cloud. An old one does not stop it. */
export function refusalsAcross(resource: ChangedResource, context: ReaderContext): NamedFault[] {
  if (resource.change.operation === "delete") return [];
  return faultsAcross(resource, context).filter(
    ({ certainty, parts = [] }) => certainty === "certain" && parts.some((part) => isSent(part, context)),
  );
}

/** Whether the cloud would refuse to create the resource for its own inputs. The pack reports why, and its gaps. */
export function isRefusedAlone(resource: ChangedResource, context: ReaderContext): boolean {
  const quiet = { ...context, read: context.peek, gap: () => undefined, gapAtEnd: () => undefined };
  return [
    ...context.peek(sizedThings, resource).flatMap((pool) => [...sizeFaults(pool)]),
    ...cloudFaults([RANGE, COMPATIBLE], resource, quiet),
  ].some(({ certainty }) => certainty === "certain");
}

function isSent([resource, { path }]: Part, context: ReaderContext): boolean {
  const plan = plansOf(resource as ChangedResource, { ...context, read: context.peek })?.coming;
  if (plan === undefined) return resource.change?.operation === "create";
  return plan.operation === "replace" || plan.changed.some((changed) => overlaps(changed, path));
}
