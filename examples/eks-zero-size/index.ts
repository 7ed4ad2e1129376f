import * as eks from "@pulumi/eks";
import { cluster, nodeRole } from "../shared/cluster";

// Idle until there is something to render.
new eks.ManagedNodeGroup("render", {
  cluster,
  nodeRole,
  scalingConfig: { minSize: 0, desiredSize: 0, maxSize: 10 },
});
