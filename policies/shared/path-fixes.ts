import type { Fixes } from "../../core/fix";

const IN_THE_CLEAR = "plain contents land in state in the clear";

export const fix = {
  // Serialized code
  captureRelativePath: () => "Use a path relative to the project.",
  captureContents: () =>
    `Or read the file outside the provider, and use its contents in the function. If they are secret, wrap them in pulumi.secret() and call get() in the function: ${IN_THE_CLEAR}.`,
  captureContentsInPython: () =>
    "Or give the provider the file's contents, which state holds encrypted unless serialize_as_secret_always is off.",
  captureContentsInCallback: () =>
    `Read the file outside the callback, and capture its contents. If they are secret, wrap them in pulumi.secret() and call get() in the callback: ${IN_THE_CLEAR}. Either way, the next pulumi up deploys new code that holds them.`,
  requireInsideFunction: () => "Call require() for the package inside the function that uses it.",
  moveClassOutOfMain: () =>
    "Move the provider's class out of __main__.py, to the top level of a module that the program imports.",
  useTopLevelCode: () =>
    "Use only classes and functions from the top level of an imported module: no nested ones, and no lambdas.",
  cleanState: () =>
    "Then run one pulumi up to clean the state. That updates the resource, or replaces it if the provider's diff() says so.",
  liftIgnoredPath: (property: string) =>
    `ignoreChanges keeps the old ${property} even after the program is repaired. Take that entry out for one update, which also applies any other change that it held back.`,

  // Inputs
  passRelativePath: () => "Pass a path relative to the project.",
  passContents: () =>
    `Or have the provider take the file's contents, in pulumi.secret() if they are secret: ${IN_THE_CLEAR}.`,
  relativeCommandPath: () =>
    "Make the path relative: dir starts at the project, and the scripts run in dir. A deployed Command then runs its update script, or create again if it has none.",
  relativeTrigger: () =>
    "Make the path relative to the project. That replaces a deployed Command, so its create script runs again.",
  retainThenRelativeTrigger: () =>
    "A changed trigger replaces a deployed Command: it runs create, and then the old delete script, which may undo it. To skip that script, first deploy the Command as it is with retainOnDelete: true. Then make the path relative to the project, deploy, and take retainOnDelete off.",
  relativeCopyPath: () =>
    "Make the path relative to the project. That replaces a deployed copy, so the file on the host is written again.",
  relativeImagePath: () =>
    "Make the path relative to the project. A deployed image is then built again, and pushed if it is set to be.",
  relativeChartPath: () =>
    "Make the path relative to the project. A deployed release is then upgraded to a new revision.",
  relativeProviderPath: (property: string) =>
    `Set ${property} to a path relative to the project, and keep a file of credentials out of version control. The provider is updated in place.`,
  relativeKubeconfig: () =>
    "Name the same file by a path relative to the project, and keep it out of version control. Deploy that where the old path still exists, since the provider reads both. If their clusters differ, it replaces every resource that it manages.",
  renderToNewFolder: () =>
    "Name another folder, by a path relative to the project, and point whatever reads the manifests at it. That replaces a deployed provider and every manifest. The old files are deleted last, so the same folder would be left empty.",
  useDockerContext: () =>
    "Leave out host, unset DOCKER_HOST, and choose the same daemon with DOCKER_CONTEXT, which state does not keep. The provider is updated in place.",
  passSecretContents: (property: string) =>
    `Or set ${property} to the same file's contents in pulumi.secret(): ${IN_THE_CLEAR}.`,

  // The set-up
  turnCaptureOn: () => 'Add "serialized-code-capture": "remediate" to the policy config.',
} satisfies Fixes;
