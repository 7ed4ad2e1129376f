import * as gcp from "@pulumi/gcp";

// After this was deployed, someone resized the pool to 0 for the weekend.
new gcp.container.NodePool("workers", {
  cluster: "shop",
  location: "europe-north1-a",
  initialNodeCount: 5,
  autoscaling: { minNodeCount: 5, maxNodeCount: 9 },
});
