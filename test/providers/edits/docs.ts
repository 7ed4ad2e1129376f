import { runInNewContext } from "node:vm";
import { blocks, section } from "../../support/docs";
import type { EditCase } from "../support/edit-case";
import { eksGroup, gkePool } from "../support/kinds";

/** The resources that one side of a diff declares. `without` starts the lines of the other side. */
function declaredIn(diff: string, without: "+" | "-") {
  const resources = [];
  const of = (kind) =>
    function (_name, inputs, options) {
      resources.push({ kind, ...JSON.parse(JSON.stringify({ inputs, ...options })) });
    };
  const lines = diff.split("\n").filter((line) => !line.startsWith(without));
  runInNewContext(lines.map((line) => line.slice(1)).join("\n"), {
    aws: { eks: { NodeGroup: of(eksGroup) } },
    gcp: { container: { NodePool: of(gkePool) } },
  });
  return resources;
}

function example(policy: string, heading: string, outcome: Pick<EditCase, "plain" | "refreshed">): EditCase {
  const [diff] = blocks(section(`docs/policies/${policy}.md`, heading), "diff");
  const [[before], [after, added]] = [declaredIn(diff, "+"), declaredIn(diff, "-")];
  return {
    title: `the ${heading.toLowerCase()} example of ${policy}`,
    ...before,
    scaledTo: 30,
    edit: { ...after, add: added && { kind: added.kind, inputs: () => added.inputs } },
    ...outcome,
  };
}

export const AWS_EXAMPLES = [
  example("node-pool-edit-safe", "Incorrect", { plain: ["shrinks: from 30 nodes to 2"] }),
  example("node-pool-edit-safe", "Correct", {
    plain: ["shrinksFromStaleState"],
    refreshed: ["shrinksOtherWay"],
  }),
];

export const GKE_EXAMPLES = [
  example("node-pool-kept", "Incorrect", { plain: ["recycled: the pool's 30 nodes"] }),
  example("node-pool-kept", "Correct", { plain: [] }),
];
