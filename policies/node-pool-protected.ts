import { isCluster, isPoolType } from "../clouds/all";
import { holdsNodes } from "../clouds/pool";
import { sizedThings } from "../clouds/pools";
import { safe } from "../core/fix";
import { hasNoInputs } from "../core/resource";
import { defineRule } from "../core/rule";
import { typeChainOf } from "../core/urn";
import { isChosen, stacks } from "./shared/stacks-option";

export const nodePoolProtected = defineRule({
  name: "node-pool-protected",
  displayName: "Node pools are protected",
  description: "A node pool or a cluster should have protect.",
  level: "advisory",
  severity: "medium",
  tags: ["node-pools", "reliability"],
  remediationSteps: "Add the option protect, and deploy that alone.",
  options: { stacks },
  needsOption: "stacks",
  messages: {
    unprotected: ({ what, isChild }: { what: "pool" | "cluster"; isChild: boolean }) => [
      `The ${what} does not have protect, so any pulumi up can replace or delete it.`,
      safe(
        "addProtect",
        `Give ${isChild ? "it, or its parent," : "it"} the option protect, in an update that changes nothing else: it holds only once state has it.`,
        { options: { protect: true } },
      ),
    ],
  },
  covers: isPoolType,
  resource(resource, context) {
    if (resource.protect || !isChosen(context) || hasNoInputs(resource)) return;
    const what = isCluster(resource.type) ? "cluster" : "pool";
    if (what === "cluster" || context.read(sizedThings, resource).some(holdsNodes))
      context.report("unprotected", { what, isChild: typeChainOf(resource.urn).length > 1 });
  },
});
