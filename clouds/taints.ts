import type { Field } from "../core/field";
import { either, safe, type Wording } from "../core/fix";
import { exemptIf } from "./fixes";

/** System pods tolerate these. */
const FOR_SYSTEM_PODS =
  /^(CriticalAddonsOnly$|node-role\.kubernetes\.io\/|components\.gke\.io\/|kubernetes\.io\/arch$)/;
/** As the clouds spell them, and as Kubernetes does. */
const REPELLING = /^NO_?(SCHEDULE|EXECUTE)$/i;

/** Whether a list of taints is known to keep system pods, such as those of DNS, off a node. */
export function repelsSystemPods(taints: Field): boolean {
  return taints.items.some((taint) => {
    const [key, effect = ""] = [taint.at("key").string, taint.at("effect").string];
    return key !== undefined && REPELLING.test(effect) && !FOR_SYSTEM_PODS.test(key) && !isStartUpTaint(key);
  });
}

/** An agent lifts these once the node is ready. */
const START_UP_TAINT = /not-ready$|uninitialized$|^(startup|ignore|status)-taint\.cluster-autoscaler\./;

export function isStartUpTaint(key: string): boolean {
  return START_UP_TAINT.test(key);
}

export const ELSEWHERE = "another stack has nodes for this cluster";

/** The message `everyPoolTainted`. */
export function describeAllTainted({ pools }: { pools: number }): Wording {
  return [
    `${pools === 1 ? "The cluster's only pool has" : `Each of the cluster's ${pools} pools has`} a taint that keeps pods off, so system pods such as DNS have no node to run on.`,
    either(
      safe("addUntaintedPool", "Add a small pool without taints, which changes none of the others."),
      exemptIf(`they tolerate it, or ${ELSEWHERE}`),
    ),
  ];
}
