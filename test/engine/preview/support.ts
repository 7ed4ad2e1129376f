import assert from "node:assert/strict";
import { join } from "node:path";
import { CHECKOUT, scratchFolder, writeFiles } from "../../../tools/engine/files";
import { type CommandOptions, type CommandRun, runCommand } from "../../support/command";
import { sdkFor } from "../programs";

export const GROUP = "aws:eks/nodeGroup:NodeGroup";

/** A program whose statements are on lines 3 and on. */
export const script = (...statements: string[]) => ({
  "index.js": [
    `const pulumi = require("${sdkFor(statements.join())}");`,
    "class Any extends pulumi.CustomResource {}",
    ...statements,
  ].join("\n"),
});

export const group = (name: string, minSize: number, desiredSize: number, maxSize: number, options = "{}") =>
  `new Any("${GROUP}", ${JSON.stringify(name)}, ${JSON.stringify({ scalingConfig: { minSize, desiredSize, maxSize } })}, ${options});`;

/** The path of a new file outside the project. */
export function saved(name: string, text: string) {
  const folder = scratchFolder();
  writeFiles(folder, { [name]: text });
  return join(folder, name);
}

/** A module for `--rules`. */
export const rulesFile = (...rules: string[]) =>
  saved(
    "rules.js",
    `const { defineRule, nodePools } = require(${JSON.stringify(join(CHECKOUT, "dist/policies"))});
    exports.rules = [${rules.join(",")}].map(defineRule);`,
  );

export const preview = (project, args: string[] = [], options?: CommandOptions) =>
  runCommand(project, ["preview", ...args], options);

/** Asserts the exit code, and each finding as "resource policy messageId level file:line waiver". */
export function assertPreview(run: CommandRun, exitCode: number, ...findings: string[]) {
  const found = run.findings.map(({ resource, policy, messageId, level, position, exemption }) =>
    [
      resource,
      policy,
      messageId ?? "-",
      level,
      position && `${position.file}:${position.line}`,
      exemption?.kind,
    ]
      .filter(Boolean)
      .join(" "),
  );
  assert.deepEqual(
    [run.exitCode, found.sort()],
    [exitCode, findings.sort()],
    `${found.join("\n")}\n${run.output}`,
  );
}
