import { disrupts, either, type Fix, safe, type Wording } from "../core/fix";
import { covers } from "../core/property-path";
import { defineRule } from "../core/rule";
import { quote, shorten } from "../core/text";
import { isDynamic } from "../state/code";
import { cleanState, IN_THE_CLEAR, liftIgnoredPath } from "../state/fixes";
import { pathsInInputs } from "../state/machine-paths";
import type { Cause } from "../state/paths/local-inputs";
import { morePaths, pathOptions, pathsToReport, type ShownPath } from "./shared/reported-paths";
import { entryFor, localProperties } from "./shared/state-types";

/** The Kubernetes and Docker SDKs fill these in from the environment. */
const FROM_ENVIRONMENT: Readonly<Record<string, string>> = {
  kubeconfig: "KUBECONFIG",
  helmReleaseSettings: "PULUMI_K8S_HELM_*",
  host: "DOCKER_HOST",
};

const relativeProviderPath = (property: string): Fix =>
  safe(
    "relativeProviderPath",
    `Set ${property} to a path relative to the project, and keep a file of credentials out of version control. The provider is updated in place.`,
  );
const passSecretContents = (property: string): Fix =>
  safe(
    "passSecretContents",
    `Set ${property} to the same file's contents in pulumi.secret(): ${IN_THE_CLEAR}.`,
  );

const FIXES: Readonly<Record<Cause, (property: string) => Wording>> = {
  dynamic: () => [
    either(
      safe("passRelativePath", "Pass a path relative to the project."),
      safe(
        "passContents",
        `Have the provider take the file's contents, in pulumi.secret() if they are secret: ${IN_THE_CLEAR}.`,
      ),
    ),
    cleanState,
  ],
  command: () =>
    disrupts(
      "relativeCommandPath",
      "Make the path relative: dir starts at the project, and the scripts run in dir. A deployed Command then runs its update script, or create again if it has none.",
    ),
  trigger: () =>
    disrupts(
      "relativeTrigger",
      `Make the path relative to the project. That replaces a deployed Command, so its create script runs again.`,
    ),
  "trigger-with-delete": () =>
    disrupts(
      "retainThenRelativeTrigger",
      "A changed trigger replaces a deployed Command: it runs create, and then the old delete script, which may undo it. To skip that script, first deploy the Command as it is with retainOnDelete: true. Then make the path relative to the project, deploy, and take retainOnDelete off.",
      { options: { retainOnDelete: true } },
    ),
  copy: () =>
    disrupts(
      "relativeCopyPath",
      `Make the path relative to the project. That replaces a deployed copy, so the file on the host is written again.`,
    ),
  image: () =>
    disrupts(
      "relativeImagePath",
      `Make the path relative to the project. A deployed image is then built again, and pushed if it is set to be.`,
    ),
  chart: () =>
    disrupts(
      "relativeChartPath",
      `Make the path relative to the project. A deployed release is then upgraded to a new revision.`,
    ),
  provider: relativeProviderPath,
  "key-file": (property) => either(relativeProviderPath(property), passSecretContents(property)),
  kubeconfig: (property) =>
    either(
      safe(
        "relativeKubeconfig",
        "Name the same file by a path relative to the project, and keep it out of version control. Deploy that where the old path still exists, since the provider reads both. If their clusters differ, it replaces every resource that it manages.",
      ),
      passSecretContents(property),
    ),
  rendered: () =>
    disrupts(
      "renderToNewFolder",
      "Name another folder, by a path relative to the project, and point whatever reads the manifests at it. That replaces a deployed provider and every manifest. The old files are deleted last, so the same folder would be left empty.",
    ),
  socket: () =>
    safe(
      "useDockerContext",
      "Leave out host, unset DOCKER_HOST, and choose the same daemon with DOCKER_CONTEXT, which state does not keep. The provider is updated in place.",
    ),
};

const messages = {
  pathInInput({
    path,
    holder = "An input's name",
    isIgnored,
    cause,
    variable,
  }: ShownPath & { cause: Cause; variable?: string }): Wording {
    const property = shorten(holder, 120);
    return [
      `${property} holds ${quote(path)}, a path of one machine.`,
      variable !== undefined && `If the program does not set it, it may come from ${variable}.`,
      "Another checkout will plan a change, or fail to refresh or destroy.",
      FIXES[cause](property),
      isIgnored && liftIgnoredPath("value"),
    ];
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
  needsPreview: true,
  options: pathOptions,
  messages,
  covers: (type) => entryFor(localProperties, type) !== undefined || isDynamic(type),
  resource(resource, context) {
    const { shown, rest } = pathsToReport(
      pathsInInputs(resource, entryFor(localProperties, resource.type), context),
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
