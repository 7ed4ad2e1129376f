import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { placer } from "../../cli/positions";
import { scratchFolder, writeFiles } from "../../tools/engine/files";
import { urnOf } from "../support/results";

describe("the position of a resource", () => {
  const above = scratchFolder();
  const project = join(above, "repository/infra");
  const files = [
    "index.ts",
    "my pools#.ts",
    "../lib/pools.ts",
    "../../outside.ts",
    "node_modules/a/index.js",
  ];
  before(() => {
    writeFiles(project, Object.fromEntries(files.map((file) => [file, ""])));
    writeFiles(project, { "../.git": "", "venv/lib/site-packages/a.py": "" });
  });

  const made = (name, ...frames) => ({
    urn: urnOf(name),
    sourcePosition: frames[0] && `project:///${frames[0]}`,
    stackTrace: frames.map((frame) => (frame ? { sourcePosition: `project:///${frame}` } : {})),
  });
  function place(resources, folder?) {
    const { position } = placer(resources, folder)(urnOf("api"));
    return position && `${position.file}:${position.line}`;
  }

  for (const [title, frames, inRepository, withoutFolder] of [
    ["is its own line", ["index.ts#7,16"], "infra/index.ts:7", "index.ts:7"],
    ["needs no column", ["index.ts#5"], "infra/index.ts:5", "index.ts:5"],
    ["is decoded", ["my%20pools%23.ts#2,1"], "infra/my pools#.ts:2", "my pools#.ts:2"],
    ["may leave the project", ["../lib/pools.ts#3,1"], "lib/pools.ts:3", null],
    ["never leaves the repository", ["../../outside.ts#3,1"], null, null],
    [
      "is never an absolute path",
      ["/home/ana/a.ts#1", "C:/Users/ana/a.ts#1", "..%5C..%5Cana.ts#1"],
      null,
      null,
    ],
    ["is no file that is gone", ["gone.ts#3,1"], null, "gone.ts:3"],
    ["has a line", ["index.ts#0", "index.ts"], null, null],
    [
      "is the first caller outside the libraries",
      ["node_modules/a/index.js#1,1", "", "venv/lib/site-packages/a.py#2", "index.ts#9,1", "index.ts#20,1"],
      "infra/index.ts:9",
      "index.ts:9",
    ],
  ] as const) {
    it(title, () => {
      const resources = [made("api", ...frames)];
      assert.deepEqual([place(resources, project), place(resources)], [inRepository, withoutFolder]);
    });
  }

  it("is found from a project that is reached through a link", () => {
    symlinkSync(join(above, "repository"), join(above, "link"));
    for (const frame of ["../../repository/infra/index.ts#7,1", "index.ts#7"])
      assert.equal(place([made("api", frame)], join(above, "link/infra")), "infra/index.ts:7");
  });

  it("is that of the nearest ancestor with one", () => {
    const resources = [
      made("platform", "index.ts#1,1"),
      { ...made("cluster", "index.ts#4,1"), parent: urnOf("platform") },
      { ...made("group", "../../../../snapshot/eks/bin/a.js#9,1"), parent: urnOf("cluster") },
      { urn: urnOf("api"), parent: urnOf("group") },
    ];
    assert.equal(place(resources, project), "infra/index.ts:4");
  });

  it("is where a subclass is used, and comes with the line that made its component", () => {
    writeFiles(project, {
      "seed.ts":
        'class Seed extends pulumi.dynamic.Resource {\n  super(provider, name, {});\n  new Seed("api", { token: "hunter2" });\nnew Site("shop");',
    });
    const resources = [
      made("site", "seed.ts#4,1"),
      { ...made("api", "seed.ts#2,3", "seed.ts#3,3", "index.ts#1,1"), parent: urnOf("site") },
    ];
    assert.deepEqual(placer(resources, project)(urnOf("api")), {
      position: { file: "infra/seed.ts", line: 3 },
      excerpt: 'new Seed("api" …',
      related: [{ file: "infra/seed.ts", line: 4, label: "from" }],
    });
  });

  for (const [line, excerpt] of [
    ['const web = new aws.eks.NodeGroup("web", {', 'const web = new aws.eks.NodeGroup("web", {'],
    ["pool = gcp.container.NodePool(", "pool = gcp.container.NodePool("],
    ['const key = "hunter2"; new Pool("web", {', undefined],
    ['new Pool({ key: "hunter2" })', "new Pool( …"],
    ['key = "hunter2"', undefined],
  ]) {
    it(`shows no argument but the name in ${line}`, () => {
      writeFiles(project, { "line.ts": `\uFEFF${line}\r\n` });
      assert.equal(placer([made("api", "line.ts#1,1")], project)(urnOf("api")).excerpt, excerpt);
    });
  }

  it("is none in a state of the wrong shape, or with a circle of parents", () => {
    const resources = [
      { urn: urnOf("api"), parent: urnOf("web"), sourcePosition: 7, stackTrace: [null] },
      { urn: urnOf("web"), parent: urnOf("api"), stackTrace: "index.ts" },
    ];
    assert.equal(place(resources, project), null);
  });
});
