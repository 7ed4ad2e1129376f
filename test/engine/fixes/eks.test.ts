import assert from "node:assert/strict";
import { follows } from "../../support/follows";
import { assertRun } from "../known-faults";
import { program, projectWith } from "../programs";

const SET_UP = `
  import { cluster, nodeRole } from "./cluster";
  const managed = (name, [minSize, desiredSize, maxSize], opts = {}) =>
    new eks.ManagedNodeGroup(name, { cluster, nodeRole, scalingConfig: { minSize, desiredSize, maxSize } }, opts);
  const byPlugin = (name, version, opts = {}, desiredSize = 0) =>
    new pulumi.ComponentResource("eks:index:ManagedNodeGroup", name, { cluster, nodeRole, scalingConfig: { minSize: 0, desiredSize, maxSize: 9 } }, { version, ...opts }, true);
  const ignoreChanges = ["scalingConfig.desiredSize"];
  const onChild = { transforms: [({ type, props, opts }) => type.startsWith("aws:") ? { props, opts: { ...opts, ignoreChanges } } : undefined] };

  const vpc = { cluster: { ...cluster, cluster: { name: "shop", version: "1.33", endpoint: "https://shop.example.test", certificateAuthority: { data: "" } }, clusterSecurityGroup: { id: "sg-0a" }, nodeGroupOptions: {} }, instanceProfile: new aws.iam.InstanceProfile("nodes"), nodeSecurityGroup: { id: "sg-0b" }, clusterIngressRule: nodeRole };
  const selfManaged = (name, opts = {}) => new eks.NodeGroup(name, { ...vpc, maxSize: 9 }, opts);

  // The plugin of eks 3 and later cannot be had, and the real Cluster never registers with nodeGroupOptions.
  function standIn(type, name, args, opts = {}) {
    if (args.nodeGroupOptions && args.maxSize) throw new Error("mutually exclusive");
    const parent = new pulumi.ComponentResource(type, name, args, opts);
    const { minSize = 1, desiredCapacity = 2, maxSize = 2, ignoreScalingChanges } = args.nodeGroupOptions ?? args;
    new aws.autoscaling.Group(name, { minSize, desiredCapacity, maxSize }, { parent, ignoreChanges: ignoreScalingChanges ? ["desiredCapacity"] : [] });
  }
  const size = { ignoreChanges: ["desiredCapacity"] };`;

/** The call with a fault, the call that follows the fix, and the desired size that a new and a running group then get. */
const CASES = [
  {
    fix: "upgradeEks",
    faulty: "managed(NAME, [0, 0, 9])",
    fixed: "managed(NAME, [0, 0, 9])",
    sizes: [0, 0],
    change: ["update"],
  },
  {
    name: "hidden",
    fix: "upgradeEks",
    faulty: 'byPlugin(NAME, "0.36.0")',
    fixed: 'byPlugin(NAME, "0.40.0")',
    sizes: [0, 0],
    change: ["update"],
  },
  {
    fix: "replaceZerosFirst",
    faulty: "managed(NAME, [0, 0, 9])",
    fixed: "managed(NAME, [1, 2, 9])",
    sizes: [2, 2],
    change: [],
  },
  {
    fix: "ignoreOnChild",
    faulty: "managed(NAME, [3, 7, 9], { ignoreChanges })",
    fixed: "managed(NAME, [3, 4, 9], onChild)",
    sizes: [4, 7],
    change: [],
  },
  {
    name: "packaged",
    fix: "ignoreOnChild",
    faulty: "managed(NAME, [3, 7, 9], { ignoreChanges })",
    fixed: 'byPlugin(NAME, "0.40.0", onChild, 4)',
    sizes: [4, 7],
    change: ["update"],
  },
  {
    fix: "moveIntoOptions",
    faulty: 'standIn("eks:index:Cluster", NAME, { desiredCapacity: 7, maxSize: 9 }, size)',
    fixed:
      'standIn("eks:index:Cluster", NAME, { nodeGroupOptions: { desiredCapacity: 4, maxSize: 9, ignoreScalingChanges: true } })',
    sizes: [4, 7],
    change: [],
  },
  {
    fix: "ignoreScalingChanges",
    faulty: 'standIn("eks:index:NodeGroupV2", NAME, { desiredCapacity: 7, maxSize: 9 }, size)',
    fixed:
      'standIn("eks:index:NodeGroupV2", NAME, { desiredCapacity: 4, maxSize: 9, ignoreScalingChanges: true })',
    sizes: [4, 7],
    change: [],
  },
  {
    fix: "removeInertIgnore",
    faulty: "selfManaged(NAME, size)",
    fixed: "selfManaged(NAME)",
    sizes: [2, 2],
    change: [],
  },
  {
    fix: "moveZeroIntoOptions",
    faulty: 'standIn("eks:index:Cluster", NAME, { desiredCapacity: 0, nodeGroupOptions: { minSize: 0 } })',
    fixed: 'standIn("eks:index:Cluster", NAME, { nodeGroupOptions: { minSize: 0, desiredCapacity: 0 } })',
    sizes: [0, 0],
    change: ["update"],
  },
];

const calling = (version: "faulty" | "fixed", ...ages: string[]) =>
  program(
    [
      SET_UP,
      ...ages.flatMap((age) =>
        CASES.map((each) => `${each[version].replace("NAME", `"${age}-${each.name ?? each.fix}"`)};`),
      ),
    ].join("\n"),
  );

describe("fixes of eks components", () => {
  let faulty, fixed, state;
  before(async () => {
    const project = await projectWith(calling("faulty", "old"));
    faulty = await project.up({ withIds: true, policyConfig: { all: "advisory" } });
    project.edit({ files: calling("fixed", "old", "new"), eks: "0.40.0" });
    fixed = await project.up();
    assertRun(fixed);
    state = await project.resources();
  });

  for (const { fix, name = fix, fixed: call, sizes, change } of CASES) {
    const AGES = [
      ["a new resource", "new", sizes[0], ["create"]],
      ["a running resource", "old", sizes[1], change],
    ] as const;
    const component = call.startsWith("standIn") ? "a stand-in for the component" : "the real component";
    for (const [subject, age, size, operations] of AGES) {
      follows(fix, subject, `the group of ${component} gets a size of ${size}`, (compare) => {
        compare(
          faulty.findings.filter(({ resource }) => resource === `old-${name}`),
          fixed.findings,
        );
        // The component has the same name, and changes with its arguments.
        const group = state.find(
          ({ urn }) => urn.match(`(Group|Stack)::${age}-${name}(-nodes)?$`) && urn.includes("$aws:"),
        );
        const { scalingConfig, desiredCapacity = scalingConfig?.desiredSize, templateBody } = group.inputs;
        assert.equal(desiredCapacity ?? Number(/DesiredCapacity: (\d+)/.exec(templateBody)[1]), size);
        assert.deepEqual(
          fixed.steps.filter(({ urn }) => urn === group.urn).map(({ op }) => op),
          operations,
        );
      });
    }
  }
});
