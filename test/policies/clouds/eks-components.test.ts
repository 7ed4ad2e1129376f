import { UNKNOWN } from "../../../testing";
import { preserved, range } from "../../support/findings";
import {
  autoScalingGroup,
  capacity,
  cloudFormation,
  clusterComponent,
  eksProvider,
  managed,
  managedComponent,
  scaling,
} from "../../support/resources";
import { finds, ofType, passes } from "../../support/table";

const v2 = ofType("eks:index:NodeGroupV2");
const legacy = ofType("eks:index:NodeGroup");
const child = (sizes, name = "subject") => autoScalingGroup(sizes, { name, parent: "subject" });
const unknownTemplate = cloudFormation(
  { templateBody: UNKNOWN },
  { name: "subject-nodes", parent: "subject" },
);

describe("eks components", () => {
  describe("saying where a size came from", () => {
    finds(
      "a default that the request left out",
      managed(scaling(undefined, undefined, 1), scaling(1, 2, 1)),
      range("aboveMaximum", {
        desired: "scalingConfig.desiredSize = 2 (the default of @pulumi/eks)",
        max: "scalingConfig.maxSize = 1",
        pool: "EKS",
      }).says(
        "scalingConfig.desiredSize is 2 (the default of @pulumi/eks), but scalingConfig.maxSize is 1. EKS refuses a size above the maximum. If the group exists, add \"scalingConfig.desiredSize\" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target 'urn:pulumi:stack::project::eks:index:ManagedNodeGroup$aws:eks/nodeGroup:NodeGroup::subject'`. Raise the maximum. Or set scalingConfig.desiredSize to a number within the bounds. If the size that it runs is out of bounds too, first scale the group in EKS to within them.",
      ),
    );
    finds(
      "a default that the request wrote",
      managed(scaling(1, 2, 1), scaling(1, 2, 1)),
      range("aboveMaximum", {
        desired: "scalingConfig.desiredSize = 2",
        max: "scalingConfig.maxSize = 1",
        pool: "EKS",
      }),
    );
    finds(
      "a possible default of a hidden request",
      [eksProvider("4.3.0"), ...managed({}, scaling(3, 2, 6))],
      range("belowMinimum", {
        desired: "scalingConfig.desiredSize = 2 (the default of @pulumi/eks, unless the program sets it)",
        min: "scalingConfig.minSize = 3",
        pool: "EKS",
      }).says(
        "scalingConfig.desiredSize is 2 (the default of @pulumi/eks, unless the program sets it), but scalingConfig.minSize is 3. EKS refuses a size below the minimum. If the group exists, add \"scalingConfig.desiredSize\" to its ignoreChanges: with any new size the provider sends that too, which shrinks a group that has grown. Then make the edit below, and apply it with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target 'urn:pulumi:stack::project::eks:index:ManagedNodeGroup$aws:eks/nodeGroup:NodeGroup::subject'`. Lower the minimum. Or set scalingConfig.desiredSize to a number within the bounds. If the size that it runs is out of bounds too, first scale the group in EKS to within them.",
      ),
    );
    finds(
      "NodeGroupV2's default",
      [v2({ minSize: 3 }), child(capacity(3, 2, 2))],
      range("boundsSwapped", {
        min: "minSize = 3",
        max: "maxSize = 2 (the default of @pulumi/eks)",
        pool: "Auto Scaling",
      }).says(
        "minSize is 3, but maxSize is 2 (the default of @pulumi/eks). Auto Scaling refuses a minimum above the maximum. Raise the maximum. Or lower the minimum.",
      ),
    );
    finds(
      "the default of a cluster's own group",
      [clusterComponent({ desiredCapacity: 5 }), child(capacity(1, 5, 2))],
      range("aboveMaximum", {
        desired: "desiredCapacity = 5",
        max: "maxSize = 2 (the default of @pulumi/eks)",
        pool: "Auto Scaling",
      }).says(
        "desiredCapacity is 5, but maxSize is 2 (the default of @pulumi/eks). Auto Scaling refuses a size above the maximum. Raise the maximum. Or set desiredCapacity to a number within the bounds. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
      ),
    );
    finds(
      "what nodeGroupOptions wrote",
      [clusterComponent({ nodeGroupOptions: { desiredCapacity: 5, maxSize: 2 } }), child(capacity(1, 5, 2))],
      range("aboveMaximum", {
        desired: "desiredCapacity = 5",
        max: "maxSize = 2",
        pool: "Auto Scaling",
      }).says(
        "desiredCapacity is 5, but maxSize is 2. Auto Scaling refuses a size above the maximum. Raise the maximum. Or set desiredCapacity to a number within the bounds. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
      ),
    );
    finds(
      "no default for another child of the cluster",
      [clusterComponent({}), child(capacity(1, 5, 2), "other")],
      range(
        "aboveMaximum",
        { desired: "desiredCapacity = 5", max: "maxSize = 2", pool: "Auto Scaling" },
        "other",
      ),
    );
    finds(
      "no default under a managed component",
      [managedComponent({}), child(capacity(1, 5, 2))],
      range("aboveMaximum", { desired: "desiredCapacity = 5", max: "maxSize = 2", pool: "Auto Scaling" }),
    );
    passes("a request that a transformation repaired", [v2({ minSize: 3 }), child(capacity(3, 3, 3))]);
  });

  describe("whose template is unknown", () => {
    finds(
      "the request, with defaults",
      [legacy({ maxSize: 1 }), unknownTemplate],
      range(
        "aboveMaximum",
        {
          desired: "desiredCapacity = 2 (the default of @pulumi/eks, unless the program sets it)",
          max: "maxSize = 1",
          pool: "Auto Scaling",
        },
        "subject-nodes",
      ),
    );
    finds(
      "a default minimum",
      [legacy({ desiredCapacity: 0 }), unknownTemplate],
      range(
        "belowMinimum",
        {
          desired: "desiredCapacity = 0",
          min: "minSize = 1 (the default of @pulumi/eks, unless the program sets it)",
          pool: "Auto Scaling",
        },
        "subject-nodes",
      ).says(
        "desiredCapacity is 0, but minSize is 1 (the default of @pulumi/eks, unless the program sets it). Auto Scaling refuses a size below the minimum. Lower the minimum. Or set desiredCapacity to a number within the bounds. With any such edit, the provider may also send the count, which shrinks a pool that has grown.",
      ),
    );
    finds(
      "a cluster's request",
      [clusterComponent({ nodeGroupOptions: { minSize: 3 } }), unknownTemplate],
      range(
        "boundsSwapped",
        {
          min: "nodeGroupOptions.minSize = 3",
          max: "maxSize = 2 (the default of @pulumi/eks, unless the program sets it)",
          pool: "Auto Scaling",
        },
        "subject-nodes",
      ).says(
        "nodeGroupOptions.minSize is 3, but maxSize is 2 (the default of @pulumi/eks, unless the program sets it). Auto Scaling refuses a minimum above the maximum. Raise the maximum. Or lower the minimum. With any such edit, the provider may also send the count, which shrinks a pool that has grown.",
      ),
    );
    passes("a valid request", [legacy(capacity(0, 0, 1)), unknownTemplate]);
    passes("a hidden request", [legacy({}), unknownTemplate]);
  });

  describe("with a zero beside nodeGroupOptions", () => {
    const dropped = { minSize: 0, nodeGroupOptions: { instanceType: "t3.large" } };
    finds(
      "one that a default replaces",
      clusterComponent(dropped),
      preserved("zeroBesideOptions", { asked: "minSize = 0", given: 1 }).says(
        "minSize is 0 in the program, but the default node group would get 1 (the default of @pulumi/eks): eks drops a zero that stands beside nodeGroupOptions. Move it into nodeGroupOptions; a group that already exists will then get the 0.",
      ),
    );
    finds(
      "each one that nodeGroupOptions overrides",
      clusterComponent({ desiredCapacity: 0, maxSize: 0, nodeGroupOptions: capacity(1, 3, 4) }),
      preserved("zeroBesideOptions", {
        asked: "desiredCapacity = 0",
        given: 3,
        fromPath: "nodeGroupOptions.desiredCapacity",
      }).says(
        "desiredCapacity is 0 in the program, but the default node group would get 3 (from nodeGroupOptions.desiredCapacity): eks drops a zero that stands beside nodeGroupOptions. Move it into nodeGroupOptions; a group that already exists will then get the 0.",
      ),
      preserved("zeroBesideOptions", {
        asked: "maxSize = 0",
        given: 4,
        fromPath: "nodeGroupOptions.maxSize",
      }),
    );
    passes(
      "one that nodeGroupOptions repeats",
      clusterComponent({ minSize: 0, nodeGroupOptions: { minSize: 0 } }),
    );
    passes(
      "one beside an unknown size",
      clusterComponent({ minSize: 0, nodeGroupOptions: { minSize: UNKNOWN } }),
    );
    passes("one beside unknown options", clusterComponent({ minSize: 0, nodeGroupOptions: UNKNOWN }));
    passes("one without nodeGroupOptions", clusterComponent({ minSize: 0 }));
    passes("options without a zero", clusterComponent({ nodeGroupOptions: { minSize: 1 } }));
    passes("the same keys on another component", v2(dropped));
    for (const noGroup of [
      { skipDefaultNodeGroup: true },
      { skipDefaultNodeGroup: UNKNOWN },
      { fargate: {} },
      { autoMode: { enabled: true } },
    ]) {
      passes(`one with ${JSON.stringify(noGroup)}`, clusterComponent({ ...dropped, ...noGroup }));
    }
  });
});
