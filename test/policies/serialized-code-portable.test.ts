import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { UNKNOWN } from "../../testing";
import { assertFindings, code, unchecked } from "../support/findings";
import { IN_CALLBACK, IN_NODE, IN_PYTHON } from "../support/path-advice";
import { capturing, dynamic } from "../support/resources";
import { finds, findingsOf, ofType, passes, restoringEnvironment } from "../support/table";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { distinctiveFolders } from "../../state/paths/machine-path";
import { scratchFolder } from "../../tools/engine/files";
import closures from "../fixtures/closures.json";
import pickles from "../fixtures/pickles.json";

const python = (name) =>
  ofType("pulumi-python:dynamic/db:Seed")({ __provider: pulumi.secret(pickles["Python 3.11"][name]) });
const lambda = (code, handler = "__index.handler", more = {}) =>
  ofType("aws:lambda/function:Function")({ code, handler }, more);
const callback = (text) =>
  new pulumi.asset.AssetArchive({ "__index.js": new pulumi.asset.StringAsset(text) });
const allowing = (allowedPaths, ...resources) => ({
  resources,
  config: { "serialized-code-portable": { allowedPaths } },
});

describe("serialized-code-portable", () => {
  finds(
    "a captured path once",
    dynamic({ __provider: closures.constant }),
    code("pathInNodeProvider", {
      path: "/home/dana/shop/net.yaml",
      holder: "yamlPath",
      isIgnored: false,
    }).says(`The dynamic provider holds "/home/dana/shop/net.yaml" in yamlPath. ${IN_NODE}`),
  );
  finds(
    "a provider with a type of its own",
    ofType("pulumi-nodejs:dynamic/site:Sync")({ __provider: closures.insideBody }),
    code("pathInNodeProvider", {
      path: "/home/dana/shop/inside.txt",
      holder: "readFileSync()",
      isIgnored: false,
    }).says(
      `The dynamic provider holds "/home/dana/shop/inside.txt" in a call of readFileSync(). ${IN_NODE}`,
    ),
  );
  finds(
    "the variable alone from a secret",
    dynamic({ __provider: pulumi.secret(closures.secret) }),
    code("pathInNodeProvider", { path: "[secret]", holder: "key.value", isIgnored: false }),
  );
  finds(
    "a path that nothing holds",
    dynamic({ __provider: "return '/home/dana/a';" }),
    code("pathInNodeProvider", { path: "/home/dana/a", isIgnored: false }).says(
      `The dynamic provider holds "/home/dana/a". ${IN_NODE}`,
    ),
  );
  finds(
    "old code that ignoreChanges keeps",
    capturing("/home/dana/a", "file", { ignoreChanges: ["tags", "__provider"] }),
    code("pathInNodeProvider", { path: "/home/dana/a", holder: "file", isIgnored: true }).says(
      `The dynamic provider holds "/home/dana/a" in file. ${IN_NODE} ignoreChanges keeps the old __provider even after the program is repaired. Take that entry out for one update, which also applies any other change that it held back.`,
    ),
  );
  finds(
    "a package in pnpm's store",
    capturing(".pnpm/pn@1.2.3/node_modules/pn/index.js"),
    code("pnpmStorePath", { path: ".pnpm/pn@1.2.3/node_modules/pn/index.js", isIgnored: false }).says(
      `The code loads ".pnpm/pn@1.2.3/node_modules/pn/index.js", which only this install of pnpm has. Call require() for the package inside the function that uses it. Then run one pulumi up to clean the state. That updates the resource, or replaces it if the provider's diff() says so.`,
    ),
  );
  finds(
    "a long path, shortened",
    capturing(`/home/dana/${"a".repeat(300)}/end`),
    code("pathInNodeProvider", {
      path: "/home/dana/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa/end",
      holder: "file",
      isIgnored: false,
    }),
  );
  finds(
    "a path without its invisible characters",
    capturing("file:///home/dana/%1b%3C%7B%25fg%25%7D%3E\u202ea"),
    code("pathInNodeProvider", { path: "/home/dana/…", holder: "file", isIgnored: false }),
  );
  passes("text that only mentions pnpm's store", capturing("see .pnpm/pn@1/node_modules/pn"));
  passes("a harmless closure", dynamic({ __provider: closures.harmless }));
  passes("code that is unknown", dynamic({ __provider: UNKNOWN }));
  passes(
    "a type that only looks dynamic",
    ofType("my-pulumi-nodejs:dynamic:Resource")({ __provider: closures.constant }),
  );

  it("reports twenty paths, and counts the rest", async () => {
    const paths = (count) => capturing(Array.from({ length: count }, (_, index) => `/home/dana/${index}`));
    assert.equal((await findingsOf(paths(20))).length, 20);
    assertFindings((await findingsOf(paths(23))).slice(20), [
      code("morePaths", { count: 3 }).says(
        "The resource holds more paths of one machine, not shown: 3. If every machine that deploys has them, exempt the resource.",
      ),
    ]);
  });

  it("stops at 10,000 paths, and says so even if those are allowed (slow)", async () => {
    const paths = (count) =>
      allowing(["/home/dana"], capturing(Array.from({ length: count }, (_, index) => `/home/dana/${index}`)));
    assertFindings(await findingsOf(paths(9999)), []);
    assertFindings(await findingsOf(paths(10_001)), [
      unchecked("tooManyPaths").says(
        "The serialized code holds 10,000 paths of one machine, and was not searched for more. If you have checked it yourself, exempt the resource.",
      ),
    ]);
  });

  describe("in Python", () => {
    finds(
      "an attribute",
      python("path"),
      code("pathInPythonProvider", {
        path: "[secret]",
        holder: "script",
        isIgnored: false,
      }).says(`The dynamic provider holds "[secret]" in script. ${IN_PYTHON}`),
    );
    finds(
      "a class in __main__.py",
      python("classInMain"),
      code("pythonSourceFile", { path: "/home/dana/shop/__main__.py", isIgnored: false }).says(
        `The dynamic provider holds "/home/dana/shop/__main__.py", since Python stores the file name with code that it pickles whole. Every other checkout will plan an update. Move the provider's class out of __main__.py, to the top level of a module that the program imports. Then run one pulumi up to clean the state. That updates the resource, or replaces it if the provider's diff() says so.`,
      ),
    );
    finds(
      "a nested class",
      python("nestedClass"),
      code("pythonSourceFile", { path: "/home/dana/shop/library.py", isIgnored: false }).says(
        `The dynamic provider holds "/home/dana/shop/library.py", since Python stores the file name with code that it pickles whole. Every other checkout will plan an update. Use only classes and functions from the top level of an imported module: no nested ones, and no lambdas. Then run one pulumi up to clean the state. That updates the resource, or replaces it if the provider's diff() says so.`,
      ),
    );
    passes("an imported class", python("relativePath"));
  });

  describe("in a Lambda function", () => {
    finds(
      "a callback's path",
      lambda(callback(closures.constant)),
      code("pathInCallback", { path: "/home/dana/shop/net.yaml", holder: "yamlPath", isIgnored: false }).says(
        `The callback holds "/home/dana/shop/net.yaml" in yamlPath. ${IN_CALLBACK}`,
      ),
    );
    finds(
      "one in a secret archive under ignoreChanges",
      lambda(pulumi.secret(callback(closures.constant)), undefined, { ignoreChanges: ["code"] }),
      code("pathInCallback", { path: "[secret]", holder: "yamlPath", isIgnored: true }).says(
        `The callback holds "[secret]" in yamlPath. ${IN_CALLBACK} ignoreChanges keeps the old code even after the program is repaired. Take that entry out for one update, which also applies any other change that it held back.`,
      ),
    );
    finds(
      "an encrypted callback as a gap",
      lambda("[secret]"),
      unchecked("codeEncrypted").says(
        "The serialized code was not checked: the state holds it encrypted. Audit the stack's backend with its secrets, which are decrypted in memory and written to no file. Run `clusterguard audit --show-secrets`.",
      ),
    );
    passes("an encrypted archive that is no callback", lambda("[secret]", "index.handler"));
    passes("an encrypted archive without a handler", lambda("[secret]", null));
    passes("an archive from a folder", lambda(new pulumi.asset.FileArchive("/home/dana/shop")));
    passes("an unknown archive", lambda(UNKNOWN));
    passes("no archive", lambda(undefined));
  });

  describe("with allowedPaths", () => {
    passes(
      "a path in an allowed folder",
      allowing(["/a", "/builds/acme/"], capturing(["/builds/acme/shop", "file:///builds/acme/b"])),
    );
    passes("the folder itself", allowing(["/builds/acme/shop"], capturing("/builds/acme/shop/")));
    passes(
      "a Windows folder in any case and with either slash",
      allowing(["d:/A", "\\\\FS01\\team"], capturing(["D:\\a\\shop", "\\\\fs01\\team\\a"])),
    );
    passes(
      "a folder with a space",
      allowing(["/Users/ci/My Shop"], capturing(["/Users/ci/My Shop", "/Users/ci/My Shop/a"])),
    );
    for (const name of [
      "R&D",
      "Work (Acme)",
      "a,b",
      "x=1",
      "a[old]",
      "it's",
      "a$5",
      "a;b",
      "a{b}",
      "C#",
      "My R & D",
    ]) {
      const folder = `/home/dana/${name}`;
      it(`tells what lies in ${folder} from what lies beside it`, async () => {
        const inside = [
          folder,
          `${folder}/a.sql`,
          `cat "${folder}/a.sql" | psql`,
          `file://${encodeURI(folder)}/a`,
        ];
        assertFindings(await findingsOf(allowing([folder], capturing(inside))), []);
        for (const outside of [`${folder}2/a.sql`, `${folder}/../a.sql`, `${folder.slice(0, -1)}_/a.sql`])
          assert.equal(
            (await findingsOf(allowing([folder], capturing([...inside, outside])))).length,
            1,
            outside,
          );
      });
    }
    passes(
      "a Windows folder with such a name",
      allowing(
        ["c:/users/dana/r&d"],
        capturing(["C:\\Users\\dana\\R&D\\a", JSON.stringify(["C:\\Users\\dana\\R&D\\a"])]),
      ),
    );
    passes("everything under the root", allowing(["/"], capturing("/home/dana/a")));
    it("still reports the resource's other paths", async () => {
      const others = [
        "/builds/acme2/shop",
        "/builds/ACME/shop",
        "/builds/acme/../../home/dana/a",
        "D:\\a\\shop",
      ];
      const findings = await findingsOf(
        allowing(["/builds/acme", "D:/b"], capturing(["/builds/acme/shop", ...others])),
      );
      assert.deepEqual(
        findings.map(({ message }) => /"(.*)"/.exec(message)[1]),
        others,
      );
    });
    for (const folder of ["builds/acme", "~/shop", "/builds/*", ""]) {
      it(`refuses "${folder}"`, () => assert.rejects(findingsOf(allowing([folder])), /allowedPaths\/0/));
    }
  });

  describe("with the project's own folder", () => {
    restoringEnvironment();
    const inFolder = async (pwd, path) => {
      process.env.PWD = pwd;
      return (await findingsOf(capturing(path, "remoteDir"))).length;
    };
    const project = join(__dirname, "../fixtures/project");

    it("reports a path into it, from anywhere inside it", async () => {
      assert.equal(await inFolder(project, join(project, "a.yaml")), 1);
      assert.equal(await inFolder(join(project, "src/deep"), project), 1);
    });

    it("knows it by its name without links", async () => {
      const link = join(scratchFolder(), "link");
      symlinkSync(project, link);
      assert.equal(await inFolder(link, join(project, "a.yaml")), 1);
    });

    it("takes no folder without a project file for one", async () => {
      assert.equal(await inFolder("/srv/shop/infra", "/srv/shop/infra/a.yaml"), 0);
      assert.equal(await inFolder("", "/srv/shop/infra/a.yaml"), 0);
    });

    it("takes no folder for evidence that containers and servers have too", () => {
      const folders = [
        "/",
        "/app",
        "/infra",
        "/usr/src/app",
        "/home/ubuntu",
        "/home/node/app",
        "/app/infra",
        "/tmp/demo1",
        "/home/ubuntu/infra",
      ];
      assert.deepEqual(distinctiveFolders({ projectFolders: folders }), [
        "/app/infra",
        "/tmp/demo1",
        "/home/ubuntu/infra",
      ]);
    });
  });
});
