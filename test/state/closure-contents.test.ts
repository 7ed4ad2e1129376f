import assert from "node:assert/strict";
import { runtime, secret } from "@pulumi/pulumi";
import { codeReader } from "../support/code-reader";
import closures from "../fixtures/closures.json";

function read(code) {
  const verdict = codeReader().read("node-provider", code);
  return "paths" in verdict
    ? verdict.paths.map(({ holder, path }) => [holder?.shown, path])
    : verdict.unreadable;
}

describe("closures", () => {
  it("names the keys that the source names, and none that may be part of a secret", async () => {
    const named = { tls: { ca: "/home/dana/a" } };
    const tokens = secret({ hunter2: { swordfish: "/home/dana/b" } });
    const { text } = await runtime.serializeFunction(() => [named.tls.ca, tokens.get()], {
      allowSecrets: true,
    });
    assert.deepEqual(read(text), [
      ["named.tls.ca", "/home/dana/a"],
      ["tokens.value.*.*", "/home/dana/b"],
    ]);
  });

  it("takes a declaration that the serializer never writes for source", () =>
    assert.deepEqual(read('const a = { file: "/home/dana/a" }; var __b = { hunter2: "/home/dana/b" };'), [
      ["a.file", "/home/dana/a"],
      [undefined, "/home/dana/b"],
    ]));

  describe("from the real serializer", () => {
    const EXPECTED = {
      constant: [["yamlPath", "/home/dana/shop/net.yaml"]],
      nestedObject: [["cfg.tls.ca", "/home/dana/shop/ca.pem"]],
      array: [["files[1]", "/home/dana/shop/b.sql"]],
      objectKey: [["hashes", "/home/dana/shop/a.sql"]],
      classField: [["provider.dir", "/home/dana/shop/site"]],
      secret: [["key.value", "/home/dana/shop/key"]],
      command: [["command", "/home/dana/shop/seed.sql"]],
      insideBody: [["readFileSync()", "/home/dana/shop/inside.txt"]],
      homeVariable: [["env.HOME", "/home/dana"]],
      windows: [["seed", "C:\\Users\\Dana Lee\\shop\\seed.sql"]],
      json: [["settings", "\\\\\\\\fs01\\\\team\\\\net.yaml"]],
      unstable: [],
      harmless: [],
    };
    for (const [name, code] of Object.entries(closures))
      it(`reads ${name}`, () => assert.deepEqual(read(code), EXPECTED[name]));
  });

  describe("in function bodies", () => {
    const PATH = "/home/dana/a";
    const HOLDERS = {
      "const file = 'P';": "file",
      "const file = `P/${name}`;": "file",
      "const file = `cat ${flag} P`;": "file",
      "const file = String.raw`P`;": "file",
      "const file = tag`P`;": "file",
      "const file = 'P' + name;": "file",
      "const file = 'cat ' + 'P';": "file",
      "const file = tool + ' --file=' + 'P';": "file",
      "const file = given ?? (isSet ? 'P' : '');": "file",
      "const file = { 'key with hunter2': 'P' };": "file",
      "const file = { 'ca': ['P'] };": "file.*[0]",
      "this.settings.file = 'P';": "settings.file",
      "open('P');": "open()",
      "open({ cwd: 'P' });": "cwd",
      "open(['P']);": undefined,
      "(() => {})('P');": undefined,
      "if (file === 'P') {}": undefined,
      "var __a = { file: 'P' }; var __b = [__a]; with ({ list: __b, again: __b }) {}": "list[0].file",
      "var __a = { file: 'P' }; __a.self = 1; use(__a);": "*.file",
      "const a = 1; const a = 2; super.x(); this.#hidden; import.meta.url; /(/; return 'P';": undefined,
    };
    for (const [code, holder] of Object.entries(HOLDERS)) {
      it(`names ${holder} in ${code}`, () => {
        assert.deepEqual(
          read(`function f() { ${code.replace("P", PATH)} }`).map(([name, path]) => [
            name,
            path.replace(/\/$/, ""),
          ]),
          [[holder, PATH]],
        );
      });
    }

    for (const code of [
      "// P",
      "/* P */",
      "host + 'P';",
      "'/api' + 'P';",
      "`${host}P`;",
      "new RegExp('P');",
      "fetch('P');",
    ]) {
      it(`passes ${code}`, () => assert.deepEqual(read(code.replace("P", PATH)), []));
    }

    it("keeps the backslashes of a raw template", () => {
      assert.deepEqual(read("function f() { seed = String.raw`C:\\Users\\dana\\new` }"), [
        ["seed", "C:\\Users\\dana\\new"],
      ]);
    });

    it("reads a long string as it reads a short one", () => {
      for (const padding of ["", "\\t".repeat(10_000)]) {
        for (const literal of [
          `"${padding}\\"\\n${PATH}"`,
          `"${padding}\\x20${PATH}"`,
          `'${padding}" ${PATH}'`,
        ])
          assert.deepEqual(read(`function f() { file = ${literal}; next = "${PATH}2"; }`), [
            ["file", PATH],
            ["next", `${PATH}2`],
          ]);
        assert.equal(read(`a;\n"${padding}`), "it is not valid JavaScript (line 2)");
      }
    });

    it("bounds the name of a variable that holds itself", () => {
      const [[holder]] = read(
        `function f() { var __a = { ${"f".repeat(70)}: '${PATH}' }; __a.${"s".repeat(70)} = __a; }`,
      );
      assert.equal(holder.length, 80);
    });
  });

  describe("that cannot be read", () => {
    it("gives the line of a syntax error, and none of its text", () =>
      assert.equal(read("a;\nhunter2 hunter2"), "it is not valid JavaScript (line 2)"));
    it("refuses deep nesting", () =>
      assert.equal(read("[".repeat(100_000)), "it is nested deeper than the parser can go"));
    it("takes 16 MiB", () => assert.deepEqual(read(`//${"x".repeat(16 * 1024 * 1024 - 2)}`), []));
    it("refuses a byte more", () =>
      assert.equal(read(`//é${"x".repeat(16 * 1024 * 1024 - 3)}`), "it is larger than 16 MiB"));
  });

  it("parses a text once", () => {
    const reader = codeReader();
    assert.equal(
      reader.read("node-provider", closures.constant),
      reader.read("node-provider", closures.constant),
    );
    assert.notEqual(
      reader.read("node-provider", closures.constant),
      reader.read("lambda-callback", closures.constant),
    );
  });
});
