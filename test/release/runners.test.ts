import assert from "node:assert/strict";
import { scratchFolder, writeFiles } from "../../tools/engine/files";
import { packTarball } from "../../tools/engine/pack";
import { attempt, run } from "../../tools/engine/shell";

const PACKAGES = ["mocha@11.8.0", "jest@30.5.2", "vitest@3.2.4", "typescript@5.9.3", "@pulumi/eks@4.3.0"];

const GROUP = `new pulumi.CustomResource("aws:eks/nodeGroup:NodeGroup", "web", { scalingConfig: { minSize: 1, desiredSize: 9, maxSize: 3 } });`;
const PROGRAMS = {
  "Pulumi.yaml": "name: shop\nruntime: nodejs",
  // The entry point exports a function, and the fault is in a module that it imports.
  "index.ts":
    'import * as pulumi from "@pulumi/pulumi";\nimport "./pool";\nexport = () => void new pulumi.ComponentResource("acme:index:Shop", "shop");',
  "pool.ts": `import * as pulumi from "@pulumi/pulumi";\n${GROUP}`,
  "module.mjs": `import * as pulumi from "@pulumi/pulumi";\nawait Promise.resolve();\n${GROUP}`,
  "eks.ts": `import * as eks from "@pulumi/eks";
import * as pulumi from "@pulumi/pulumi";
const maxSize = new pulumi.Config().requireNumber("maxSize");
const cluster = new eks.Cluster("default", { maxSize });
new eks.ManagedNodeGroup("managed", { cluster, nodeRoleArn: "arn", scalingConfig: { maxSize } });
new eks.NodeGroup("template", { cluster, maxSize });
new eks.NodeGroupV2("own", { cluster, maxSize });`,
};

const CHECKS = `
const blocked = async (program, options) => (await checkProgram(program, options)).map(({ resource }) => resource).sort().join();
for (const program of ["./index", "./module.mjs"]) {
  it("checks " + program + " twice", async () => {
    assert.equal(await blocked(program), "web");
    assert.equal(await blocked(program), "web");
  });
}
it("checks a function twice, with mocks that share variables", async () => {
  let calls = 0;
  const mocks = { newResource: ({ custom }) => void (custom && calls++) };
  const program = () => { setTimeout(() => { ${GROUP} }, 50); };
  assert.equal(await blocked(program, { mocks }), "web");
  assert.equal(await blocked(program, { mocks }), "web");
  assert.equal(await blocked("./index.ts", { mocks }), "web");
  assert.equal(calls, 3);
});`;

const asCommonJs = (head, body) =>
  `${head}\nconst assert = require("node:assert/strict");\nconst pulumi = require("@pulumi/pulumi");\nconst { checkProgram } = require("clusterguard/testing");\n${body}`;

const RUNNERS = {
  mocha: ["npx mocha --timeout 120000 mocha.spec.js", /3 passing/],
  jest: ["npx jest --testTimeout 120000 --rootDir . jest.spec.js", /Tests: +3 passed/],
  vitest: ["npx vitest run --testTimeout 120000 vitest.spec.mjs", /Tests +3 passed/],
  "node --test": ["node --test --test-reporter tap node.spec.js", /# pass 3/],
};

describe("clusterguard/testing, installed in a project of its own", function () {
  this.timeout(900_000);
  const cwd = scratchFolder();
  const env = { ...process.env, NO_COLOR: "1", npm_config_local_prefix: undefined };

  before(async () => {
    writeFiles(cwd, {
      ...PROGRAMS,
      "package.json": "{}",
      "mocha.spec.js": asCommonJs("", CHECKS),
      "jest.spec.js": asCommonJs("", CHECKS),
      "node.spec.js": asCommonJs('const { it } = require("node:test");', CHECKS),
      "vitest.spec.mjs": `import { it } from "vitest";\nimport assert from "node:assert/strict";\nimport * as pulumi from "@pulumi/pulumi";\nimport { checkProgram } from "clusterguard/testing";\n${CHECKS}`,
    });
    // Provider SDKs download their plugins from install scripts.
    const flags = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"];
    await run("npm", ["install", ...flags, await packTarball(), ...PACKAGES], { cwd, env });
  });

  for (const [runner, [command, summary]] of Object.entries(RUNNERS)) {
    it(`runs the whole program in every call, under ${runner}`, async () => {
      const { exitCode, output } = await attempt("sh", ["-c", command], { cwd, env });
      assert.equal(exitCode, 0, output);
      assert.match(output, summary);
    });
  }

  it("judges each component of the real @pulumi/eks 4", async () => {
    const script = `require("clusterguard/testing")
      .checkProgram("./eks.ts", { stackConfig: { maxSize: process.argv[1] }, timeoutSeconds: 300 })
      .then((findings) => console.log(JSON.stringify(findings.map(({ policy, resource }) => policy + " " + resource).sort())));`;
    const withMaximum = async (size) => JSON.parse(await run("node", ["-e", script, size], { cwd, env }));
    assert.deepEqual(
      await withMaximum("1"),
      ["default", "managed", "own", "template-nodes"].map((name) => `node-pool-size-range ${name}`),
    );
    assert.deepEqual(await withMaximum("2"), []);
  });
});
