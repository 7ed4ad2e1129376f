import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { CHECKOUT } from "../../tools/engine/files";

/** Every node of the syntax trees of the rules' sources. */
export function sourceNodes() {
  const nodes: ts.Node[] = ["core", "clouds", "state", "policies"]
    .flatMap((folder) =>
      readdirSync(join(CHECKOUT, folder), { recursive: true, encoding: "utf8" }).map((file) =>
        join(CHECKOUT, folder, file),
      ),
    )
    .filter((file) => file.endsWith(".ts"))
    .map((file) => ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true));
  for (const node of nodes) ts.forEachChild(node, (child) => void nodes.push(child));
  return nodes;
}

export const makesFix = (node: ts.Node): node is ts.CallExpression =>
  ts.isCallExpression(node) && /^(safe|disrupts|losesNodes)$/.test(node.expression.getText());

export const fixIds = (nodes = sourceNodes()) =>
  nodes.filter(makesFix).map(({ arguments: [id] }) => JSON.parse(id.getText()) as string);
