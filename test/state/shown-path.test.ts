import assert from "node:assert/strict";
import { shownPath } from "../../state/paths/shown-path";
import { capturing, dynamic } from "../support/resources";
import { findingsOf } from "../support/table";

const shownIn = async (resource) =>
  (await findingsOf(resource)).map(({ message }) => /holds "(.*?)"/.exec(message)[1]);

describe("the part of a path that a message shows", () => {
  const LOGIN = "/home/dana/bin/login";
  for (const joint of "#@!%+~^?=:,;&|$*§") {
    it(`ends before text joined with ${joint}`, async () => {
      const text = `${LOGIN}${joint}swordfish`;
      for (const resource of [capturing(text), dynamic({ __provider: "", tool: text })])
        assert.match((await shownIn(resource)).join(), /^\/home\/dana\/bin\/login…?$/);
    });
  }

  for (const [text, shown] of [
    [`${LOGIN}-made_up_81xTqZ7aB3dE9`, `${LOGIN}-made_up_…`],
    [`${LOGIN}/81xTqZ7aB3dE9/a`, `${LOGIN}/…`],
    ["/home/dana/deploy correct horse/battery", "/home/dana/deploy…"],
    [`file://${LOGIN}%3Fswordfish`, `${LOGIN}…`],
    ["C:\\Users\\dana\\login#swordfish", "C:\\Users\\dana\\login…"],
  ]) {
    it(`is ${shown} of ${text}`, async () => assert.deepEqual(await shownIn(capturing(text)), [shown]));
  }

  for (const path of [
    "/home/dana/node_modules/@pulumi/eks/a_b-c.yaml",
    "/home/dana/.pnpm/pn@1.2.3/python311",
    "/tmp/build-lPz1J0",
    "/Users/zoë/项目",
    "C:\\Users\\O'Brien\\OneDrive - Acme\\a.sql",
    "\\\\?\\C:\\Users\\DANALE~1\\a",
  ]) {
    it(`is all of ${path}`, async () => assert.deepEqual(await shownIn(capturing(path)), [path]));
  }

  it("is reported once for paths that look alike", async () =>
    assert.deepEqual(await shownIn(capturing([`${LOGIN}#a`, `${LOGIN}#b`])), [`${LOGIN}…`]));

  it("has all of the project's folder", () =>
    assert.equal(shownPath("/srv/C# shop/a#b", "/srv/C# shop"), "/srv/C# shop/a…"));
});
