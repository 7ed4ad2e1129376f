import assert from "node:assert/strict";
import { UNKNOWN } from "../../testing";
import { capturing, dynamic } from "../support/resources";
import { findingsOf } from "../support/table";

const conn = { host: UNKNOWN, username: "dana" };
const PATH = "/home/dana/a.conf";
const reported = async (inputs) =>
  (await findingsOf(dynamic({ __provider: "", ...inputs }))).map(
    ({ message }) => /holds "(.*?)"/.exec(message)[1],
  );

describe("a dynamic resource that logs in to a host", () => {
  for (const inputs of [
    { dest: PATH },
    { destination: "/home/lee/a.conf" },
    { files: [{ targetDir: PATH }] },
    { commands: [`chmod +x ${PATH}`] },
    { script: "cd /home/lee/app && make" },
    { workingDirectory: "C:\\Users\\dana\\site" },
    { remoteKeyFile: PATH },
    { path: PATH },
  ]) {
    it(`passes ${JSON.stringify(inputs)}, which is reported without the login`, async () => {
      assert.deepEqual(await reported({ conn, ...inputs }), []);
      assert.equal((await reported(inputs)).length, 1);
    });
  }

  for (const inputs of [
    { src: PATH, dest: PATH },
    { dest: PATH, source: { path: PATH } },
    { files: [{ from: PATH, to: "/home/dana/b" }] },
    { localCommand: `cat ${PATH}` },
    { conn: { ...conn, privateKeyPath: PATH } },
    { conn: { ...conn, agentSocket: PATH } },
  ]) {
    it(`reports the local path in ${JSON.stringify(inputs)}`, async () =>
      assert.deepEqual(await reported({ conn, ...inputs }), [PATH]));
  }

  it("reports a file in another person's home, and the program's own packages", async () => {
    const dest = "/home/dana/node_modules/@pulumi/eks/a";
    assert.deepEqual(await reported({ conn, script: "/home/lee/a.sh", dest }), ["/home/lee/a.sh", dest]);
  });

  for (const [login, isLogin] of [
    [{ host: "vm", user: "ops" }, true],
    [{ ipAddress: "192.0.2.1", privateKey: "made-up" }, true],
    [{ dep: { conn } }, true],
    [{ connection: { host: "vm" } }, true],
    [{ connection: UNKNOWN }, true],
    [{ __provider: 'require("ssh2/lib/index.js");' }, true],
    [{ host: "example.test" }, false],
    [{ connection: { ...conn, database: "shop" } }, false],
  ] as const) {
    it(`takes ${JSON.stringify(login)} for ${isLogin ? "a" : "no"} login`, async () =>
      assert.deepEqual(await reported({ ...login, dest: PATH }), isLogin ? [] : [PATH]));
  }

  it("tells the two sides apart in its code too", async () => {
    const { inputs } = capturing({ dest: "/home/dana/there", src: "/home/dana/here" }, "args");
    assert.deepEqual(await reported({ ...inputs, dep: conn }), ["/home/dana/here"]);
    assert.deepEqual(await reported(inputs), ["/home/dana/there", "/home/dana/here"]);
  });
});
