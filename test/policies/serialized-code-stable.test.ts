import assert from "node:assert/strict";
import { UNKNOWN } from "../../testing";
import {
  callbackOf,
  ENVIRONMENT,
  providerOf,
  pythonProvider,
  PYTHONS,
  serialized,
} from "../support/closures";
import { codeReader, NOW } from "../support/code-reader";
import { assertFindings, code, stable, unchecked } from "../support/findings";
import { dynamic } from "../support/resources";
import { finds, findingsOf, passes } from "../support/table";

const NODE = { code: "node-provider", isIgnored: false };
const PYTHON = { code: "python-provider", isIgnored: false };
const CALLBACK = { code: "lambda-callback", isIgnored: false };
const CLEAN =
  "Then run one pulumi up to clean the state. That updates the resource, or replaces it if the provider's diff() says so.";
const LOST =
  "Pulumi's serializer loses its contents, so the preview passes and the code fails when it first uses it.";
const EVERY_VARIABLE =
  "Every variable goes into state, with any credential among them, and other runs will plan an update.";

const gives = async (resource, ...expected) => assertFindings(await findingsOf(await resource), expected);

/** What the reader finds at `NOW`, as "cause variable". */
async function unstableIn(closure) {
  const verdict = codeReader().read("node-provider", (await serialized(closure)).text);
  assert.ok("unstable" in verdict);
  return verdict.unstable.map(({ cause, variable }) => `${cause} ${variable}`);
}

describe("serialized-code-stable", () => {
  describe("with contents that the serializer loses", () => {
    const regions = new Set(["eu"]);
    const sizes = new Map([["eu", 1]]);
    const launch = new Date(0);
    const key = Buffer.from("a");

    it("reports a Set", () =>
      gives(
        providerOf(() => regions.has("eu")),
        stable("lostContents", { ...NODE, found: ["regions"], type: "Set" }).says(
          `The dynamic provider captures a Set in regions. ${LOST} Capture an array in its place, and make the Set from that inside the function. ${CLEAN}`,
        ),
      ));

    it("reports each type once, in a callback that ignoreChanges keeps", () => {
      const more = new Map();
      return gives(
        callbackOf(() => [sizes.get("eu"), more, launch.getTime()], { ignoreChanges: ["code"] }),
        stable("lostContents", { ...CALLBACK, isIgnored: true, found: ["sizes", "more"], type: "Map" }).says(
          `The callback captures a Map in sizes and more. ${LOST} Capture an array of its entries in its place, and make the Map from that inside the function. ignoreChanges keeps the old code even after the program is repaired. Take that entry out for one update, which also applies any other change that it held back.`,
        ),
        stable("lostContents", { ...CALLBACK, isIgnored: true, found: ["launch"], type: "Date" }),
      );
    });

    it("names five variables, and counts the rest", () => {
      const [a, b, c, d, e, f, g] = Array.from({ length: 7 }, () => new Set());
      const found = ["a", "b", "c", "d", "e"];
      return gives(
        providerOf(() => [a, b, c, d, e, f, g]),
        stable("lostContents", { ...NODE, found, more: 2, type: "Set" }).says(
          `The dynamic provider captures a Set in ${found.join(", ")} and 2 more. ${LOST} Capture an array in its place, and make the Set from that inside the function. ${CLEAN}`,
        ),
      );
    });

    class Registry extends Map {
      first() {
        return this.get(0);
      }
    }
    class Provider {
      seen = new Set();
      create() {
        return this.seen.has(1);
      }
    }
    const [registry, provider] = [new Registry(), new Provider()];
    const settings = Object.freeze({ pool: { sizes }, name: "a" });
    const hidden = { hunter2: launch };
    const resource = { name: "a", __childResources: regions };
    const list = ["eu"];
    const CASES: Record<string, [() => unknown, ...string[]]> = {
      "a Set that is spread": [() => [...regions], "Set regions"],
      "a Date in a template": [() => `${launch}`, "Date launch"],
      "a Buffer": [() => key.toString(), "Buffer key"],
      "a Map in a frozen object": [() => settings.pool.sizes.get("eu"), "Map settings.pool.sizes"],
      "a field of a class": [() => provider, "Set provider.seen"],
      "an instance of a subclass": [() => registry, "Map registry"],
      "no key that the source lacks": [() => hidden, "Date hidden.*"],
      "nothing in a subclass that is made inside": [() => new Registry().first()],
      "nothing in a Set that is made inside": [() => new Set(list).has("eu")],
      "nothing in a method that is borrowed": [() => global.Set.prototype.has.call(new Set(), 1)],
      "nothing in a property that the code leaves alone": [() => settings.name],
      "nothing in the SDK's own fields": [() => resource],
    };
    for (const [title, [closure, ...expected]] of Object.entries(CASES))
      it(`finds ${title}`, async () => assert.deepEqual(await unstableIn(closure), expected));
  });

  describe("with a time", () => {
    const MINUTE = 60_000;
    const at = (offset) => new Date(NOW.getTime() + offset);
    const foundIn = (stamp) => unstableIn(() => stamp);

    it("reports the run's own", async () => {
      // An odd number is on no whole minute.
      const startedAt = 2 * Math.floor(Date.now() / 2) + 1;
      await gives(
        providerOf(() => startedAt),
        stable("capturedTime", { ...NODE, found: ["startedAt"] }).says(
          `The dynamic provider captures the time of this run in startedAt. Every run will plan an update. Read the clock inside the function. ${CLEAN}`,
        ),
      );
    });

    const FORMS = {
      milliseconds: (date) => date.getTime(),
      seconds: (date) => Math.floor(date.getTime() / 1000),
      "seconds with a fraction": (date) => date.getTime() / 1000,
      "part of a name": (date) => `build-${date.getTime()}.zip`,
      "ISO text": (date) => `Deployed at ${date.toISOString()}.`,
      "toString()": (date) => date.toString(),
      "toUTCString()": (date) => date.toUTCString(),
    };
    for (const [name, form] of Object.entries(FORMS)) {
      it(`finds it as ${name}, within 15 minutes of the run's clock`, async () => {
        const found = [];
        for (const minutes of [-16, -14, 14, 16]) found.push(await foundIn(form(at(minutes * MINUTE))));
        assert.deepEqual(found, [[], ["time stamp"], ["time stamp"], []]);
      });
    }

    it("passes a whole minute, a longer number, and one that is written in the function", async () => {
      assert.deepEqual(await foundIn(["2026-03-04T05:00:00Z", `${NOW.getTime()}1`, `1${NOW.getTime()}`]), []);
      assert.deepEqual(await unstableIn(() => ["2026-03-04T05:06:07.890Z", 1772600767890, Date.now()]), []);
    });
  });

  describe("with a copy of the environment", () => {
    const env = { ...ENVIRONMENT };

    it("gives one finding, and none for its paths or credentials", () =>
      gives(
        providerOf(() => env),
        stable("wholeEnvironment", { ...NODE, found: ["env"], isSecret: false }).says(
          `The dynamic provider captures a copy of the whole environment in env. ${EVERY_VARIABLE} Read process.env inside the function, and keep no copy of it outside. ${CLEAN} If a credential has been deployed, replace it once that is done: older copies of the state still hold it.`,
        ),
      ));

    it("gives a callback its own fix", () =>
      gives(
        callbackOf(() => env),
        stable("wholeEnvironment", { ...CALLBACK, found: ["env"], isSecret: false }).says(
          `The callback captures a copy of the whole environment in env. ${EVERY_VARIABLE} Give the function the variables that it needs in its environment input, with secret ones in pulumi.secret(), and read process.env inside the callback. If a credential has been deployed, replace it once that is done: older copies of the state still hold it.`,
        ),
      ));

    it("still blocks a path beside it", () => {
      const options = { cwd: "/home/dana/shop", env: Object.freeze({ ...env, nested: {} }) };
      return gives(
        providerOf(() => [options.cwd, options.env]),
        code("pathInNodeProvider", { path: "/home/dana/shop", holder: "options.cwd", isIgnored: false }),
        stable("wholeEnvironment", { ...NODE, found: ["options.env"], isSecret: false }),
      );
    });

    it("knows Windows's", async () => {
      const keys = "Path PATHEXT COMPUTERNAME USERNAME SystemRoot windir OS ComSpec".split(" ");
      const windows = Object.fromEntries(keys.map((key) => [key, "a"]));
      assert.deepEqual(await unstableIn(() => windows), ["environment windows"]);
    });

    it("passes variables that a program picks or writes", async () => {
      const keys = "PATH HOME USER SHELL LANG TERM NODE_ENV PULUMI_BACKEND_URL PULUMI_STACK".split(" ");
      const written = Object.fromEntries(keys.map((key) => [key, "a"]));
      assert.deepEqual(
        await unstableIn(() => [written, env.PATH, env.PWD, env.SHLVL, env.HOME, env.USER]),
        [],
      );
    });

    finds(
      "Python's",
      pythonProvider("environment"),
      stable("wholeEnvironment", { ...PYTHON, found: ["env"], isSecret: true }).says(
        `The dynamic provider captures a copy of the whole environment in env. ${EVERY_VARIABLE} Read os.environ inside the function, and keep no copy of it outside. ${CLEAN}`,
      ),
    );
  });

  describe("with line endings", () => {
    it("reports CRLF in the source", async () => {
      const { text } = await serialized(new Function("return 1;\r\n") as () => unknown);
      await gives(
        dynamic({ __provider: text }),
        stable("windowsLineEndings", NODE).says(
          `The dynamic provider has Windows line endings (CRLF) in its code, which state keeps. A run on macOS or Linux will plan an update. Put "* text=auto eol=lf" in .gitattributes, and check the files out again. For TypeScript, also set "newLine": "lf" in tsconfig.json. ${CLEAN}`,
        ),
      );
    });

    it("passes CRLF in a string", () => {
      const request = "GET / HTTP/1.1\r\n";
      return gives(providerOf(() => `${request}\r\n`));
    });
  });

  describe("in Python", () => {
    finds(
      "a set of strings",
      pythonProvider("set"),
      stable("unorderedSet", { ...PYTHON, found: ["regions", "frozen"] }).says(
        `The dynamic provider captures a set of strings in regions and frozen. Python orders it anew in each process, so an unchanged program will plan updates. Keep the strings in a sorted tuple. ${CLEAN}`,
      ),
    );
    finds(
      "a set that has no name",
      { resources: [pythonProvider("setInCode")], config: { "serialized-code-portable": "disabled" } },
      stable("unorderedSet", { ...PYTHON, found: [] }).says(
        `The dynamic provider captures a set of strings. Python orders it anew in each process, so an unchanged program will plan updates. Keep the strings in a sorted tuple. ${CLEAN}`,
      ),
    );

    for (const version of PYTHONS) {
      it(`reads what ${version} pickles`, async () => {
        const of = (name) => pythonProvider(name, { version, isSecret: false });
        await gives(of("set"), stable("unorderedSet", { ...PYTHON, found: ["regions", "frozen"] }));
        for (const name of ["environment", "environmentCopy"])
          await gives(of(name), stable("wholeEnvironment", { ...PYTHON, found: ["env"], isSecret: false }));
        for (const name of ["stableSets", "fewVariables"]) await gives(of(name));
      });
    }
  });

  describe("with code that it cannot read", () => {
    const alone = (inputs, config = {}) => ({
      resources: [dynamic(inputs)],
      config: { "serialized-code-portable": "disabled", "credentials-out-of-state": "disabled", ...config },
    });
    const damaged = unchecked("codeUnreadable", { reason: "it is not valid JavaScript (line 1)" });

    finds("a gap of its own", alone({ __provider: "(" }), damaged);
    finds("one gap for all the policies", dynamic({ __provider: "(" }), damaged);
    finds(
      "a gap without the capture",
      alone({ __provider: "" }, { "serialized-code-capture": "disabled" }),
      unchecked("codeNotCaptured"),
    );
    passes("encrypted code, which it leaves to serialized-code-portable", alone({ __provider: "[secret]" }));
    passes("unknown code", alone({ __provider: UNKNOWN }));
  });
});
