import * as eks from "@pulumi/eks";
import { cluster, nodeRole } from "../shared/cluster";

new eks.ManagedNodeGroup("api", {
  cluster,
  nodeRole,
  scalingConfig: { minSize: 3, desiredSize: 6, maxSize: 4 },
});
