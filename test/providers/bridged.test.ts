import assert from "node:assert/strict";
import { checkResources } from "../../testing";
import { Project } from "../../tools/engine/project";
import { currentToolchain } from "../../tools/engine/toolchain";
import { bridgedProviders, bridgedToken } from "../../tools/providers/install";
import { program } from "../engine/programs";
import { runCommand } from "../support/command";
import { Cloud } from "./cloud";
import { aksPool, eksGroup, gkePool } from "./support/kinds";
import { providerCode } from "./support/stack";

const sizes = (minSize, desiredSize, maxSize) => ({ scalingConfig: { minSize, desiredSize, maxSize } });
const bounds = { minCount: 1, maxCount: 9, nodeCount: 1 };
const POOLS = [
  {
    name: "eks",
    type: "aws_eks_node_group",
    kind: eksGroup,
    sound: sizes(1, 2, 40),
    faulty: sizes(1, 2, 50),
    fresh: sizes(3, 2, 40),
  },
  {
    name: "gke",
    type: "google_container_node_pool",
    kind: gkePool,
    sound: { nodeCount: 9 },
    faulty: { nodeCount: 1 },
    fresh: { nodeCount: 1, initialNodeCount: 1 },
  },
  {
    name: "aks",
    type: "azurerm_kubernetes_cluster_node_pool",
    kind: aksPool,
    sound: { nodeCount: 9 },
    faulty: { nodeCount: 1 },
    fresh: bounds,
  },
];

describe("Terraform's providers under the tokens of Pulumi's dynamic bridge", () => {
  let cloud: Cloud, sound, judged;
  const fresh = POOLS.map(({ name, kind, fresh }) => ({
    type: kind.type,
    name: `${name}new`,
    inputs: { ...kind.inputs(`${name}new`), ...fresh },
  }));

  before(async () => {
    cloud = await Cloud.start();
    const project = await Project.create(await currentToolchain(), {
      files: {},
      providers: await bridgedProviders(),
      env: cloud.env,
    });
    const providers = Object.entries({ aws: "aws", google: "gcp", azurerm: "azure" }).map(
      ([name, twin]) =>
        `const ${name} = ${providerCode(cloud, twin).replaceAll(`"${twin}", `, `"${name}", `)};`,
    );
    const declare = (type: string, name: string, inputs: object) =>
      `new pulumi.CustomResource("${bridgedToken(type)}", "${name}", ${JSON.stringify(inputs)}, { provider: ${type.split("_")[0]} });`;
    const running = (stage: "sound" | "faulty") =>
      POOLS.map((pool) => declare(pool.type, pool.name, { ...pool.kind.inputs(pool.name), ...pool[stage] }));

    project.edit({ files: program([...providers, ...running("sound")].join("\n")) });
    sound = await project.up({ flags: ["--skip-preview"] });
    cloud.eks.scale("eks", 30);
    const added = fresh.map(({ name, inputs }, index) => declare(POOLS[index].type, name, inputs));
    project.edit({ files: program([...providers, ...running("faulty"), ...added].join("\n")) });
    judged = await runCommand(project, ["preview"]);
  });
  after(() => cloud?.close());

  it("deploys sound pools with no finding", () =>
    assert.deepEqual([sound.exitCode, sound.findings], [0, []], sound.output));

  it("gives new pools the findings of their twins", async () => {
    const words = (findings) =>
      findings.map(({ resource, policy, problem }) => [resource, policy, problem]).sort();
    const expected = words(await checkResources(fresh, { details: true }));
    assert.equal(expected.length, 3);
    assert.deepEqual(words(judged.findings.filter(({ resource }) => resource.endsWith("new"))), expected);
  });

  it("counts the pools, and the nodes that an edit ends", () => {
    const losses = judged.findings.flatMap(({ resource, loss }) =>
      loss ? `${resource}: ${loss.running} to ${loss.left}` : [],
    );
    assert.deepEqual(
      [judged.result.stacks[0].checked.nodePools, losses.sort()],
      [6, ["aks: 9 to 1", "eks: 30 to 2", "gke: 9 to 1"]],
    );
  });
});
