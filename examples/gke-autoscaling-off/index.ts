import * as gcp from "@pulumi/gcp";

// After this was deployed, someone switched autoscaling off in the Google console.
new gcp.container.NodePool("workers", {
  cluster: "shop",
  location: "europe-north1-a",
  initialNodeCount: 2,
  autoscaling: { minNodeCount: 2, maxNodeCount: 7 },
});
