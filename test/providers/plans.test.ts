import assert from "node:assert/strict";
import { join } from "node:path";
import { offlineEnvironment } from "../../tools/engine/environment";
import { scratchFolder, writeFiles } from "../../tools/engine/files";
import { tofuIn } from "../../tools/providers/tofu";
import { type CommandRun, runCommand, withoutProject } from "../support/command";
import { follows } from "../support/follows";
import { Cloud } from "./cloud";
import { assertOnLoopback } from "./support/stack";
import {
  aksNodePool,
  AUTOSCALING,
  eksGroup,
  gkePool,
  HEALTHY,
  MODULE,
  moduleCall,
  providerBlocks,
} from "./terraform/configuration";

interface Case {
  readonly title: string;
  readonly address: string;
  /** The ids of its findings, with a "!" if one blocks. */
  readonly says: string[];
  readonly fix: string;
  /** Left out for a resource that is new. */
  readonly deployed?: string;
  readonly drift?: (cloud: Cloud) => void;
  /** As deployed, if left out. */
  readonly faulty?: string;
  /** Given the fix's own code. */
  fixed(code: string): string;
  /** What the plan that applies the fix still says. */
  readonly remains?: string[];
}

const modules = scratchFolder();
const BOUNDS = ["min_count = 1", "max_count = 40"];
const SCALED = ["auto_scaling_enabled = true", ...BOUNDS];

const CREATES: Case[] = [
  {
    title: "an EKS size below the minimum",
    address: "aws_eks_node_group.low",
    says: ["belowMinimum!"],
    fix: "lowerMinimum",
    faulty: eksGroup("low", [2, 1, 3]),
    fixed: () => eksGroup("low", [1, 1, 3]),
  },
  {
    title: "both counts on GKE",
    address: "google_container_node_pool.both",
    says: ["bothCounts!"],
    fix: "removeInitialCount",
    faulty: gkePool("both", "initial_node_count = 1", "node_count = 3"),
    fixed: () => gkePool("both", "node_count = 3"),
  },
  {
    title: "bounds without autoscaling on AKS",
    address: "azurerm_kubernetes_cluster_node_pool.bounded",
    says: ["boundsWithoutAutoscaling!"],
    fix: "turnAutoscalingOn",
    faulty: aksNodePool("bounded", "D2s", ...BOUNDS),
    fixed: (code) => aksNodePool("bounded", "D2s", ...BOUNDS, code),
  },
  {
    title: "a pinned count in a published module",
    address: "module.fresh.google_container_node_pool.this",
    says: ["pinnedCount"],
    fix: "changeModuleInput",
    faulty: moduleCall("fresh", modules, 2),
    fixed: () => moduleCall("fresh", modules),
  },
];

const LATER: Case[] = [
  {
    title: "an EKS group that has grown",
    address: "aws_eks_node_group.grown",
    says: ["shrinks!"],
    fix: "ignoreCountAndUp",
    deployed: eksGroup("grown", [1, 2, 40]),
    drift: ({ eks }) => eks.scale("grown", 30),
    fixed: (code) => eksGroup("grown", [1, 2, 50], code),
  },
  {
    title: "autoscaling that was turned off on GKE",
    address: "google_container_node_pool.off",
    says: ["autoscalingDrifted"],
    fix: "refreshOnePool",
    deployed: gkePool("off", "initial_node_count = 1", AUTOSCALING),
    drift: ({ gke }) => gke.setAutoscaling("off", {}),
    fixed: () => gkePool("off", "initial_node_count = 1", AUTOSCALING),
    remains: ["autoscalingDrifted"],
  },
  {
    title: "an AKS pool that has grown",
    address: "azurerm_kubernetes_cluster_node_pool.pinned",
    says: ["pinnedCount", "shrinks!"],
    fix: "ignoreCount",
    deployed: aksNodePool("pinned", "D2s", ...SCALED, "node_count = 2"),
    drift: ({ aks }) => aks.scale("pinned", 30),
    fixed: (code) => aksNodePool("pinned", "D2s", ...SCALED, "node_count = 2", code),
  },
  {
    title: "a pool of a published module that has grown",
    address: "module.kept.google_container_node_pool.this",
    says: ["pinnedCount", "shrinks!"],
    fix: "changeModuleInput",
    deployed: moduleCall("kept", modules, 2),
    drift: ({ gke }) => gke.scale("kept", 30),
    fixed: () => moduleCall("kept", modules, 30),
  },
  {
    title: "a renamed EKS group",
    address: "aws_eks_node_group.renamed",
    says: ["renamed!"],
    fix: "addAlias",
    deployed: eksGroup("renamed", [1, 5, 9]),
    faulty: eksGroup("renamed_to", [1, 5, 9]),
    fixed: (code) => `${eksGroup("renamed_to", [1, 5, 9])}\n${code}`,
  },
  {
    title: "a new initial count on GKE",
    address: "google_container_node_pool.initial",
    says: ["replacedOverCount!"],
    fix: "ignoreCount",
    deployed: gkePool("initial", "initial_node_count = 4", AUTOSCALING),
    faulty: gkePool("initial", "initial_node_count = 6", AUTOSCALING),
    fixed: (code) => gkePool("initial", "initial_node_count = 6", AUTOSCALING, code),
  },
  {
    title: "a new size of machine on AKS",
    address: "azurerm_kubernetes_cluster_node_pool.larger",
    says: ["noTemporaryName!"],
    fix: "setTemporaryName",
    deployed: aksNodePool("larger", "D2s", "node_count = 3"),
    faulty: aksNodePool("larger", "D4s", "node_count = 3"),
    fixed: (code) => aksNodePool("larger", "D4s", "node_count = 3", code),
    remains: ["recycled"],
  },
];

/** GKE will leave `autoscaling` out of its replies about this one. */
const HIDDEN = gkePool("hidden", "initial_node_count = 1", AUTOSCALING);

const on = ({ findings }: CommandRun, address: string) =>
  findings.filter((finding) => finding.address === address);
const listed = (findings) =>
  findings.map(({ messageId, level }) => messageId + (level === "mandatory" ? "!" : "")).sort();

describe("clusterguard plan, on the plans of OpenTofu (long)", () => {
  let cloud: Cloud;
  const runs: Record<string, CommandRun> = {};
  const nodes: number[][] = [];

  before(async () => {
    cloud = await Cloud.start();
    const [folder, env] = [scratchFolder(), { ...offlineEnvironment(), ...cloud.env }];
    const tofu = await tofuIn(folder, env);
    const judge = (options = {}) =>
      runCommand(withoutProject, ["plan", join(folder, "plan.json")], { env, ...options });
    async function plan(...blocks: string[]) {
      writeFiles(folder, { "main.tf": [...providerBlocks(cloud), HEALTHY, HIDDEN, ...blocks].join("\n") });
      await tofu("get");
      await tofu("plan", "-parallelism=50", "-out=tfplan");
      writeFiles(folder, { "plan.json": await tofu("show", "-json", "tfplan") });
      return judge();
    }
    const apply = () => tofu("apply", "-parallelism=50", "tfplan");
    const fixedAfter =
      (run: CommandRun) =>
      ({ address, fix, fixed }: Case) =>
        fixed(
          on(run, address)
            .flatMap(({ fixes }) => fixes)
            .find(({ id }) => id === fix)?.code,
        );
    const countNodes = () =>
      nodes.push([
        cloud.eks.nodes("grown"),
        cloud.eks.nodes("renamed"),
        cloud.gke.nodes("kept"),
        cloud.gke.nodes("initial"),
        cloud.aks.nodes("pinned"),
        cloud.aks.nodes("larger"),
      ]);

    writeFiles(modules, { "main.tf": MODULE });
    const deployed = LATER.map((each) => each.deployed);
    runs.create = await plan(...CREATES.map(({ faulty }) => faulty));
    const created = CREATES.map(fixedAfter(runs.create));
    runs.created = await plan(...created, ...deployed);
    await apply();

    for (const { drift } of LATER) drift?.(cloud);
    cloud.gke.setAutoscaling("hidden", undefined);
    countNodes();
    runs.edit = await plan(...created, ...LATER.map((each) => each.faulty ?? each.deployed));
    const edited = LATER.map(fixedAfter(runs.edit));
    runs.edited = await plan(...created, ...edited);
    await apply();
    countNodes();
    runs.last = await plan(...created, ...edited);
    runs.live = await judge({ config: { "node-pool-matches-cloud": { live: true } } });
  });
  after(() => cloud?.close());

  for (const { title, address, says, fix } of CREATES)
    follows(fix, "a new resource", title, (compare) => {
      assert.deepEqual([listed(on(runs.create, address)), on(runs.created, address)], [says, []]);
      compare(on(runs.create, address), on(runs.created, address));
    });
  for (const { title, address, says, fix, remains = [] } of LATER)
    follows(fix, "a running resource", title, (compare) => {
      assert.deepEqual([listed(on(runs.edit, address)), listed(on(runs.edited, address))], [says, remains]);
      compare(on(runs.edit, address), on(runs.last, address));
    });

  it("blocks the faulty plans alone, and finds nothing else in them", () => {
    assert.deepEqual(
      Object.values(runs).map(({ exitCode }) => exitCode),
      [1, 0, 1, 0, 0, 0],
    );
    const others = ({ findings }: CommandRun, cases: Case[]) =>
      findings.filter((each) => !cases.some(({ address }) => address === each.address));
    assert.deepEqual(
      [others(runs.create, CREATES), others(runs.edit, LATER), runs.last.findings],
      [[], [], []],
    );
    assert.equal(runs.edit.result.stacks[0].nodesLost, 3 * 28 + 5 + 4);
  });
  it("keeps every node when the fixes are applied", () =>
    assert.deepEqual(nodes, Array(2).fill([30, 5, 30, 4, 30, 3])));
  it("finds autoscaling that GKE no longer mentions, with the live check", () =>
    assert.deepEqual(
      runs.live.findings.map(({ address, messageId }) => [address, messageId]),
      [["google_container_node_pool.hidden", "autoscalingDrifted"]],
    ));
  it("speaks only Terraform, and prints no sensitive value", () => {
    for (const { stdout, result } of Object.values(runs)) {
      const words = result.stacks[0].findings.flatMap(({ message, fixes }) => [
        message,
        ...fixes.flatMap(({ id, code }) => (id === "exemptInReview" ? [] : code)),
      ]);
      assert.doesNotMatch(words.join(), /\b[a-z]+[A-Z]/);
      assert.doesNotMatch(
        stdout + JSON.stringify({ ...result, stacks: result.stacks.map(({ findings }) => findings) }),
        /pulumi|--refresh|\b437\b/i,
      );
    }
  });
  it("keeps the providers on loopback", () => assertOnLoopback(cloud, [{ kind: { type: "gcp" } }]));
});
