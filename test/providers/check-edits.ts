import { readFileSync } from "node:fs";
import { printSummary } from "../../tools/acceptance/summary";
import { type CommandRun, runCommand } from "../support/command";
import { Cloud } from "./cloud";
import * as kinds from "./support/kinds";
import { type Declaration, programOf, projectOn } from "./support/stack";

// Holds the command, with the real providers, to a file of what they planned: one edit on each line.
// Every line is deployed in one stack, and edited, and one preview judges them all.

interface Recorded {
  readonly type: string;
  /** In words. Nothing else says how the cloud had changed. */
  readonly edit: string;
  readonly before: Record<string, unknown>;
  readonly after: Record<string, unknown>;
  readonly ignored?: string[];
  readonly plan: "no-op" | "update" | "replace";
  /** The provider's, at apply. */
  readonly error?: string;
}

const GROWN = /autoscaler (?:already )?at (\d+)/;
const DRIFTS: Record<string, (cloud: Cloud, name: string) => void> = {
  "NodeGroup drift: bounds": ({ eks }, name) => eks.scale(name, 2, { maxSize: 9 }),
  "NodePool drift: initialNodeCount": ({ gke }, name) => gke.resize(name, 2),
  "NodePool drift: autoscaling {}": ({ gke }, name) => gke.setAutoscaling(name, {}),
  "NodePool drift: no autoscaling key": ({ gke }, name) => gke.setAutoscaling(name, undefined),
  "NodePool drift: resized to 0": ({ gke }, name) => gke.scale(name, 0),
  "NodePool drift: bounds": ({ gke }, name) =>
    gke.setAutoscaling(name, { enabled: true, minNodeCount: 1, maxNodeCount: 9 }),
  "NodePool drift: autoscaling turned on": ({ gke }, name) =>
    gke.setAutoscaling(name, { enabled: true, minNodeCount: 1, maxNodeCount: 3 }),
  "KubernetesClusterNodePool drift: autoscaling off": ({ aks }, name) =>
    aks.scale(name, 1, { enableAutoScaling: false, minCount: undefined, maxCount: undefined }),
};

const nameOf = ({ before }: Recorded) =>
  String(before.nodeGroupName ?? before.scheduledActionName ?? before.name);

const kindOf = (row: Recorded) => Object.values(kinds).find(({ type }) => type === row.type);

function declared(row: Recorded, side: "before" | "after"): Declaration {
  const name = nameOf(row);
  // The loopback cloud has every cluster whose name starts with "host".
  const cluster = "cluster" in row.before && { cluster: `host-${name}` };
  return { type: row.type, name, inputs: { ...row[side], ...cluster }, ignoreChanges: row.ignored?.slice(1) };
}

function changeCloud(row: Recorded, cloud: Cloud) {
  const size = GROWN.exec(row.edit)?.[1];
  if (size !== undefined) kindOf(row).api(cloud).scale(nameOf(row), Number(size));
  else if (row.edit.startsWith("drift"))
    DRIFTS[`${row.type.split(":").at(-1)} ${row.edit}`](cloud, nameOf(row));
}

function disagreement(
  { edit, ignored, plan, error }: Recorded,
  findings: CommandRun["findings"],
  nodes: number,
) {
  const onEdit = findings.filter(({ policy }) => /^node-pool-(edit-safe|kept)$/.test(policy));
  const ids = onEdit.map(({ messageId }) => messageId);
  const blocking = onEdit.filter(({ level }) => level === "mandatory");
  if (findings.some(({ policy }) => policy === "unchecked")) return "is not checked";
  if (error !== undefined)
    return findings.some(({ level }) => level === "mandatory")
      ? undefined
      : "fails at apply, and is not blocked";

  // Each has a fixed name, so a replacement deletes first.
  const isReplaced = ids.some((id) => /^(replaced|replacedOverCount|clusterReplaced)$/.test(id));
  if (plan === "replace" && nodes > 0)
    return isReplaced && blocking[0]?.loss?.running === nodes
      ? undefined
      : `ends ${nodes} nodes, and has [${ids}]`;
  if (GROWN.test(edit) && ignored === undefined)
    return blocking.length > 0 ? undefined : "ends nodes, and is not blocked";
  return isReplaced || blocking.length > 0 ? `ends no node, and has [${ids}]` : undefined;
}

async function main(file: string) {
  const rows: Recorded[] = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const cloud = await Cloud.start();
  try {
    const files = (side: "before" | "after") =>
      programOf(
        cloud,
        rows.map((row) => declared(row, side)),
      );
    const project = await projectOn(cloud, rows, { files: files("before") });
    await project.must(["up", "--yes", "--skip-preview", "--parallel=200"]);
    for (const row of rows) changeCloud(row, cloud);
    project.edit({ files: files("after") });
    // The plans were recorded from refreshed state.
    const { findings, exitCode, output } = await runCommand(project, [
      "preview",
      "--",
      "--refresh",
      "--parallel=200",
    ]);
    if (exitCode === 2) throw new Error(output);

    const faults = rows.map((row, index) => {
      const fault = disagreement(
        row,
        findings.filter(({ resource }) => resource === nameOf(row)),
        kindOf(row).api(cloud).nodes(nameOf(row)),
      );
      return fault && `Line ${index + 1} (${row.edit}) ${fault}.`;
    });
    printSummary(faults);
  } finally {
    cloud.close();
  }
}

void main(process.argv[2]);
