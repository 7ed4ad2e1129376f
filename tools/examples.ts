import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { commandOnlyPolicies, PolicyName } from "../policies";
import { CHECKOUT, type Files } from "./engine/files";
import type { EksVersion } from "./engine/packages";
import type { Drift } from "./engine/stand-in/provider";

/** A program in `examples/`, with a fault and its repair. */
export interface Example {
  readonly name: string;
  readonly fault: string;
  readonly repair: string;
  readonly policy: PolicyName | keyof typeof commandOnlyPolicies;
  readonly blocks: boolean;
  readonly eks?: EksVersion;
  readonly repairedEks?: EksVersion;
  readonly stackConfig?: Readonly<Record<string, string>>;
  /** What changes in the cloud once the program is deployed. Only the command sees all of that, so it judges the example. */
  readonly drift?: Drift;
  /** Set if the repair edits the program and applies it with `--refresh`. Any other repair of drift undoes it. */
  readonly keepsDrift?: true;
}

const UPGRADE = {
  repair: "Upgrade @pulumi/eks.",
  policy: "node-pool-size-preserved",
  blocks: true,
  repairedEks: "0.40.0",
} as const;

/** The autoscaler has grown the group `workers`. */
export const GROWN_GROUP: Drift = {
  workers: { scalingConfig: { minSize: 2, desiredSize: 30, maxSize: 40 } },
};

export const EXAMPLES: readonly Example[] = [
  {
    name: "eks-raised-maximum",
    fault: "The autoscaler has grown a node group to 30 nodes, and an edit raises its maximum from 40 to 60.",
    repair: "Ignore changes to the desired size.",
    policy: "node-pool-edit-safe",
    blocks: true,
    drift: GROWN_GROUP,
    keepsDrift: true,
  },
  { name: "eks-zero-size", fault: "An empty node group on eks 0.36.0 would start two nodes.", ...UPGRADE },
  {
    name: "eks-zero-size-plugin",
    fault: "The same through the eks plugin, which hides the request.",
    ...UPGRADE,
  },
  {
    name: "eks-size-range",
    fault: "A node group wants more nodes than its maximum.",
    repair: "Raise the maximum.",
    policy: "node-pool-size-range",
    blocks: true,
  },
  {
    name: "config-zero",
    fault: "The config asks for 0 nodes, and `|| 3` makes that three.",
    repair: "Write `?? 3`.",
    policy: "node-pool-config-applied",
    blocks: false,
    eks: "0.40.0",
    stackConfig: { minClusterSize: "0" },
  },
  {
    name: "gke-both-counts",
    fault: "A GKE pool sets both of its counts.",
    repair: "Remove initialNodeCount.",
    policy: "node-pool-settings-compatible",
    blocks: true,
  },
  {
    name: "gke-autoscaling-off",
    fault: "Autoscaling was switched off in the console.",
    repair: "Switch it on again.",
    policy: "node-pool-matches-cloud",
    blocks: false,
    drift: { workers: { autoscaling: null } },
  },
  {
    name: "gke-stranded-pool",
    fault: "A pool with a minimum of 5 was resized to 0 by hand.",
    repair: "Resize it.",
    policy: "node-pool-reaches-minimum",
    blocks: false,
    drift: { workers: { nodeCount: 0 } },
  },
  {
    name: "provider-path",
    fault: "A dynamic provider captures an absolute path.",
    repair: "Make the path relative.",
    policy: "serialized-code-portable",
    blocks: true,
  },
];

/** An example's files, laid out as a project of their own. */
export function filesOf(name: string, version: "deployed" | "faulty" | "repaired" = "faulty"): Files {
  const folder = join(CHECKOUT, "examples", name);
  const files: Record<string, string> = {
    "cluster.ts": readFileSync(join(folder, "../shared/cluster.ts"), "utf8"),
  };
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (!statSync(join(folder, file)).isFile() || /^(deployed|repaired)\./.test(file)) continue;
    files[file] = readFileSync(join(folder, file), "utf8");
  }
  const other = readdirSync(folder).find((file) => file.startsWith(`${version}.`));
  if (other !== undefined)
    files[other.endsWith(".py") ? "__main__.py" : "index.ts"] = readFileSync(join(folder, other), "utf8");
  return Object.fromEntries(
    Object.entries(files).map(([file, text]) => [file, text.replace("../shared/", "./")]),
  );
}
