import { parentPort, workerData } from "node:worker_threads";
import fc from "fast-check";
import { covers } from "../../core/property-path";
import { parseTemplate } from "../../clouds/aws/cloudformation-template";
import { findPaths } from "../../state/paths/find-paths";
import { codeReader } from "./code-reader";
import { CredentialFinder } from "../../state/credentials/finder";
import closures from "../fixtures/closures.json";
import pickles from "../fixtures/pickles.json";

const bytes = (...texts: string[]) => texts.map((text) => Buffer.from(text));

/** For each parser, valid inputs and a call that must return. */
const PARSERS: Record<string, [Buffer[], (input: Buffer) => unknown]> = {
  pickles: [
    Object.values(pickles).flatMap((each) =>
      Object.values(each).map((pickle) => Buffer.from(pickle, "base64")),
    ),
    (input) => codeReader().read("python-provider", input.toString("base64")),
  ],
  closures: [
    bytes(...Object.values(closures)),
    (input) => codeReader().read("node-provider", input.toString()),
  ],
  paths: [
    bytes(
      String.raw`ssh -i /home/dana/key host "ls /tmp/a-lPz1J0"; cat "C:\Users\Dana Lee\a" file:///Users/a/%20b \\fs01\team:/srv/shop/x`,
    ),
    (input) => [
      ...findPaths({ text: input.toString(), holder: () => ({ exact: "file", shown: "file" }) }, [
        "/srv/shop",
      ]),
    ],
  ],
  credentials: [
    bytes(
      'curl -H "Authorization: Bearer madeUp9Xv4Tn3Rb6" redis://:a@b?token=madeUp9Xv4Tn3Rb6 {"password": "${A}"} -----BEGIN PRIVATE KEY-----',
    ),
    (input) => new CredentialFinder({ token: input.toString() }).recognize(input.toString(), "secret", true),
  ],
  templates: [
    bytes(
      "Resources:\n  G: &g\n    Type: !Ref [a, {b: *g}]\n    Tags:\n    - Key: a: b\n    <<: *g\n    MinSize: '1'\n",
    ),
    (input) => parseTemplate(input.toString()),
  ],
  propertyPaths: [
    bytes('nodePools[*]["node.count"].a[0]'),
    (input) => covers(input.toString(), "nodePools[0].a"),
  ],
};

/** At a position, remove some bytes and put others in. Removing many truncates. */
const edit = fc.tuple(fc.nat(), fc.constantFrom(0, 1, 1, 1, 4, 100_000), fc.uint8Array({ maxLength: 2 }));

const survived = {};
for (const [name, [samples, parse]] of Object.entries(PARSERS)) {
  survived[name] = 0;
  const property = fc.property(
    fc.constantFrom(...samples),
    fc.array(edit, { minLength: 1, maxLength: 4 }),
    (sample, edits) => {
      const mutated = edits.reduce((input, [position, removed, added]) => {
        const at = position % (input.length + 1);
        return Buffer.concat([input.subarray(0, at), added, input.subarray(at + removed)]);
      }, sample);
      parse(mutated);
      survived[name]++;
    },
  );
  fc.assert(property, { seed: workerData.seed, numRuns: workerData.runs });
}
parentPort.postMessage(survived);
