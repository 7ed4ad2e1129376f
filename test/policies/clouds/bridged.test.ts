import assert from "node:assert/strict";
import { CLOUDS, poolTypes, relatedTypes } from "../../../clouds/all";
import { twinOf } from "../../../clouds/twins";
import { bridgedToken } from "../../../tools/providers/install";
import { autoscaler, unchecked } from "../../support/findings";
import { bounds } from "../../support/resources";
import { finds, findingsOf, ofType } from "../../support/table";

const GKE_POOL = "gcp:container/nodePool:NodePool";

describe("the tokens of the dynamic bridge", () => {
  it("each stand for a type that a rule reads", () => {
    for (const [type, twin] of CLOUDS.flatMap(({ terraform }) => Object.entries(terraform?.twins ?? {}))) {
      assert.equal(twinOf(bridgedToken(type)), twin);
      assert.ok([...poolTypes, ...relatedTypes].includes(twin), twin);
    }
  });

  it("may have another package, where no other provider has that name", () => {
    for (const name of ["google-beta", "tf"])
      assert.equal(twinOf(`${name}:index/containerNodePool:ContainerNodePool`), GKE_POOL);
    for (const token of [
      "civo:index/kubernetesCluster:KubernetesCluster",
      "ibm:index/containerCluster:ContainerCluster",
      "awscc:index/eksCluster:EksCluster",
    ])
      assert.equal(twinOf(token), token);
  });

  it("give a provider the checks of its twin", async () => {
    const findings = await findingsOf(
      ofType("pulumi:providers:google-beta")({ credentials: "/home/dana/key.json" }),
    );
    assert.deepEqual(
      findings.map(({ policy }) => policy),
      ["inputs-portable"],
    );
  });

  const pinned = ofType("google:index/containerNodePool:ContainerNodePool")(
    { nodeCount: 2, ...bounds(1, 9) },
    { parent: "gke" },
  );
  for (const type of ["hcl:index:Module", "components:index:gke"])
    finds(
      `a pool in ${type} without advice to ignore`,
      [ofType(type)({}, { name: "gke" }), pinned],
      autoscaler("pinnedCount", {
        count: "nodeCount = 2",
        harm: "resizesAfterRefresh",
        isOptional: false,
      }).says(
        "nodeCount is 2 while autoscaling is on. After a refresh, each update resizes the pool back to that count. Set the module's input for nodeCount to what the cloud has now. Or leave that input out, if the module has no default for it.",
      ),
    );

  finds(
    "a view of terraform-module",
    ofType("gke:tf:google_container_node_pool")({}),
    unchecked("insideModule").says(
      "The package terraform-module runs this resource, and shows a policy none of its settings. Those of a module that the package hcl runs are checked. If you have checked it yourself, exempt the resource.",
    ),
  );
});
