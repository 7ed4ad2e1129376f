import assert from "node:assert/strict";
import ts from "typescript";
import { fixIds, makesFix, sourceNodes } from "../support/sources";

const VERB =
  "add|analyse|bring|call|capture|change|check|correct|define|drop|exempt|give|grant|ignore|keep|leave|lift|lower|" +
  "make|move|pass|put|raise|read|remove|renew|replace|resize|restore|run|scale|set|split|start|try|turn|upgrade|use|write";
/** An order at the start of a sentence, or after a condition. */
const INSTRUCTION = new RegExp(`(?:^|[.;:] |\\b(?:If [^,.]+,|Or|Then|First|Otherwise) )(?:${VERB}) `, "i");

const isMetadata = (node: ts.Node) =>
  ts.isPropertyAssignment(node) &&
  /^(description|displayName|summary|remediationSteps)$/.test(node.name.getText());

describe("fixes", () => {
  let nodes: ts.Node[];
  before(() => (nodes = sourceNodes()));

  it("are data, and no other text of a rule gives an order", () => {
    const isAdvice = (node: ts.Node) =>
      makesFix(node) || (ts.isCallExpression(node) && /^(noting|andThen)$/.test(node.expression.getText()));
    const others = nodes
      .filter((node) => ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node))
      .filter((node) => !ts.findAncestor(node, (each) => isMetadata(each) || isAdvice(each)));
    assert.deepEqual(
      others.map(({ text }) => text).filter((text) => INSTRUCTION.test(text) && text !== "Run `"),
      [],
    );
  });

  it("each have an id of their own, by which the tests' ledger knows them", () => {
    const ids = fixIds(nodes);
    assert.deepEqual(ids, [...new Set(ids)]);
  });
});
