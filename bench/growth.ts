import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createPolicies, type Policy } from "../policies";
import { CodeReader } from "../state/code/code-reader";
import { checkResources, type TestResource } from "../testing";
import { SHAPES } from "./provider-shapes";
import { poolsBesideRelated } from "./related-resources";
import { alternate, median, printHeader, printRow, ratios, summary } from "./statistics";

// The pack's own time, without the engine: the time spent inside its hooks.

interface Load {
  readonly resources: TestResource[];
  readonly config?: object;
}

const ROUNDS = 3;
const DYNAMIC = "pulumi-nodejs:dynamic:Resource";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc") as () => void;

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
const groups = (count: number, desiredSize: number): TestResource[] =>
  times(count, (n) => ({
    type: "aws:eks/nodeGroup:NodeGroup",
    name: `group-${n}`,
    inputs: { scalingConfig: { minSize: 0, desiredSize, maxSize: 3 } },
  }));
const functions = (size: number): string => SHAPES["serialized functions"]?.make(size) ?? "";

/** Each takes a factor of 1 or 10. */
const LOADS: Readonly<Record<string, (factor: number) => Load>> = {
  "1,000 node pools": (factor) => ({ resources: groups(1000 * factor, 1) }),
  "100 pools beside 100 related resources": (factor) => ({ resources: poolsBesideRelated(100 * factor) }),
  "1,000 exemptions, against 100 findings": (factor) => ({
    resources: groups(100, 9),
    config: {
      "node-pool-size-range": {
        exemptions: times(1000 * factor, (n) => ({ resource: `legacy-${n}-*`, reason: "Migration." })),
      },
    },
  }),
  "400 drafted exemptions, against 400 findings": (factor) => {
    const resources = groups(400 * factor, 9);
    const exemptions = resources.map(({ type, name }) => ({
      project: "project",
      stack: "stack",
      resource: `urn:pulumi:stack::project::${type}::${name}`,
      messageId: "aboveMaximum",
      reason: "Found by the audit.",
    }));
    return { resources, config: { "node-pool-size-range": { exemptions } } };
  },
  "60 inline pools, each with an entry in ignoreChanges": (factor) => ({
    resources: [
      {
        type: "gcp:container/cluster:Cluster",
        name: "shop",
        inputs: {
          nodePools: times(60 * factor, (n) => ({
            name: `pool-${n}`,
            nodeCount: 1,
            autoscaling: { minNodeCount: 0, maxNodeCount: 3 },
          })),
        },
        ignoreChanges: times(60 * factor, (n) => `nodePools[${n}].nodeCount`),
      },
    ],
  }),
  ...Object.fromEntries(
    Object.entries(SHAPES).map(([name, { type, make }]) => [
      `200 kB of ${name}`,
      (factor: number) => ({
        resources: [{ type, name: "large", inputs: { __provider: make(2e5 * factor) } }],
      }),
    ]),
  ),
};

async function ownMilliseconds({ resources, config }: Load, policies = createPolicies()): Promise<number> {
  let total = 0;
  const timed = (policy: Policy): Policy => {
    const hooks = Object.entries(policy).filter(([, value]) => typeof value === "function");
    const wrapped = hooks.map(([key, hook]: [string, (...args: unknown[]) => unknown]) => [
      key,
      async (...args: unknown[]) => {
        const start = performance.now();
        const result = await hook(...args);
        total += performance.now() - start;
        return result;
      },
    ]);
    return { ...policy, ...Object.fromEntries(wrapped) } as Policy;
  };
  collectGarbage();
  await checkResources(resources, { config, policies: policies.map(timed) });
  return total;
}

export async function printGrowth(): Promise<void> {
  // Taken first: what the loads leave behind is freed late, and would be counted against it.
  const held = heldBytes();
  printHeader("The pack's own time", "Load", "ms", "Ten times the load takes, times as long");
  for (const [name, load] of Object.entries(LOADS)) {
    const loads = { once: load(1), tenfold: load(10) };
    const { once, tenfold } = await alternate(["once", "tenfold"], ROUNDS, (size) =>
      ownMilliseconds(loads[size]),
    );
    printRow(name, median(once).toFixed(0), summary(ratios(tenfold, once), 1));
  }

  const __provider = functions(2e5);
  const sharing = (count: number): Load => ({
    resources: times(count, (n) => ({ type: DYNAMIC, name: `shared-${n}`, inputs: { __provider } })),
  });
  const [alone, shared] = [await ownMilliseconds(sharing(1)), await ownMilliseconds(sharing(1000))];
  console.log(
    `\nA closure of 200 kB takes ${alone.toFixed(0)} ms, and ${((shared - alone) / 999).toFixed(2)} ms for each of 999 more resources that share it.`,
  );
  console.log(
    `After 100 different closures of 200 kB, each with a path, the code reader holds ${held / 1000} kB more.`,
  );
}

/** Of the reader alone: under the test helper, the SDK's mock state keeps the inputs alive. */
function heldBytes(): number {
  const heap = (): number => (collectGarbage(), process.memoryUsage().heapUsed);
  const reader = new CodeReader({ now: new Date(), stackConfig: {}, projectFolders: [] });
  const read = (n: number): unknown =>
    reader.read("node-provider", `${functions(2e5)} var file = "/home/dana/shop/${n}.sql";`);
  // The first reads load and compile the parser.
  times(20, (n) => read(-1 - n));
  const before = heap();
  const verdicts = times(100, read);
  const held = heap() - before;
  // The reader must outlive the measurement.
  return read(0) === verdicts[0] ? Math.round(held / 1000) * 1000 : NaN;
}
