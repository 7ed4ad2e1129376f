import * as gcp from "@pulumi/gcp";

new gcp.container.NodePool("workers", {
  cluster: "shop",
  location: "europe-north1-a",
  initialNodeCount: 1,
  nodeCount: 3,
});
