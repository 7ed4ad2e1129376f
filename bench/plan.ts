import { join } from "node:path";
import { CHECKOUT, scratchFolder, writeFiles } from "../tools/engine/files";
import { attempt } from "../tools/engine/shell";
import { alternate, printHeader, printRow, ratios, seconds, summary } from "./statistics";

const ROUNDS = 3;
const SIZES = ["500", "5000", "50000"] as const;

/** A cluster with four groups and their templates, in a module of its own. One group in twenty shrinks. */
function changeOf(index: number): object {
  const [module, place] = [Math.floor(index / 10), index % 10];
  const sizes = (desired_size: number): object[] => [{ min_size: 1, desired_size, max_size: 40 }];
  const name = `r${index}`;
  const group = {
    ...{ cluster_name: `r${module * 10}`, node_group_name: name, version: "1.33", scaling_config: sizes(30) },
    launch_template: [{ name: `r${index + 1}`, version: "1" }],
  };
  const [type, before] =
    place === 0
      ? ["aws_eks_cluster", { name, version: "1.33" }]
      : place === 9
        ? ["aws_s3_bucket", { bucket: name }]
        : place % 2 === 1
          ? ["aws_eks_node_group", group]
          : ["aws_launch_template", { name }];
  const shrinks = index % 50 === 1;
  return {
    ...{ address: `module.m[${module}].${type}.r${place}`, module_address: `module.m[${module}]` },
    ...{ mode: "managed", type, name: `r${place}` },
    change: {
      actions: [shrinks ? "update" : "no-op"],
      before,
      after: { ...before, ...(shrinks && { scaling_config: sizes(2) }) },
    },
  };
}

export async function printPlan(): Promise<void> {
  const cwd = scratchFolder();
  for (const size of SIZES) {
    const resource_changes = Array.from({ length: Number(size) }, (_, index) => changeOf(index));
    writeFiles(cwd, { [size]: JSON.stringify({ format_version: "1.2", resource_changes }) });
  }
  const times = await alternate(SIZES, ROUNDS, (size) =>
    seconds(async () => {
      const { stdout, output } = await attempt("node", [join(CHECKOUT, "dist/cli/main.js"), "plan", size], {
        cwd,
      });
      if (!stdout.includes(`Blocked: ${(Number(size) / 50).toLocaleString("en")} findings block.`))
        throw new Error(output.slice(-2000));
    }),
  );
  printHeader("clusterguard plan", "Resources", "s", "Over a tenth as many");
  for (const [index, size] of SIZES.entries()) {
    const smaller = SIZES[index - 1];
    printRow(size, summary(times[size], 1), smaller ? summary(ratios(times[size], times[smaller]), 1) : "");
  }
}
