import assert from "node:assert/strict";
import { codeReader } from "../support/code-reader";
import pickles from "../fixtures/pickles.json";

function read(pickle: string | Buffer) {
  const verdict = codeReader().read("python-provider", pickle.toString("base64"));
  return "paths" in verdict
    ? verdict.paths.map(({ cause, holder, path }) => [holder?.shown ?? cause, path])
    : verdict.unreadable;
}

const raw = (...parts: string[]) => Buffer.from(`\x80\x04${parts.join("")}.`, "latin1");
const text = (value) => `\x8c${String.fromCharCode(value.length)}${value}`;
const global = (module, name) => `${text(module)}${text(name)}\x93`;
const PATH = "/home/dana/a";
const DAMAGED = "its pickle is damaged or cut short";

describe("pickles", () => {
  const MAIN = ["python-source-file", "/home/dana/shop/__main__.py"];
  const EXPECTED = {
    string: [["script", "/home/dana/shop/seed.sql"]],
    bytes: [["raw", "/home/dana/shop/raw.bin"]],
    inList: [["files", "/Users/zoë/red.yaml"]],
    path: [["script", "/home/dana/shop/seed.sql"]],
    windowsPath: [["script", "C:\\Users\\dana\\seed.sql"]],
    classInMain: [MAIN],
    globalInMain: [MAIN, ["SCRIPT", "/home/dana/shop/seed.sql"]],
    nestedClass: [["python-source-file", "/home/dana/shop/library.py"]],
    setInCode: [MAIN],
  };
  for (const [version, samples] of Object.entries(pickles)) {
    for (const [name, pickle] of Object.entries(samples)) {
      // From 3.13 a path is one string, with the separators that it was written with.
      const expected =
        name === "windowsPath" && version.includes("3.13")
          ? [["script", "C:/Users/dana/seed.sql"]]
          : (EXPECTED[name] ?? []);
      it(`reads ${name} from ${version}`, () => assert.deepEqual(read(pickle), expected));
    }
  }

  describe("with code from a file", () => {
    const codeFrom = (file) =>
      read(raw(global("dill._dill", "_create_code"), "(C\x01xK\x01", text(file), text("create"), "tR"));
    for (const file of ["/app/__main__.py", "C:\\infra\\__main__.py", "/usr/src/app/__main__.py"]) {
      it(`reports ${file}`, () => assert.deepEqual(codeFrom(file), [["python-source-file", file]]));
    }
    for (const file of [
      "./__main__.py",
      "<string>",
      "/usr/lib/python3.11/contextlib.py",
      "/usr/local/lib64/python3/a.py",
    ]) {
      it(`passes ${file}`, () => assert.deepEqual(codeFrom(file), []));
    }
  });

  describe("with rarer instructions", () => {
    const eight = (length) => `${String.fromCharCode(length)}\0\0\0\0\0\0\0`;
    const VALUES = {
      "long text": `\x8d${eight(PATH.length)}${PATH}`,
      "long bytes": `\x8e${eight(PATH.length)}${PATH}`,
      bytes: `B\x0c\0\0\0${PATH}`,
      "a long memo": `${text(PATH)}r\0\x01\0\x000j\0\x01\0\0`,
      "a duplicate": `${text(PATH)}20`,
      "numbers of each size": `(M..J....\x82.\x83..\x84....\x8b\x01\0\0\0.\x88\x89${text(PATH)}t`,
      "a dropped mark": `${text(PATH)}(NN1`,
      "a set": `\x8f(${text(PATH)}\x90`,
      "a frozen set": `(${text(PATH)}\x91`,
      "a list": `](N${text(PATH)}e`,
      "keyword arguments": `${global("a", "B")}${text(PATH)}\x85}\x92`,
      "a key that may be a secret": `}${text("hunter2")}${text(PATH)}s`,
      "a key that is no name": `}${text("hunter 2")}${text(PATH)}s`,
    };
    for (const [name, value] of Object.entries(VALUES)) {
      it(`follows ${name}`, () =>
        assert.deepEqual(read(raw("}", text("file"), value, "s")), [["file", PATH]]));
    }
    it("names no key of a map that only a function holds", () =>
      assert.deepEqual(
        read(raw(global("builtins", "setattr"), "}", text("hunter2"), text(PATH), "s\x85R0}")),
        [["python-provider", PATH]],
      ));
    it("joins the arguments of no other class", () => {
      assert.deepEqual(read(raw(global("a", "B"), text("host"), text(PATH), "\x86R")), [
        ["python-provider", PATH],
      ]);
    });
    it("ends at a list that holds itself", () =>
      assert.deepEqual(read(raw("]2a", text(PATH), "a")), [["python-provider", PATH]]));
  });

  describe("that cannot be read", () => {
    const NO_PICKLE = "it is not a Python pickle of protocol 2 to 5";
    it("refuses other bytes", () => assert.equal(read(Buffer.from("\x00\x04N.")), NO_PICKLE));
    it("refuses a later protocol", () => assert.equal(read(Buffer.from([0x80, 6, 0x4e, 0x2e])), NO_PICKLE));
    const BROKEN = {
      "an unknown opcode": "\xff",
      "an empty stack": "0",
      "no top": "2",
      "no mark": "t",
      "no memo": "h\x01",
      "a line without end": "cos",
      "a huge length": "\x8d\xff\xff\xff\xff\xff\xff\xff\xff",
    };
    for (const [name, bytes] of Object.entries(BROKEN))
      it(`refuses ${name}`, () => assert.equal(read(raw(bytes)), DAMAGED));
    it("refuses too many instructions (slow)", () =>
      assert.equal(read(raw("N0".repeat(2_500_000))), "its pickle has more than 5 million instructions"));
    it("refuses too many objects (slow)", () =>
      assert.equal(read(raw("]".repeat(1_000_001))), "its pickle has more than a million objects"));
    it("refuses one that expands without bound (slow)", () => {
      const bomb = raw(
        global("pathlib", "PosixPath"),
        "\x94",
        text("x".repeat(255)),
        "\x94",
        "h\0h\x01\x85R0".repeat(70_000),
      );
      assert.equal(read(bomb), "its pickle expands to more than 16 MiB");
    });
  });

  describe("cut short", () => {
    const samples = Object.values(pickles).flatMap((each) =>
      Object.values(each).map((pickle) => Buffer.from(pickle, "base64")),
    );

    it("refuses every truncation (slow)", () => {
      for (const sample of samples) {
        for (let length = 2; length < sample.length; length++)
          assert.equal(read(sample.subarray(0, length)), DAMAGED);
      }
    });
  });
});
