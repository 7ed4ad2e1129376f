import { plausible } from "../../support/findings";
import {
  autoScalingGroup,
  capacity,
  eksProvider,
  managed,
  nodeGroup,
  scaling,
} from "../../support/resources";
import { finds, ofType, passes } from "../../support/table";

const selfManaged = (request, sizes, more = {}) => [
  ofType("eks:index:NodeGroupV2")(request),
  autoScalingGroup(sizes, { parent: "subject", ...more }),
];

describe("a minimum of 0 beside the desired size that eks fills in", () => {
  const onManaged = { min: "scalingConfig.minSize = 0", argument: "scalingConfig.desiredSize" };
  finds(
    "where the request shows it",
    managed(scaling(0, undefined, 9), scaling(0, 2, 9)),
    plausible("defaultSizeBesideZero", { ...onManaged, isHidden: false }).says(
      "scalingConfig.minSize is 0, but scalingConfig.desiredSize is left out, so @pulumi/eks starts 2 nodes. To keep the group as it is, write scalingConfig.desiredSize: 2. Or set scalingConfig.desiredSize to 0. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
    ),
  );
  finds(
    "where the request is hidden",
    selfManaged({}, capacity(0, 2, 9)),
    plausible("defaultSizeBesideZero", {
      min: "minSize = 0",
      argument: "desiredCapacity",
      isHidden: true,
    }).says(
      "minSize is 0, but the group starts 2 nodes, the default of @pulumi/eks when desiredCapacity is left out. Policies cannot see what the program gave the eks component, so a written 2 looks the same. If you want those nodes, exempt the resource. Or set desiredCapacity to 0. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
    ),
  );
  finds(
    "in a hidden managed group",
    [eksProvider("4.3.0"), ...managed({}, scaling(0, 2, 9))],
    plausible("defaultSizeBesideZero", { ...onManaged, isHidden: true }),
  );
  passes("a 2 that the request shows", selfManaged(capacity(0, 2, 9), capacity(0, 2, 9)));
  passes("a minimum of 1", selfManaged({}, capacity(1, 2, 9)));
  passes("another size", selfManaged({}, capacity(0, 3, 9)));
  passes(
    "a hidden size that is ignored",
    selfManaged({}, capacity(0, 2, 9), { ignoreChanges: ["desiredCapacity"] }),
  );
  passes("a group that eks did not make", nodeGroup(scaling(0, 2, 9)));
});
