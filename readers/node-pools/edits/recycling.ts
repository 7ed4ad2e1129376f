import { covers, segmentsOf } from "../../../core/property-path";
import type { Field } from "../../../core/field";
import type { ChangedResource } from "../../../core/resource";
import { type Difference, isAlike } from "../../differences";
import { type History, nodesIn, type PoolHistory } from "./history";
import type { Plan } from "./plan";
import type { Traits } from "./traits";

// The edits that plan as an update, and recreate every node of a pool all the same.

/** Once these are left out, an AKS pool keeps the value that it has. */
const KEPT_BY_AKS = ["vmSize", "maxPods", "osDiskSizeGb", "kubeletDiskType", "osSku", "vnetSubnetId"];
/** AKS goes between these without a second pool. */
const MIGRATES_IN_PLACE = /^(Ubuntu|AzureLinux)/;

export interface Recycling {
  readonly paths: readonly string[];
  readonly nodes: number | undefined;
  /** Set when it takes in every pool of a cluster. */
  readonly isWholeCluster?: true;
  /** Set when the preview does not know the new template, which may change nothing that rolls. */
  readonly isUnsure?: true;
}

/** @param pools Those that run, and whose update does not fail. */
export function recyclingsOf(
  { inputs }: ChangedResource,
  pools: readonly PoolHistory[],
  { existing }: History,
  plan: Plan,
  traits: Traits,
): Recycling[] {
  if (plan.operation !== "update") return [];
  const pathsOf = (edits: readonly Pick<Difference, "path">[]): string[] => edits.map(({ path }) => path);
  const recyclings: Recycling[] = pools.map(({ declared, stored, live }) => {
    const edits = [recyclingEdits, rotatingEdits].flatMap((find) => find(declared.block, plan, traits));
    const rolled = declared.rollsOver?.filter(
      (field, index) => !isAlike(field, stored?.rollsOver?.[index] ?? field),
    );
    return { paths: pathsOf([...edits, ...(rolled ?? [])]), nodes: nodesIn([live ?? stored ?? declared]) };
  });

  // A GKE cluster's own settings are those of its default pool.
  const defaultPool = existing.find(({ key }) => key === "default-pool");
  if (defaultPool !== undefined && traits.poolsAt?.includes("nodeConfig"))
    recyclings.push({ paths: pathsOf(recyclingEdits(inputs, plan, traits)), nodes: nodesIn([defaultPool]) });
  recyclings.push({
    paths: pathsOf(editsOf(traits.recyclesAll ?? [], inputs, plan)),
    nodes: undefined,
    isWholeCluster: true,
  });
  const template = inputs.at("templateBody");
  if (template.isUnknown && !template.isEncrypted && existing.some(({ rollsOver }) => rollsOver))
    recyclings.push({ paths: [template.path], nodes: undefined, isUnsure: true });
  return recyclings.filter(({ paths }) => paths.length > 0);
}

/** Those for which the cloud swaps the nodes. A value that is left out mostly stays as it is. */
function recyclingEdits(block: Field, plan: Plan, { recycles = [], recyclesWith }: Traits): Difference[] {
  if (recyclesWith !== undefined && block.at(recyclesWith).isAbsent) return [];
  return editsOf(recycles, block, plan).filter(({ after }) => !after.isAbsent);
}

/** Those for which the AKS provider makes a temporary pool, deletes the old one, and makes it again. */
export function rotatingEdits(block: Field, plan: Plan, { rotates = [] }: Traits): Difference[] {
  return editsOf(rotates, block, plan).filter(({ path, before, after }) => {
    const key = segmentsOf(path).at(-1) ?? "";
    if (after.isAbsent)
      return !KEPT_BY_AKS.includes(key) && !(key === "osDiskType" && before.string === "Managed");
    return key !== "osSku" || ![before, after].every(({ string = "" }) => MIGRATES_IN_PLACE.test(string));
  });
}

function editsOf(properties: readonly string[], { path: prefix }: Field, { edits }: Plan): Difference[] {
  return edits.filter(({ path }) => properties.some((property) => covers(`${prefix}.${property}`, path)));
}
