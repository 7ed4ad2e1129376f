import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { alwaysRefreshes, findProject } from "../../cli/project";
import { scratchFolder } from "../../tools/engine/files";

describe("the project of a preview", () => {
  function refreshes(name: string, contents: string | Buffer) {
    const folder = scratchFolder();
    mkdirSync(join(folder, "below"));
    writeFileSync(join(folder, name), contents);
    return alwaysRefreshes(findProject(join(folder, "below")));
  }
  const ALWAYS = "name: shop\r\noptions:\r\n  refresh: always # for drift\r\n";

  it("says that every update refreshes, however its file was saved", () => {
    assert.ok(refreshes("Pulumi.yaml", `\ufeff${ALWAYS}`));
    assert.ok(refreshes("Pulumi.yml", Buffer.from(`\ufeff${ALWAYS}`, "utf16le")));
    assert.ok(refreshes("Pulumi.json", '{\n\t"name": "shop",\n\t"options": {"refresh": "always"}\n}'));
  });

  it("says that none does, unless it has that option", () => {
    assert.ok(!refreshes("Pulumi.yaml", "name: shop\noptions:\nconfig:\n  refresh: always\n"));
  });
});
