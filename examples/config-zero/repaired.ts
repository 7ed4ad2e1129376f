import * as eks from "@pulumi/eks";
import * as pulumi from "@pulumi/pulumi";
import { cluster, nodeRole } from "../shared/cluster";

// This stack's config sets minClusterSize to 0.
const minSize = new pulumi.Config().getNumber("minClusterSize") ?? 3;

new eks.ManagedNodeGroup("workers", {
  cluster,
  nodeRole,
  scalingConfig: { minSize, desiredSize: minSize, maxSize: 6 },
});
