/** The user's own settings, which could send a test to a real account. */
const FOREIGN_VARIABLE = /^(PULUMI_|GOOGLE_|GCLOUD_|CLOUDSDK_|AWS_|ARM_|AZURE_|TF_|KUBECONFIG$|TS_NODE_)/;

/** For Pulumi and its plugins. It keeps all their traffic on this machine. */
export function offlineEnvironment(): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !FOREIGN_VARIABLE.test(name))),
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    AWS_EC2_METADATA_DISABLED: "true",
    METADATA_SERVER_DETECTION: "none",
    // Node reads these on every start, and only an install needs them.
    NODE_EXTRA_CA_CERTS: undefined,
  };
}
