import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import audit from "../../configs/audit.json";
import strict from "../../configs/strict.json";
import { version } from "../../package.json";
import { sdkPolicies } from "../../hosts/crossguard/policies";
import { commandRules } from "../../hosts/preview/rules";
import { checksOf, CLOUDS, poolTypes, relatedTypes } from "../../clouds/all";
import { localProperties, tokenInputs } from "../../policies/shared/state-types";
import { SERVICE_ACCOUNTS } from "../../state/paths/machine-path";
import { CHECKOUT } from "../../tools/engine/files";
import { generatedFiles } from "../../tools/generate/files";
import { FINDINGS } from "../engine/known-faults";
import { blocks, PAGES, read, rows, section } from "../support/docs";
import { capturing } from "../support/resources";
import { findingsOf } from "../support/table";

const policies = sdkPolicies(commandRules());
const filesUnder = (folder) =>
  readdirSync(join(CHECKOUT, folder), { recursive: true, encoding: "utf8" }).map((file) =>
    file.split("/").at(-1),
  );

describe("the docs", () => {
  for (const {
    name,
    description,
    enforcementLevel,
    configSchema,
    displayName,
    severity,
    tags,
    remediationSteps,
  } of policies) {
    it(`have a page, a rule and a test for ${name} that agree`, () => {
      const page = `docs/policies/${name}.md`;
      assert.ok(
        read(page).startsWith(`# ${name}\n\n${description}\n\nDefault level: \`${enforcementLevel}\`.\n`),
      );
      assert.ok(section("README.md", "Policies").includes(description), "the README's table has it");
      assert.deepEqual(read(page).match(/(?<=^## ).*/gm), [
        "Why",
        "Incorrect",
        "Correct",
        "Fix",
        "Options",
        "When to turn it off",
      ]);
      for (const option of Object.keys(configSchema.properties))
        assert.ok(section(page, "Options").includes(`\`${option}\``), option);
      assert.ok(
        filesUnder("policies").includes(`${name}.ts`) &&
          filesUnder("test/policies").includes(`${name}.test.ts`),
      );
      assert.ok(
        [displayName, severity, remediationSteps, tags[0], ...tags].every(Boolean),
        "the console shows all of these",
      );
    });
  }

  it("have no page without a policy", () => {
    assert.deepEqual(filesUnder("docs/policies").sort(), policies.map(({ name }) => `${name}.md`).sort());
  });

  it("and the ready configs are as `npm run generate` writes them", async () => {
    for (const [file, text] of Object.entries(await generatedFiles())) assert.equal(read(file), text, file);
  });

  it("have a table of checks for each policy that runs some", () => {
    for (const { policy } of CLOUDS.flatMap(checksOf))
      assert.match(read(`docs/policies/${policy}.md`), /^### Checks$/m);
  });

  it("quote a real finding in the README", () => {
    assert.ok(read("README.md").replace(/\s+/g, " ").includes(FINDINGS["eks-zero-size"]().message));
  });

  it("list the covered types", () => {
    assert.deepEqual(
      rows(section("docs/resources.md", "Node pools"))
        .flatMap(([types]) => types)
        .sort(),
      [...poolTypes].sort(),
    );
    assert.deepEqual(
      rows(section("docs/resources.md", "Resources around a pool"))
        .flatMap(([types]) => types)
        .sort(),
      [...relatedTypes].sort(),
    );
    assert.deepEqual(
      rows(section("docs/resources.md", "Inputs that are read locally")).sort(),
      [...localProperties].map(([type, { paths = [], texts = [] }]) => [[type], paths, texts]).sort(),
    );
    assert.deepEqual(
      rows(section("docs/resources.md", "Tokens that expire")).sort(),
      [...tokenInputs].map(([type, inputs]) => [[type], Object.keys(inputs)]).sort(),
    );
  });

  it("give true examples of machine paths, and the service accounts", async () => {
    for (const [heading, count] of [
      ["What counts", 1],
      ["What does not", 0],
    ] as const) {
      for (const path of rows(section("docs/machine-paths.md", heading)).flat(2))
        assert.equal((await findingsOf(capturing(path))).length, count, path);
    }
    assert.ok(
      read("docs/machine-paths.md").includes([...SERVICE_ACCOUNTS].map((name) => `\`${name}\``).join(", ")),
    );
  });

  it("show only valid configs, with no unknown policy or option", async () => {
    const shown = PAGES.flatMap((page) =>
      blocks(page === "docs/own-pack.md" ? "" : read(page).replace(/^## Incorrect.*?^## /ms, ""), "json"),
    ).map((text) => JSON.parse(text));
    for (const config of [audit, strict, ...shown]) {
      assert.deepEqual(await findingsOf({ resources: [], config }), []);
      for (const key of Object.keys(config.policies ?? config))
        assert.ok(key === "all" || policies.some(({ name }) => name === key), key);
    }
  });

  it("name the current version", () => {
    const named = PAGES.flatMap((page) => read(page).match(/(?<=clusterguard(-|@v| ))\d+\.\d+\.\d+/g) ?? []);
    assert.deepEqual([...new Set(named)], [version]);
  });

  it("have no broken link", () => {
    const anchor = (heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-");
    for (const page of PAGES) {
      for (const [link, file, hash] of read(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)) {
        const target = file === "" ? page : join(dirname(page), file);
        assert.ok(existsSync(join(CHECKOUT, target)), `${page}: ${link}`);
        if (hash)
          assert.ok(
            read(target)
              .match(/(?<=^#+ ).*/gm)
              .map(anchor)
              .includes(hash),
            `${page}: ${link}`,
          );
      }
    }
  });
});
