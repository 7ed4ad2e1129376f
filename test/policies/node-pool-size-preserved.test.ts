import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { UNKNOWN } from "../../testing";
import { preserved, range, unchecked } from "../support/findings";
import {
  clusterComponent,
  eksProvider,
  managed,
  managedComponent,
  nodeGroup,
  scaling,
} from "../support/resources";
import { finds, findingsOf, passes } from "../support/table";
import { createPolicies } from "../../policies";

const [OLD, FIXED] = [eksProvider("0.36.0"), eksProvider("0.37.0")];
const HIDDEN = {};

describe("node-pool-size-preserved", () => {
  describe("with the request visible", () => {
    finds(
      "each replaced zero",
      [OLD, ...managed(scaling(0, 0, 10), scaling(1, 2, 10))],
      preserved("zeroReplaced", {
        lost: [
          "scalingConfig.minSize = 1 (the default of @pulumi/eks, in place of the program's 0)",
          "scalingConfig.desiredSize = 2 (the default of @pulumi/eks, in place of the program's 0)",
        ],
      }).says(
        "scalingConfig.minSize and scalingConfig.desiredSize are 0 in the program, but the node group would get 1 and 2: @pulumi/eks before 0.37.0 replaces a zero with its default. To keep a running group, first write its present sizes in place of the zeros. Upgrade @pulumi/eks to 0.37.0 or later; a group that already exists will then shrink to the sizes asked for.",
      ),
    );
    finds(
      "one replaced zero, with no version to go by",
      managed(scaling(0, 3, 9), scaling(1, 3, 9)),
      preserved("zeroReplaced", {
        lost: ["scalingConfig.minSize = 1 (the default of @pulumi/eks, in place of the program's 0)"],
      }),
    );
    finds(
      "three replaced zeros",
      managed(scaling(0, 0, 0), scaling(1, 2, 2)),
      preserved("zeroReplaced", {
        lost: [
          "scalingConfig.minSize = 1 (the default of @pulumi/eks, in place of the program's 0)",
          "scalingConfig.desiredSize = 2 (the default of @pulumi/eks, in place of the program's 0)",
          "scalingConfig.maxSize = 2 (the default of @pulumi/eks, in place of the program's 0)",
        ],
      }).says(
        "scalingConfig.minSize, scalingConfig.desiredSize and scalingConfig.maxSize are 0 in the program, but the node group would get 1, 2 and 2: @pulumi/eks before 0.37.0 replaces a zero with its default. To keep a running group, first write its present sizes in place of the zeros. Upgrade @pulumi/eks to 0.37.0 or later; a group that already exists will then shrink to the sizes asked for.",
      ),
    );
    finds(
      "the range fault that a replaced zero causes",
      managed(scaling(0, 0, 1), scaling(1, 2, 1)),
      range("aboveMaximum", {
        desired: "scalingConfig.desiredSize = 2 (the default of @pulumi/eks, in place of the program's 0)",
        max: "scalingConfig.maxSize = 1",
        pool: "EKS",
      }).says(
        "scalingConfig.desiredSize is 2 (the default of @pulumi/eks, in place of the program's 0), but scalingConfig.maxSize is 1. EKS refuses a size above the maximum. If the group exists, add \"scalingConfig.desiredSize\" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target 'urn:pulumi:stack::project::eks:index:ManagedNodeGroup$aws:eks/nodeGroup:NodeGroup::subject'`. Raise the maximum. Or set scalingConfig.desiredSize to a number within the bounds. If the size that it runs is out of bounds too, first scale the group in EKS to within them.",
      ),
      preserved("zeroReplaced", {
        lost: [
          "scalingConfig.minSize = 1 (the default of @pulumi/eks, in place of the program's 0)",
          "scalingConfig.desiredSize = 2 (the default of @pulumi/eks, in place of the program's 0)",
        ],
      }),
    );
    passes("the defaults when they were asked for", [OLD, ...managed(scaling(1, 2, 10), scaling(1, 2, 10))]);
    passes("the defaults when no size was asked for", [
      OLD,
      ...managed({ nodeRoleArn: "arn" }, scaling(1, 2, 2)),
    ]);
    passes("zeros that arrived", [OLD, ...managed(scaling(0, 0, 10), scaling(0, 0, 10))]);
    passes("a child that a transformation changed", [OLD, ...managed(scaling(0, 0, 10), scaling(3, 4, 10))]);
    passes("a child at the defaults on a fixed release", [
      FIXED,
      ...managed(scaling(0, 0, 10), scaling(1, 2, 10)),
    ]);
    passes("an ignored size", [
      OLD,
      ...managed(scaling(1, 0, 10), scaling(1, 2, 10), { ignoreChanges: ["scalingConfig.desiredSize"] }),
    ]);
    passes("an unknown request", [OLD, ...managed({ scalingConfig: UNKNOWN }, scaling(1, 2, 10))]);
    finds(
      "the one faulty group of several",
      [
        ...managed(scaling(1, 2, 10), scaling(1, 2, 10), { name: "web" }),
        ...managed(scaling(0, 3, 10), scaling(1, 3, 10), { name: "jobs" }),
      ],
      preserved(
        "zeroReplaced",
        { lost: ["scalingConfig.minSize = 1 (the default of @pulumi/eks, in place of the program's 0)"] },
        "jobs",
      ),
    );
    finds(
      "a group inside the user's own component",
      [
        { type: "acme:index:Platform", name: "platform" },
        managedComponent(scaling(0, 3, 10), { parent: "platform" }),
        nodeGroup(scaling(1, 3, 10), { parent: "subject" }),
      ],
      preserved("zeroReplaced", {
        lost: ["scalingConfig.minSize = 1 (the default of @pulumi/eks, in place of the program's 0)"],
      }),
    );
    passes("another group that was given the same parent", [
      OLD,
      managedComponent(scaling(0, 0, 10)),
      nodeGroup(scaling(1, 2, 10), { name: "other", parent: "subject" }),
    ]);
  });

  describe("with the request hidden", () => {
    finds(
      "the default sizes on an affected release",
      [OLD, ...managed(HIDDEN, scaling(1, 2, 10))],
      preserved("zeroPossiblyReplaced", {
        suspects: [
          "scalingConfig.minSize = 1 (the default of @pulumi/eks, unless the program sets it)",
          "scalingConfig.desiredSize = 2 (the default of @pulumi/eks, unless the program sets it)",
        ],
        version: "0.36.0",
      }).says(
        "scalingConfig.minSize is 1 and scalingConfig.desiredSize is 2, which @pulumi/eks 0.36.0 also puts in place of a 0. If these are the sizes that you want, exempt the resource. To keep a running group, first write its present sizes in place of the zeros. Upgrade @pulumi/eks to 0.37.0 or later; a group that already exists will then shrink to the sizes asked for. Policies cannot see what the program gave the eks component, so a zero cannot be told from a default.",
      ),
    );
    finds(
      "a minimum of 1 alone",
      [eksProvider("v0.21.0"), ...managed(HIDDEN, scaling(1, 4, 10))],
      preserved("zeroPossiblyReplaced", {
        suspects: ["scalingConfig.minSize = 1 (the default of @pulumi/eks, unless the program sets it)"],
        version: "0.21.0",
      }).says(
        "scalingConfig.minSize is 1, which @pulumi/eks 0.21.0 also puts in place of a 0. Policies cannot see what the program gave the eks component, so a zero cannot be told from a default. If these are the sizes that you want, exempt the resource. To keep a running group, first write its present sizes in place of the zeros. Upgrade @pulumi/eks to 0.37.0 or later; a group that already exists will then shrink to the sizes asked for.",
      ),
    );
    finds(
      "a desired size of 2 alone",
      [eksProvider("0.18.17"), ...managed(HIDDEN, scaling(2, 2, 10))],
      preserved("zeroPossiblyReplaced", {
        suspects: ["scalingConfig.desiredSize = 2 (the default of @pulumi/eks, unless the program sets it)"],
        version: "0.18.17",
      }),
    );
    passes("sizes that are no defaults", [OLD, ...managed(HIDDEN, scaling(3, 4, 10))]);
    passes("a maximum of 2, which is no evidence", [OLD, ...managed(HIDDEN, scaling(0, 1, 2))]);
    for (const version of ["0.37.0", "0.37.0-alpha.1", "0.100.0", "3.0.0-alpha.0+dev", UNKNOWN]) {
      passes(`the default sizes on ${version}`, [
        eksProvider(version),
        ...managed(HIDDEN, scaling(1, 2, 10)),
      ]);
    }
    passes("a plain group beside an affected release", [OLD, nodeGroup(scaling(1, 2, 10))]);
    finds(
      "createManagedNodeGroup under the component",
      [
        OLD,
        clusterComponent({ vpcId: "v" }, { name: "shop" }),
        nodeGroup(scaling(1, 3, 9), { parent: "shop" }),
      ],
      preserved("zeroPossiblyReplaced", {
        suspects: ["scalingConfig.minSize = 1 (the default of @pulumi/eks, unless the program sets it)"],
        version: "0.36.0",
      }),
    );
    finds(
      "createManagedNodeGroup under the control plane",
      [
        OLD,
        clusterComponent(HIDDEN, { name: "shop" }),
        { type: "aws:eks/cluster:Cluster", name: "plane", parent: "shop" },
        nodeGroup(scaling(1, 3, 9), { parent: "plane" }),
      ],
      preserved("zeroPossiblyReplaced", {
        suspects: ["scalingConfig.minSize = 1 (the default of @pulumi/eks, unless the program sets it)"],
        version: "0.36.0",
      }),
    );
    passes("a group under a control plane of the user's own", [
      OLD,
      { type: "aws:eks/cluster:Cluster", name: "plane" },
      nodeGroup(scaling(1, 3, 9), { parent: "plane" }),
    ]);
  });

  describe("learning the release", () => {
    const suspect = managed(HIDDEN, scaling(1, 2, 9));
    const aws = (name) => [
      { type: "pulumi:providers:aws", name },
      ...managed(HIDDEN, scaling(1, 2, 9), { provider: name }),
    ];
    const unknownRelease = unchecked("unknownEksRelease", {
      suspects: [
        "scalingConfig.minSize = 1 (the default of @pulumi/eks, unless the program sets it)",
        "scalingConfig.desiredSize = 2 (the default of @pulumi/eks, unless the program sets it)",
      ],
    }).says(
      "scalingConfig.minSize is 1 and scalingConfig.desiredSize is 2, which @pulumi/eks before 0.37.0 also puts in place of a 0. If you run 0.37.0 or later, exempt the resource. Or upgrade @pulumi/eks to 0.37.0 or later; a group that already exists will then shrink to the sizes asked for. Policies can see neither the eks version nor what the program gave the eks component.",
    );

    finds("a gap when there is no version", suspect, unknownRelease);
    finds("a gap when the provider has none", [eksProvider(undefined), ...suspect], unknownRelease);
    finds("a gap for a local build's version", [eksProvider("0.0.1"), ...suspect], unknownRelease);
    finds(
      "a gap when two providers disagree",
      [OLD, eksProvider("4.3.0", "new"), ...suspect],
      unknownRelease,
    );
    passes("sizes that are no defaults, with no version", managed(HIDDEN, scaling(3, 4, 9)));
    passes("a fixed provider beside one without a version", [
      eksProvider(undefined, "bare"),
      FIXED,
      ...suspect,
    ]);
    passes("a fixed provider that arrives after the group", [...suspect, FIXED]);
    finds(
      "an affected provider that arrives after the group",
      [...suspect, OLD],
      unchecked("unknownEksRelease", {
        suspects: [
          "scalingConfig.minSize = 1 (the default of @pulumi/eks, unless the program sets it)",
          "scalingConfig.desiredSize = 2 (the default of @pulumi/eks, unless the program sets it)",
        ],
        version: "0.36.0",
      }).says(
        "scalingConfig.minSize is 1 and scalingConfig.desiredSize is 2, which @pulumi/eks before 0.37.0 also puts in place of a 0. If you run 0.37.0 or later, exempt the resource. Or upgrade @pulumi/eks to 0.37.0 or later; a group that already exists will then shrink to the sizes asked for. Policies cannot see what the program gave the eks component, and the stack's eks version, 0.36.0, was seen only after this group.",
      ),
    );
    finds(
      "by the component's own provider",
      [OLD, eksProvider("4.3.0", "new"), managedComponent(HIDDEN, { provider: "eks" }), suspect[1]],
      preserved("zeroPossiblyReplaced", {
        suspects: [
          "scalingConfig.minSize = 1 (the default of @pulumi/eks, unless the program sets it)",
          "scalingConfig.desiredSize = 2 (the default of @pulumi/eks, unless the program sets it)",
        ],
        version: "0.36.0",
      }),
    );
    passes("a child made by @pulumi/aws 5, which no affected release uses", aws("default_5_0_0"));
    passes("a child made by @pulumi/aws 10", aws("default_10_0_0"));
    finds("a gap for a child made by @pulumi/aws 4", aws("default_4_31_0"), unknownRelease);
    finds("a gap for an explicit aws provider", aws("my_default_6_"), unknownRelease);
  });

  describe("at level remediate", () => {
    /** The findings, and the inputs that the node group is left with. */
    async function remediate(resources, options = {}) {
      let inputs;
      const spy = {
        name: "spy",
        description: "Sees the inputs last.",
        validateResource: ({ type, props }) =>
          void (type.startsWith("aws:") && (inputs = JSON.parse(JSON.stringify(props)))),
      };
      const config = { "node-pool-size-preserved": { enforcementLevel: "remediate", ...options } };
      const findings = await findingsOf({ resources, config, policies: [...createPolicies(), spy] });
      return { inputs, policies: findings.map(({ policy, level }) => `${level} ${policy}`) };
    }

    it("puts the zeros back and changes nothing else", async () => {
      const child = { ...scaling(1, 2, 10), diskSize: 2, labels: { minSize: "1" } };
      assert.deepEqual(await remediate(managed(scaling(0, 0, 10), child)), {
        inputs: { ...child, ...scaling(0, 0, 10) },
        policies: [],
      });
    });

    it("leaves a default that was asked for", async () => {
      assert.deepEqual(await remediate(managed(scaling(0, 2, 10), scaling(1, 2, 10))), {
        inputs: scaling(0, 2, 10),
        policies: [],
      });
    });

    it("repairs secret sizes", async () => {
      const child = { scalingConfig: pulumi.secret(scaling(pulumi.secret(1), 2, 10).scalingConfig) };
      assert.deepEqual(await remediate(managed(scaling(0, 0, 10), child)), {
        inputs: scaling(0, 0, 10),
        policies: [],
      });
    });

    it("still blocks a hidden request", async () => {
      assert.deepEqual(await remediate([OLD, ...managed(HIDDEN, scaling(1, 2, 10))]), {
        inputs: scaling(1, 2, 10),
        policies: ["mandatory node-pool-size-preserved"],
      });
    });

    it("leaves an exempted group alone", async () => {
      const resources = [
        { type: "acme:index:Team", name: "team" },
        managedComponent(scaling(0, 0, 10), { parent: "team" }),
        nodeGroup(scaling(1, 2, 10), { parent: "subject" }),
      ];
      const exemptions = [{ resource: "team", messageId: "zeroReplaced", reason: "It is running work." }];
      assert.deepEqual(await remediate(resources, { exemptions }), {
        inputs: scaling(1, 2, 10),
        policies: [],
      });
    });
  });

  it("knows createManagedNodeGroup by its nearest ancestors only", async () => {
    const ancestors = [
      { type: "acme:index:Platform", name: "platform" },
      clusterComponent(HIDDEN, { name: "shop", parent: "platform" }),
      { type: "aws:eks/cluster:Cluster", name: "plane", parent: "shop" },
      { type: "acme:index:Extras", name: "extras", parent: "shop" },
    ];
    const groups = ["shop", "plane", "extras"].map((parent) =>
      nodeGroup(scaling(1, 3, 9), { name: `in-${parent}`, parent }),
    );
    assert.deepEqual(
      (await findingsOf([OLD, ...ancestors, ...groups])).map(({ resource }) => resource),
      ["in-shop", "in-plane"],
    );
  });
});
