import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { UNKNOWN } from "../../testing";
import { range, unchecked } from "../support/findings";
import { aksPool, nodeGroup, scaling } from "../support/resources";
import { finds, findingsOf, passes } from "../support/table";

describe("node-pool-size-range", () => {
  passes("sizes in order", nodeGroup(scaling(1, 2, 10)));
  passes("three equal sizes", nodeGroup(scaling(3, 3, 3)));
  passes("an empty group", nodeGroup(scaling(0, 0, 1)));
  finds(
    "a desired size one above the maximum",
    nodeGroup(scaling(1, 6, 5)),
    range("aboveMaximum", {
      desired: "scalingConfig.desiredSize = 6",
      max: "scalingConfig.maxSize = 5",
      pool: "EKS",
    }).says(
      'scalingConfig.desiredSize is 6, but scalingConfig.maxSize is 5. EKS refuses a size above the maximum. If the group exists, add "scalingConfig.desiredSize" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::aws:eks/nodeGroup:NodeGroup::subject`. Raise the maximum. Or set scalingConfig.desiredSize to a number within the bounds. If the size that it runs is out of bounds too, first scale the group in EKS to within them.',
    ),
  );
  finds(
    "a desired size one below the minimum",
    nodeGroup(scaling(1, 0, 5)),
    range("belowMinimum", {
      desired: "scalingConfig.desiredSize = 0",
      min: "scalingConfig.minSize = 1",
      pool: "EKS",
    }).says(
      'scalingConfig.desiredSize is 0, but scalingConfig.minSize is 1. EKS refuses a size below the minimum. If the group exists, add "scalingConfig.desiredSize" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::aws:eks/nodeGroup:NodeGroup::subject`. Lower the minimum. Or set scalingConfig.desiredSize to a number within the bounds. If the size that it runs is out of bounds too, first scale the group in EKS to within them.',
    ),
  );
  finds(
    "swapped bounds once",
    nodeGroup(scaling(4, 4, 3)),
    range("boundsSwapped", {
      min: "scalingConfig.minSize = 4",
      max: "scalingConfig.maxSize = 3",
      pool: "EKS",
    }).says(
      'scalingConfig.minSize is 4, but scalingConfig.maxSize is 3. EKS refuses a minimum above the maximum. If the group exists, add "scalingConfig.desiredSize" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::aws:eks/nodeGroup:NodeGroup::subject`. Raise the maximum. Or lower the minimum.',
    ),
  );
  finds(
    "a size below the cloud's lowest, and compares it no further",
    nodeGroup(scaling(1, 1, 0)),
    range("outOfRange", {
      size: "scalingConfig.maxSize = 0",
      role: "max",
      needed: "at least 1",
      pool: "EKS",
    }).says(
      'scalingConfig.maxSize is 0. EKS needs at least 1. If the group exists, add "scalingConfig.desiredSize" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::aws:eks/nodeGroup:NodeGroup::subject`. Set scalingConfig.maxSize to at least 1. A pool that runs more than its new maximum shrinks.',
    ),
  );
  finds(
    "a negative size",
    nodeGroup(scaling(-1, 1, 5)),
    range("outOfRange", {
      size: "scalingConfig.minSize = -1",
      role: "min",
      needed: "at least 0",
      pool: "EKS",
    }).says(
      'scalingConfig.minSize is -1. EKS needs at least 0. If the group exists, add "scalingConfig.desiredSize" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::aws:eks/nodeGroup:NodeGroup::subject`. Set scalingConfig.minSize to at least 0.',
    ),
  );
  finds(
    "a fraction",
    nodeGroup(scaling(1, 2.5, 5)),
    range("outOfRange", {
      size: "scalingConfig.desiredSize = 2.5",
      role: "desired",
      needed: "a whole number",
      pool: "EKS",
    }).says(
      'scalingConfig.desiredSize is 2.5. EKS needs a whole number. If the group exists, add "scalingConfig.desiredSize" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::aws:eks/nodeGroup:NodeGroup::subject`. Set scalingConfig.desiredSize to a whole number.',
    ),
  );
  passes("the cloud's highest size", aksPool({ nodeCount: 1000 }));
  finds(
    "a size above the cloud's highest",
    aksPool({ nodeCount: 1001 }),
    range("outOfRange", {
      size: "nodeCount = 1001",
      role: "desired",
      needed: "at most 1000",
      pool: "AKS",
    }).says(
      "nodeCount is 1001. AKS needs at most 1000. Set nodeCount to at most 1000. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
    ),
  );
  finds(
    "a limit and an order fault together",
    nodeGroup(scaling(-1, 6, 5)),
    range("outOfRange", {
      size: "scalingConfig.minSize = -1",
      role: "min",
      needed: "at least 0",
      pool: "EKS",
    }),
    range("aboveMaximum", {
      desired: "scalingConfig.desiredSize = 6",
      max: "scalingConfig.maxSize = 5",
      pool: "EKS",
    }),
  );

  describe("with awkward values", () => {
    passes("numbers as text that only sort wrongly", nodeGroup(scaling("3", "9", "12")));
    finds(
      "numbers as text",
      nodeGroup(scaling("1", " 10 ", "9")),
      range("aboveMaximum", {
        desired: "scalingConfig.desiredSize = 10",
        max: "scalingConfig.maxSize = 9",
        pool: "EKS",
      }),
    );
    finds(
      "a negative fraction as text",
      nodeGroup(scaling("-10.25", 1, 9)),
      range("outOfRange", {
        size: "scalingConfig.minSize = -10.25",
        role: "min",
        needed: "a whole number",
        pool: "EKS",
      }),
    );
    passes("text that only holds a number", nodeGroup(scaling("x12", "12x", 9)));
    passes("empty text, which is not 0", nodeGroup(scaling(1, 1, "")));
    finds(
      "a secret size",
      nodeGroup(scaling(1, pulumi.secret(9), 3)),
      range("aboveMaximum", {
        desired: "scalingConfig.desiredSize = 9",
        max: "scalingConfig.maxSize = 3",
        pool: "EKS",
      }),
    );
    passes("an unknown size", nodeGroup(scaling(1, UNKNOWN, 5)));
    passes("an unknown block", nodeGroup({ scalingConfig: UNKNOWN }));
    finds(
      "the known sizes beside an unknown one",
      nodeGroup(scaling(UNKNOWN, 6, 5)),
      range("aboveMaximum", {
        desired: "scalingConfig.desiredSize = 6",
        max: "scalingConfig.maxSize = 5",
        pool: "EKS",
      }),
    );
    passes("a block of the wrong type", nodeGroup({ scalingConfig: [null, "x"] }));
    passes("sizes of the wrong type", nodeGroup(scaling(true, {}, [1])));
    finds(
      "sizes that a saved state holds encrypted",
      nodeGroup(scaling(1, "[secret]", "[secret]")),
      unchecked("encryptedInputs", { paths: ["scalingConfig.desiredSize", "scalingConfig.maxSize"] }).says(
        "The state holds scalingConfig.desiredSize and scalingConfig.maxSize encrypted. Audit the stack's backend with its secrets, which are decrypted in memory and written to no file. Run `clusterguard audit --show-secrets`.",
      ),
    );
  });

  describe("under ignoreChanges", () => {
    for (const entry of ["scalingConfig.desiredSize", "scalingConfig", 'scalingConfig["desiredSize"]', "*"]) {
      it(`still blocks on EKS, and names ${entry} as the source`, async () => {
        const findings = await findingsOf(nodeGroup(scaling(1, 11, 6), { ignoreChanges: ["tags", entry] }));
        assert.deepEqual(
          findings.map(({ policy }) => policy),
          ["node-pool-size-range"],
        );
        assert.match(findings[0].message, /^scalingConfig.desiredSize is 11 \(under ignoreChanges/);
      });
    }
    finds(
      "the way out on EKS",
      nodeGroup(scaling(4, 3, 6), { ignoreChanges: ["scalingConfig.desiredSize"] }),
      range("belowMinimum", {
        desired: "scalingConfig.desiredSize = 3, ignored",
        min: "scalingConfig.minSize = 4",
        pool: "EKS",
      }).says(
        "scalingConfig.desiredSize is 3 (under ignoreChanges, so taken from state once the resource exists), but scalingConfig.minSize is 4. EKS refuses a size below the minimum. If the group exists, apply the change with a refresh of it alone, which sends the size that it runs now. Taking the size out of ignoreChanges would shrink a group that has grown. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::aws:eks/nodeGroup:NodeGroup::subject`. If the size that it runs is out of bounds too, first scale the group in EKS to within them. If the pool is new, set scalingConfig.desiredSize to a number that fits. Even under ignoreChanges, the provider sends this size whenever another one changes.",
      ),
    );
    finds(
      "an entry for something else as if there were none",
      nodeGroup(scaling(1, 6, 5), { ignoreChanges: ["", "scalingConfig.maxSize.x", "scalingConfig.min"] }),
      range("aboveMaximum", {
        desired: "scalingConfig.desiredSize = 6",
        max: "scalingConfig.maxSize = 5",
        pool: "EKS",
      }),
    );
  });
});
