import * as pulumi from "@pulumi/pulumi";
import { version } from "@pulumi/eks/package.json";
import { cluster, nodeRole } from "../shared/cluster";

// The call that the Python, Go and .NET SDKs make: the component is built by the eks plugin.
class ManagedNodeGroup extends pulumi.ComponentResource {
  constructor(name: string, args: pulumi.Inputs) {
    super("eks:index:ManagedNodeGroup", name, args, { version: version.replace("v", "") }, true);
  }
}

new ManagedNodeGroup("render", {
  cluster,
  nodeRole,
  scalingConfig: { minSize: 0, desiredSize: 0, maxSize: 10 },
});
