import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import { checkProgram } from "../../testing";
import { scratchFolder, writeFiles } from "../../tools/engine/files";

const TYPE = "aws:eks/nodeGroup:NodeGroup";
const group = (name, desiredSize: unknown = 9, opts = {}) =>
  new pulumi.CustomResource(
    TYPE,
    name,
    { scalingConfig: { minSize: 1, desiredSize, maxSize: 3 }, arn: undefined },
    opts,
  );
const blocked = async (program, options = {}) =>
  (await checkProgram(program, options)).map(({ policy, resource }) => `${policy} ${resource}`);

/** What a policy sees of each node group. */
async function seen(program, look, options = {}) {
  const views = [];
  const validateResource = (args) => void (args.type === TYPE && views.push(look(args)));
  await checkProgram(program, {
    policies: [{ name: "spy", description: "Looks.", validateResource }],
    ...options,
  });
  return views;
}

describe("checkProgram", () => {
  it("gives policies the engine's URNs, parents and options", async () => {
    const program = () => {
      const top = new pulumi.ComponentResource("acme:index:Top", "top");
      group("web", 2, {
        parent: new pulumi.ComponentResource("acme:index:Team", "team", {}, { parent: top }),
        ignoreChanges: ["tags"],
        protect: true,
      });
    };
    assert.deepEqual(
      await seen(program, ({ urn, opts }) => [urn, opts.parent, opts.ignoreChanges, opts.protect], {
        project: "shop",
        stack: "dev",
      }),
      [
        [
          `urn:pulumi:dev::shop::acme:index:Top$acme:index:Team$${TYPE}::web`,
          "urn:pulumi:dev::shop::acme:index:Top$acme:index:Team::team",
          ["tags"],
          true,
        ],
      ],
    );
  });

  it("gives each resource its explicit or default provider", async () => {
    const program = () => {
      const first = group("a", 2, { version: "6.1.0" });
      group("b", 2, {
        dependsOn: first,
        provider: new pulumi.ProviderResource("aws", "west", { region: "us-west-2" }),
      });
    };
    assert.deepEqual(
      await seen(program, ({ provider }) => [provider.name, { ...provider.props }], {
        stackConfig: { "aws:region": "eu-west-1" },
      }),
      [
        ["default_6_1_0", { region: "eu-west-1", version: "6.1.0" }],
        ["west", { region: "us-west-2" }],
      ],
    );
  });

  it("treats outputs as unknown, unless the mocks give them", async () => {
    const program = () => void group("b", group("a", 2)["arn"]);
    const mocks = { newResource: ({ name, inputs }) => ({ id: name, state: { ...inputs, arn: 9 } }) };
    assert.deepEqual(await blocked(program), []);
    assert.deepEqual(await blocked(program, { mocks }), ["node-pool-size-range b"]);
  });

  it("gives a reference to a resource as its id", async () => {
    const mocks = { newResource: ({ name, inputs }) => ({ id: `id-${name}`, state: inputs }) };
    assert.deepEqual(
      await seen(
        () => void group("b", group("a", 2)),
        ({ props }) => props.scalingConfig.desiredSize,
        { mocks },
      ),
      [2, "id-a"],
    );
  });

  it("reads secrets and the stack's config", async () => {
    const program = () => void group("web", new pulumi.Config().requireSecretNumber("size"));
    assert.deepEqual(await blocked(program, { stackConfig: { size: 9 } }), ["node-pool-size-range web"]);
  });

  it("waits for resources that are declared late", async () => {
    const program = () => {
      group("early", 2);
      pulumi.output(readFile(__filename).then(() => sleep(30))).apply(() => void group("late"));
    };
    assert.deepEqual(await blocked(program), ["node-pool-size-range late"]);
  });

  it("keeps two programs apart, and leaves the caller's own mocks alone", async () => {
    await pulumi.runtime.setMocks(
      { newResource: () => ({ id: "", state: {} }), call: () => ({}) },
      "mine",
      "own",
    );
    const results = await Promise.all([blocked(() => void group("a")), blocked(() => void group("b"))]);
    assert.deepEqual(results, [["node-pool-size-range a"], ["node-pool-size-range b"]]);
    assert.equal(pulumi.getProject(), "mine");
  });

  describe("with a program that fails", () => {
    const fail = () => {
      throw new Error("broken program");
    };
    it("rejects if it throws", () => assert.rejects(checkProgram(fail), /broken program/));
    it("rejects if an apply throws", () =>
      assert.rejects(
        checkProgram(() => void group("web", pulumi.output(1).apply(fail))),
        /broken program/,
      ));
    it("rejects if a timer throws", () =>
      assert.rejects(
        checkProgram(() => void setTimeout(fail, 5)),
        /broken program/,
      ));
    it("rejects if the mocks throw", () =>
      assert.rejects(
        checkProgram(() => void group("web"), { mocks: { newResource: fail } }),
        /broken program/,
      ));
    it("rejects a duplicate", () =>
      assert.rejects(
        checkProgram(() => void [group("web"), group("web")]),
        /Two resources have the URN/,
      ));
    it("rejects if it declares nothing", () =>
      assert.rejects(
        checkProgram(() => undefined),
        /registered no resources/,
      ));
    it("gives the test runner its listeners back", async () => {
      const before = process.listeners("unhandledRejection");
      await assert.rejects(checkProgram(fail));
      assert.deepEqual(process.listeners("unhandledRejection"), before);
    });
  });

  describe("with a path", () => {
    function project(files) {
      const folder = scratchFolder();
      const pool = `const { CustomResource } = require(${JSON.stringify(require.resolve("@pulumi/pulumi"))});
        const desiredSize = Number(require("fs").readFileSync("size.txt"));
        new CustomResource("${TYPE}", "web", { scalingConfig: { minSize: 1, desiredSize, maxSize: 3 } });`;
      writeFiles(folder, { "Pulumi.yaml": "", "size.txt": "9", "src/pool.js": pool, ...files });
      return join(folder, "src");
    }

    it("runs the program and its modules again each time, in the project's folder", async () => {
      const program = project({ "src/index.js": 'require("./pool");' });
      const cwd = process.cwd();
      assert.deepEqual(await blocked(program), ["node-pool-size-range web"]);
      assert.deepEqual(await blocked(program), ["node-pool-size-range web"]);
      assert.equal(process.cwd(), cwd);
    });

    it("calls a program that exports a function", async () => {
      assert.deepEqual(
        await blocked(project({ "src/index.js": 'module.exports = async () => { require("./pool"); };' })),
        ["node-pool-size-range web"],
      );
    });
  });
});
