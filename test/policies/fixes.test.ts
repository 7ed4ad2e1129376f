import assert from "node:assert/strict";
import ts from "typescript";
import { allFixes, CATALOGUES, nodesOf, SOURCES } from "../support/sources";

const VERB =
  "add|analyse|bring|call|capture|change|check|correct|define|drop|exempt|give|grant|ignore|keep|leave|lift|lower|" +
  "make|move|pass|put|raise|read|remove|renew|replace|resize|restore|run|scale|set|split|start|try|turn|upgrade|use|write";
/** An order at the start of a sentence, or after a condition. */
const INSTRUCTION = new RegExp(`(?:^|[.;:] |\\b(?:If [^,.]+,|Or|Then|First|Otherwise) )(?:${VERB}) `, "i");

const isMetadata = (node: ts.Node) =>
  ts.isPropertyAssignment(node) && /^(description|displayName)$/.test(node.name.getText());

const textsIn = (file: string) =>
  nodesOf(file)
    .filter((node) => ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node))
    .filter((node) => !ts.findAncestor(node, isMetadata))
    .map(({ text }) => text);

describe("fixes", () => {
  it("stand in the catalogues, and in no other source", () => {
    const stray = SOURCES.filter((file) => !CATALOGUES.includes(file)).flatMap(textsIn);
    assert.deepEqual(
      stray.filter((text) => INSTRUCTION.test(text)),
      [],
    );
  });

  it("each have a name of their own, by which the tests' ledger knows them", () => {
    const names = allFixes().map(({ name }) => name);
    assert.deepEqual(names, [...new Set(names)]);
  });
});
