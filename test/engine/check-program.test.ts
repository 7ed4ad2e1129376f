import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { checkProgram } from "clusterguard/testing";
import { CHECKOUT, scratchFolder, writeFiles } from "../../tools/engine/files";
import { projectWith } from "./programs";

// A program's file runs in a process of its own, which loads the built package.

const GROUP = `const group = (name, desiredSize = 9) =>
  new pulumi.CustomResource("aws:eks/nodeGroup:NodeGroup", name, { scalingConfig: { minSize: 1, desiredSize, maxSize: 3 }, arn: undefined });`;
const commonJs = (body) => `const pulumi = require("@pulumi/pulumi");\n${GROUP}\n${body}`;
const esModule = (body) => `import * as pulumi from "@pulumi/pulumi";\n${GROUP}\n${body}`;

function project(files) {
  const folder = scratchFolder();
  symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"));
  writeFiles(folder, { "Pulumi.yaml": "name: shop\nruntime: nodejs", "package.json": "{}", ...files });
  return folder;
}
const script = (body) => project({ "index.js": commonJs(body) });
const blocked = async (program, options = {}) =>
  (await checkProgram(program, options)).map(({ resource }) => resource);

describe("checkProgram with a path", () => {
  it("runs the program and its modules again each time, in the project's folder", async () => {
    const folder = project({
      "size.txt": "9",
      "src/index.ts": 'import "./pool";',
      "src/pool.js": commonJs('group("web", Number(require("fs").readFileSync("size.txt")));'),
    });
    assert.deepEqual(await blocked(join(folder, "src")), ["web"]);
    writeFiles(folder, { "size.txt": "2" });
    assert.deepEqual(await blocked(join(folder, "src/index.ts")), []);
  });

  const AWAITING = esModule('await new Promise((done) => setTimeout(done, 20));\ngroup("web");');
  const MODULE = { "package.json": '{ "type": "module" }' };
  for (const [title, entry, text, more] of [
    ["an ES module with top-level await", "index.js", AWAITING, MODULE],
    ["the same in TypeScript", "index.ts", `// @ts-nocheck\n${AWAITING}`, MODULE],
    ["the same outside a package of modules", "index.mjs", AWAITING],
    [
      "an ES module that exports a function",
      "index.mjs",
      esModule('export default () => void group("web");'),
    ],
    [
      "a program that exports a function",
      "index.js",
      commonJs('module.exports = async () => void group("web");'),
    ],
  ]) {
    it(`runs ${title} (long)`, async () =>
      assert.deepEqual(
        await blocked(join(project({ [entry]: text, ...more }), entry), { timeoutSeconds: 170 }),
        ["web"],
      ));
  }

  it("gives Node the project's own arguments", async () => {
    const folder = project({
      "Pulumi.yaml": "name: shop\nruntime:\n  name: nodejs\n  options:\n    nodeargs: --require ./size.js",
      "size.js": "globalThis.size = 9;",
      "index.js": commonJs('group("web", globalThis.size ?? 2);'),
    });
    assert.deepEqual(await blocked(folder), ["web"]);
  });

  it("sees what a timer declares, and what is declared as the process is about to end", async () => {
    const program = script(
      'setTimeout(() => group("late"), 200); process.once("beforeExit", () => group("last"));',
    );
    assert.deepEqual(await blocked(program), ["late", "last"]);
  });

  it("ends although the program leaves an interval running", async () =>
    assert.deepEqual(await blocked(script('group("web"); setInterval(() => {}, 100);')), ["web"]));

  const WITH_CALL = `
    const first = group("a", pulumi.secret(2));
    group("b", first.arn);
    group("c", pulumi.runtime.invoke("aws:index:getSize", { of: first }).then((result) => result?.size ?? 2));`;

  it("runs the test's mocks in the test's own process", async () => {
    const seen = [];
    const mocks = {
      newResource: ({ name, inputs }) =>
        name === "a" ? { id: "id-a", state: { ...inputs, arn: 9 } } : undefined,
      call: async ({ token, inputs }) => (seen.push([token, inputs]), { size: 8 }),
    };
    assert.deepEqual((await blocked(script(WITH_CALL), { mocks })).sort(), ["b", "c"]);
    assert.deepEqual(seen, [["aws:index:getSize", { of: "id-a" }]]);
  });

  it("answers a call that has no mock", async () => assert.deepEqual(await blocked(script(WITH_CALL)), []));

  for (const [title, body, error, options] of [
    ["throws", 'throw new RangeError("broken");', { name: "RangeError", message: "broken" }],
    [
      "throws in an apply",
      'group("web", pulumi.output(1).apply(() => { throw "broken"; }));',
      { message: "broken" },
    ],
    ["declares nothing", "", /registered no resources/],
    [
      "ends its process",
      'group("web"); console.error("Bye."); process.exit(0);',
      /ended early, with code \d.\nBye/,
    ],
    ["waits for ever", 'group("web"); module.exports = () => new Promise(() => {});', /never finishes/],
    ["has an input that never comes", 'group("a", 2); group("b", new Promise(() => {}));', /never finishes/],
    ["loops for ever", "for (;;);", /did not finish in 3 s/, { timeoutSeconds: 3 }],
    [
      "meets a mock that throws",
      'group("web");',
      /broken/,
      { mocks: { newResource: () => assert.fail("broken") } },
    ],
  ]) {
    it(`rejects if the program ${title} (long)`, () =>
      assert.rejects(checkProgram(script(body), options), error));
  }

  it("reads a stack's file as Pulumi does", async () => {
    const own = await projectWith({});
    const files = {
      "Pulumi.yaml": `name: shop
runtime: nodejs
config:
  short: 3
  list: [1, a]
  typed: { type: integer, default: 4 }
  overridden: { default: 5 }
  shop:named: { default: true }
  aws:region: eu-west-1
  aws:defaultTags: { value: { tags: { team: shop } } }
`,
      "Pulumi.dev.yaml": `\uFEFFconfig:\r
  shop:overridden: 0\r
  bare: "007"\r
  shop:pools: [{ min: 0, name: a }]\r
  aws:region: eu-north-1\r
`,
    };
    writeFiles(own.folder, files);
    const inPulumi = Object.entries(JSON.parse(await own.must(["config", "--json"]))).map(
      ([key, { value }]) => [key, value],
    );

    const folder = project(files);
    writeFiles(folder, {
      "index.js": commonJs(
        'new pulumi.CustomResource("acme:index:Seen", pulumi.getProject() + "/" + pulumi.getStack(), pulumi.runtime.allConfig());',
      ),
    });
    const seen = {};
    const newResource = ({ type, name, inputs }) =>
      void (type === "acme:index:Seen" && (seen[name] = inputs));
    await checkProgram(folder, { stackFile: join(folder, "Pulumi.dev.yaml"), mocks: { newResource } });
    assert.deepEqual(seen, { "shop/dev": Object.fromEntries(inPulumi) });
  });
});
