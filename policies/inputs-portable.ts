import { sentences } from "../core/fix";
import { covers } from "../core/property-path";
import { defineRule } from "../core/rule";
import { quote, shorten } from "../core/text";
import { isDynamic } from "../readers/code";
import { pathsInInputs } from "../readers/machine-paths";
import { type Cause, localPropertiesOf } from "../readers/paths/local-inputs";
import { fix } from "./shared/path-fixes";
import { morePaths, pathOptions, pathsToReport, type ShownPath } from "./shared/reported-paths";

/** The Kubernetes and Docker SDKs fill these in from the environment. */
const FROM_ENVIRONMENT: Readonly<Record<string, string>> = {
  kubeconfig: "KUBECONFIG",
  helmReleaseSettings: "PULUMI_K8S_HELM_*",
  host: "DOCKER_HOST",
};

const FIXES: Readonly<Record<Cause, (property: string) => string>> = {
  dynamic: () => sentences(fix.passRelativePath(), fix.passContents(), fix.cleanState()),
  command: fix.relativeCommandPath,
  trigger: fix.relativeTrigger,
  "trigger-with-delete": fix.retainThenRelativeTrigger,
  copy: fix.relativeCopyPath,
  image: fix.relativeImagePath,
  chart: fix.relativeChartPath,
  provider: fix.relativeProviderPath,
  "key-file": (property) => sentences(fix.relativeProviderPath(property), fix.passSecretContents(property)),
  kubeconfig: (property) => sentences(fix.relativeKubeconfig(), fix.passSecretContents(property)),
  rendered: fix.renderToNewFolder,
  socket: fix.useDockerContext,
};

const messages = {
  pathInInput({
    path,
    holder = "An input's name",
    isIgnored,
    cause,
    variable,
  }: ShownPath & { cause: Cause; variable?: string }): string {
    const property = shorten(holder, 120);
    return sentences(
      `${property} holds ${quote(path)}, a path of one machine.`,
      variable !== undefined && `If the program does not set it, it may come from ${variable}.`,
      "Another checkout will plan a change, or fail to refresh or destroy.",
      FIXES[cause](property),
      isIgnored && fix.liftIgnoredPath("value"),
    );
  },
  morePaths,
};

export const inputsPortable = defineRule({
  name: "inputs-portable",
  displayName: "Inputs are portable",
  description: "An input that is read locally should not hold a path of one machine.",
  level: "advisory",
  severity: "medium",
  tags: ["portability", "state"],
  remediationSteps:
    "The fix depends on the input. The message gives it, and says whether it runs a command again or replaces a resource.",
  options: pathOptions,
  messages,
  covers: (type) => localPropertiesOf(type) !== undefined || isDynamic(type),
  resource(resource, context) {
    const { shown, rest } = pathsToReport(
      context.read(pathsInInputs, resource),
      context.options.allowedPaths,
    );
    for (const { cause, shown: path, holder } of shown) {
      const isUnder = (entry: string): boolean => covers(entry, holder?.exact ?? "");
      const variable =
        cause === "dynamic"
          ? undefined
          : Object.entries(FROM_ENVIRONMENT).find(([name]) => isUnder(name))?.[1];
      context.report("pathInInput", {
        path,
        holder: holder?.shown,
        isIgnored: resource.ignoreChanges.some(isUnder),
        cause,
        variable,
      });
    }
    if (rest > 0) context.report("morePaths", { count: rest });
  },
});
