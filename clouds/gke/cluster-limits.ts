import { either } from "../../core/fix";
import type { Resource } from "../../core/resource";
import { quote } from "../../core/text";
import { describePeak, type Peak, peakOf } from "../addresses";
import { CAN_SCALE, defineCheck, type Fault, faultOn } from "../check";
import { exemptIf, setNumber } from "../fixes";
import { isPositive, type KnownSize, sizeAt } from "../size";
import { describe, figure } from "../wording";
import { autoProvisioningOf } from "./cluster";
import { type Member, standardClusters } from "./members";

// The limits of auto-provisioning count every pool, and stop the autoscaler on ordinary pools too.

const UNITS = { cpu: "CPUs", memory: "GB" } as const;
const PREDEFINED = /^([a-z]\d[a-z]?)-(standard|highmem|highcpu|megamem|ultramem|hypermem)-(\d+)(?:-[a-z]+)?$/;
const CUSTOM = /^(?:[a-z]\d[a-z]?-)?custom-(\d+)-(\d+)(?:-ext)?$/;
/** GB for each CPU, in the families where that is the same at every size. */
const MEMORY_PER_CPU: readonly [RegExp, number][] = [
  [/^(e2|n2d?|n4|t2[ad]|c2d?|c3d?)-standard$/, 4],
  [/^(e2|n2d?|n4|c2d|c3d?)-highmem$/, 8],
  [/^(e2|n2d?)-highcpu$/, 1],
  [/^n1-standard$/, 3.75],
  [/^n1-highmem$/, 6.5],
];

interface Shortfall extends Peak {
  readonly limit: KnownSize;
  readonly cluster: string;
  readonly unit: string;
  readonly perNode: number;
  /** What the other pools take at their smallest. */
  readonly others: number;
}

export const clusterLimitTooLow = defineCheck({
  id: "clusterLimitTooLow",
  policy: CAN_SCALE,
  summary:
    "A pool that cannot reach its maximum within the CPUs or memory of `resourceLimits`, even with every other pool at its smallest",
  findInStack: ({ once }) =>
    [...once(standardClusters)].flatMap(([cluster, members]) => [...shortfallsOf(cluster, members)]),
  message(data) {
    const { size, zones, limit, cluster, unit, perNode, others } = data;
    const own = size.value * zones * perNode;
    return [
      `${describePeak(data)}. At ${perNode} ${unit} a node, that is ${figure(own)} ${unit}${others > 0 ? `, and the other pools run at least ${figure(others)}` : ""}.`,
      `But in the cluster ${quote(cluster)}, ${describe(limit)}. That limit counts every pool, so this one stops short of its maximum.`,
      either(setNumber("the limit", `at least ${Math.ceil(own + others)}`), exemptIf("it is meant as a cap")),
    ];
  },
});

function* shortfallsOf(cluster: Resource, members: readonly Member[]): Iterable<Fault<Shortfall>> {
  const limits = autoProvisioningOf(cluster)?.block.at("resourceLimits").items ?? [];
  const kept = members.filter(({ pool }) => !pool.isRemoved);
  for (const resource of ["cpu", "memory"] as const) {
    const entry = limits.find((each) => each.at("resourceType").string === resource);
    const limit = entry && sizeAt(entry.at("maximum"));
    if (!isPositive(limit)) continue;

    const perNodeOf = ({ nodeConfig }: Member): number =>
      machineOf(nodeConfig.at("machineType").string)[resource];
    const floorOf = (member: Member): number => fewestNodes(member) * perNodeOf(member);
    const allFloors = kept.reduce((sum, member) => sum + floorOf(member), 0);
    for (const member of kept) {
      const peak = peakOf(member.pool, member.zones);
      const [perNode, others] = [perNodeOf(member), allFloors - floorOf(member)];
      if (
        peak?.role === "max" &&
        perNode > 0 &&
        peak.size.value * peak.zones * perNode + others > limit.value
      )
        yield faultOn(member.resource, {
          ...peak,
          limit,
          cluster: cluster.name,
          unit: UNITS[resource],
          perNode,
          others,
        });
    }
  }
}

function fewestNodes({ pool, zones }: Member): number {
  const size = pool.autoscaling === false ? pool.desired : pool.min;
  return Math.max(0, size?.value ?? 0) * (pool.hasTotalBounds ? 1 : zones);
}

/** What a machine type's name says of it, and 0 for what it does not. */
function machineOf(type = ""): Record<keyof typeof UNITS, number> {
  const [, cpus, megabytes] = CUSTOM.exec(type) ?? [];
  if (cpus !== undefined) return { cpu: Number(cpus), memory: Number(megabytes) / 1024 };
  const [, family, shape, cpu = 0] = PREDEFINED.exec(type) ?? [];
  const [, perCpu = 0] = MEMORY_PER_CPU.find(([pattern]) => pattern.test(`${family}-${shape}`)) ?? [];
  return { cpu: Number(cpu), memory: Number(cpu) * perCpu };
}
