import type { Field } from "../../core/field";
import type { Remark } from "../../core/rule";
import type { Limits, NodePool } from "../node-pool";
import { type Cloud, conflict, doubted, sizesAt } from "../reader";
import { sizeAt } from "../size";

const LINODE: Limits = {
  cloud: "Linode",
  lowest: { desired: 1 },
  ...doubted("Linode may refuse that count."),
  pinnedCount: "After a refresh, each update resizes the pool back to that count.",
};

export const linode: Cloud = {
  // Inline pools have no names, and state may hold them in another order.
  "linode:index/lkeCluster:LkeCluster": ({ props }) =>
    props.at("pools").items.flatMap((pool) => readPool(pool, "count", undefined)),
  "linode:index/lkeNodePool:LkeNodePool": ({ props }) => readPool(props, "nodeCount", ""),
};

function readPool(field: Field, countKey: string, key: string | undefined): (NodePool | Remark)[] {
  const autoscaler = field.at("autoscaler");
  const count = field.at(countKey);
  const desired = sizeAt(count);
  const pool: NodePool = {
    key,
    limits: LINODE,
    autoscaling: autoscaler.isAbsent || autoscaler.isObject ? autoscaler.isObject : undefined,
    ignoresAutoscaling: autoscaler.isIgnored,
    ...sizesAt(autoscaler, "min", undefined, "max"),
    desired,
    pinned: desired,
  };
  if (!field.isObject || !autoscaler.isAbsent || !count.isAbsent) return [pool];
  return [
    pool,
    conflict(
      `Neither ${count.path} nor ${autoscaler.path} is set, and Linode needs one of them. Set one.`,
      count,
    ),
  ];
}
