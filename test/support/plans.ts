import { PolicyConfig } from "../../core/config";
import { textOf } from "../../core/finding";
import { nameOf } from "../../core/urn";
import { checkPlan } from "../../hosts/plan/check-plan";
import { dialectFor } from "../../hosts/plan/dialect";
import { stepsOf } from "../../hosts/plan/steps";
import { commandRules } from "../../hosts/preview/rules";

export const constant = (constant_value) => ({ constant_value });
export const VARIABLE = { references: ["var.input"] };

interface Planned {
  readonly before?: object;
  readonly after?: object;
  readonly actions?: string[];
  /** Left out for a plan without its configuration. */
  readonly expressions?: object;
  readonly [more: string]: unknown;
}

/** A plan of these resources, by their addresses in the root module. Without `after`, one stays as it is. */
export function planOf(resources: Record<string, Planned>) {
  const entries = Object.entries(resources);
  return {
    format_version: "1.2",
    resource_changes: entries.map(([address, { before = null, after = before, ...change }]) => {
      const [type, name] = address.split(".");
      const actions = [before === null ? "create" : after === before ? "no-op" : "update"];
      return { address, mode: "managed", type, name, change: { actions, before, after, ...change } };
    }),
    configuration: {
      root_module: {
        resources: entries.flatMap(([address, { expressions }]) =>
          expressions ? { address, expressions } : [],
        ),
      },
    },
  };
}

export async function findingsOfPlan(plan, config = {}) {
  const pack = { rules: commandRules(), config: new PolicyConfig(config, "advisory") };
  const translation = stepsOf(plan, "default");
  const environment = {
    now: new Date(),
    stackConfig: {},
    projectFolders: [],
    dialect: dialectFor(translation.steps, ["clusterguard", "plan", "-"]),
  };
  const { findings } = await checkPlan(translation, pack, environment);
  return findings.map((finding) => ({ ...finding, address: nameOf(finding.urn), message: textOf(finding) }));
}
