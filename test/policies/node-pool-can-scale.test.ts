import { UNKNOWN } from "../../testing";
import { autoscaler, canScale, range, unchecked } from "../support/findings";
import { autoScalingGroup, capacity, eksProvider, managed, nodeGroup, scaling } from "../support/resources";
import {
  autoscalerChart,
  autoscalerDeployment,
  dependsOn,
  deploymentOf,
  discovering,
  DISCOVERY,
  eksCluster,
  ENABLED,
  groupTag,
  named,
  tagList,
} from "../support/scaling";
import { finds, ofType, passes } from "../support/table";

const policy = named("aws:autoscaling/policy:Policy", "grow");
const web = (inputs = {}, more = {}) =>
  autoScalingGroup({ name: "web", ...capacity(1, 2, 9), ...inputs }, more);
const apps = (inputs = {}, more = {}) =>
  nodeGroup({ clusterName: "shop", ...scaling(1, 2, 9), ...inputs }, more);

const ON_WEB = { count: "desiredCapacity = 2", pool: "Auto Scaling" };
const ON_APPS = { count: "scalingConfig.desiredSize = 2", pool: "EKS" };
const BY_POLICY = { scaler: "the policy", by: "grow" };
const BY_CHART = { scaler: "the cluster autoscaler", by: "autoscaler" };

describe("node-pool-can-scale", () => {
  describe("joins resources", () => {
    const found = canScale("countBesideScaler", { ...ON_WEB, ...BY_POLICY });
    const awaiting = (...names) =>
      policy({ autoscalingGroupName: UNKNOWN }, dependsOn("autoscalingGroupName", ...names));
    finds("by a name, in any order", [policy({ autoscalingGroupName: "web" }), web()], found);
    finds(
      "by a dependency, while the name is unknown",
      [web({ name: undefined }), awaiting("subject")],
      found,
    );
    finds(
      "by a name that the provider made up",
      [
        web({ name: undefined }, { outputs: { name: "web-4f2" } }),
        policy({ autoscalingGroupName: "web-4f2" }),
      ],
      found,
    );
    finds(
      "by a dependency, among groups of one name",
      [
        web(),
        web({}, { name: "other" }),
        policy({ autoscalingGroupName: "web" }, dependsOn("autoscalingGroupName", "subject")),
      ],
      found,
    );
    passes("but not groups of one name alone", [
      web(),
      web({}, { name: "other" }),
      policy({ autoscalingGroupName: "web" }),
    ]);
    passes("but not two dependencies", [
      web(),
      web({ name: "api" }, { name: "other" }),
      awaiting("subject", "other"),
    ]);
    passes("but not an unknown name alone", [web(), awaiting()]);
    passes("but not a dependency of another input", [
      web(),
      policy({ autoscalingGroupName: UNKNOWN }, dependsOn("name", "subject")),
    ]);
    passes("but not a dependency against a known name", [
      web({ name: undefined }),
      policy({ autoscalingGroupName: "api" }, dependsOn("autoscalingGroupName", "subject")),
    ]);
    passes("unless the pool is exempt", {
      resources: [web(), policy({ autoscalingGroupName: "web" })],
      config: {
        "node-pool-can-scale": { exemptions: [{ resource: "subject", reason: "Reset each night." }] },
      },
    });
    finds(
      "and says what it could not decrypt",
      [web(), policy({ autoscalingGroupName: "[secret]" })],
      unchecked("encryptedInputs", { paths: ["autoscalingGroupName"] }, "grow"),
    );
    passes("and has no word for other workloads, even encrypted ones", [
      ofType("kubernetes:apps/v1:Deployment")({ spec: "[secret]" }),
      named(
        "kubernetes:apps/v1:Deployment",
        "dns",
      )(deploymentOf({ image: "cluster-proportional-autoscaler:1", args: ["--nodes=9:1:a"] })),
      named("kubernetes:helm.sh/v3:Release", "db")({ chart: "postgresql", values: "[secret]" }),
    ]);
  });

  describe("on an Auto Scaling group's count", () => {
    const grow = (more = {}) => policy({ autoscalingGroupName: "web", ...more });
    const provider = (status) =>
      named(
        "aws:ecs/capacityProvider:CapacityProvider",
        "tasks",
      )({
        autoScalingGroupProvider: {
          autoScalingGroupArn: "arn:aws:autoscaling:eu-west-1:1:autoScalingGroup:0a:autoScalingGroupName/web",
          managedScaling: { status },
        },
      });
    finds(
      "beside a policy",
      [web(), grow()],
      canScale("countBesideScaler", { ...ON_WEB, ...BY_POLICY }).says(
        'desiredCapacity is 2, but the policy "grow" scales the group. After a refresh, each update resizes the group back to that count. Leave desiredCapacity out: a new pool then starts at its minimum, and one that exists keeps its nodes.',
      ),
    );
    finds(
      "beside a policy, in aws-native",
      [
        ofType("aws-native:autoscaling:AutoScalingGroup")({
          autoScalingGroupName: "web",
          ...capacity("1", "2", "9"),
        }),
        named("aws-native:autoscaling:ScalingPolicy", "grow")({ autoScalingGroupName: "web" }),
      ],
      canScale("countBesideScaler", { ...ON_WEB, ...BY_POLICY }),
    );
    finds(
      "beside a capacity provider",
      [web(), provider("ENABLED")],
      canScale("countBesideScaler", { ...ON_WEB, scaler: "the ECS capacity provider", by: "tasks" }).says(
        'desiredCapacity is 2, but the ECS capacity provider "tasks" scales the group. After a refresh, each update resizes the group back to that count. Leave desiredCapacity out: a new pool then starts at its minimum, and one that exists keeps its nodes.',
      ),
    );
    for (const [title, scaler] of Object.entries({
      "the chart's list": autoscalerChart({ autoscalingGroups: [{ name: "web", minSize: 1, maxSize: 9 }] }),
      "a flag": autoscalerDeployment("--nodes=1:9:web"),
      "a flag in two words": autoscalerDeployment("--nodes", "1:9:web"),
      "tags of the user's choice": autoscalerChart({
        autoDiscovery: { clusterName: "shop", tags: ["team=web"] },
      }),
      "a list that waits for the name": autoscalerChart(
        { autoscalingGroups: [{ name: UNKNOWN, minSize: 1, maxSize: 9 }] },
        dependsOn("values", "subject"),
      ),
    }))
      finds(
        `that the autoscaler has from ${title}`,
        [web(tagList({ team: "web" })), scaler],
        canScale("countBesideScaler", { ...ON_WEB, ...BY_CHART }),
      );
    finds(
      "beside a Tag that invites the autoscaler",
      [web(), groupTag("web", ENABLED, "true")],
      canScale("countBesideScaler", { ...ON_WEB, scaler: "the group is tagged for the cluster autoscaler" }),
    );
    finds(
      "only once, where its own tags show the scaler",
      [web(tagList(DISCOVERY)), discovering("shop"), grow()],
      autoscaler("countBesideScaler", {
        ...ON_WEB,
        scaler: "the group is tagged for the cluster autoscaler",
      }),
    );
    finds(
      "only as out of range, where it is",
      [web({ desiredCapacity: 12 }), grow()],
      range("aboveMaximum", { desired: "desiredCapacity = 12", max: "maxSize = 9", pool: "Auto Scaling" }),
    );
    passes("that is left out", [web({ desiredCapacity: undefined }), grow()]);
    passes("that is ignored", [web({}, { ignoreChanges: ["desiredCapacity"] }), grow()]);
    passes("between equal bounds", [web(capacity(2, 2, 2)), grow()]);
    passes("beside a policy that is off", [web(), grow({ enabled: false })]);
    passes("beside a policy that only forecasts", [
      web(),
      grow({ predictiveScalingConfiguration: { mode: "ForecastOnly" } }),
    ]);
    passes("beside a capacity provider that does not scale", [web(), provider("DISABLED")]);
    passes("beside an autoscaler for another cloud", [
      web(),
      autoscalerChart({
        cloudProvider: "azure",
        autoscalingGroups: [{ name: "web", minSize: 1, maxSize: 9 }],
      }),
    ]);
  });

  describe("on a managed group's count", () => {
    const found = canScale("countBesideScaler", { ...ON_APPS, ...BY_CHART });
    finds(
      "beside the chart",
      [apps(), discovering("shop")],
      canScale("countBesideScaler", { ...ON_APPS, ...BY_CHART }).says(
        'scalingConfig.desiredSize is 2, but the cluster autoscaler "autoscaler" scales the group. After a refresh, each update resizes the group back to that count, and so does any change of its bounds. Add "scalingConfig.desiredSize" to ignoreChanges. Even under ignoreChanges, the provider sends that size whenever a bound changes, so apply such a change with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::aws:eks/nodeGroup:NodeGroup::subject`.',
      ),
    );
    finds(
      "beside a Deployment",
      [apps(), autoscalerDeployment(`--node-group-auto-discovery=asg:tag=${Object.keys(DISCOVERY)}`)],
      found,
    );
    finds(
      "beside the chart's tags, written as a template",
      [
        apps(),
        autoscalerChart({
          autoDiscovery: {
            clusterName: "shop",
            tags: ["kubernetes.io/cluster/{{ .Values.autoDiscovery.clusterName }}"],
          },
        }),
      ],
      found,
    );
    finds(
      "while the cluster's name is unknown",
      [
        eksCluster({ version: "1.33" }),
        apps({ clusterName: UNKNOWN }, dependsOn("clusterName", "cluster")),
        discovering(UNKNOWN, dependsOn("values", "cluster")),
      ],
      found,
    );
    finds(
      "beside a policy on the group that EKS made",
      [apps(), policy({ autoscalingGroupName: UNKNOWN }, dependsOn("autoscalingGroupName", "subject"))],
      canScale("countBesideScaler", { ...ON_APPS, ...BY_POLICY }),
    );
    finds(
      "under an eks component",
      [
        eksProvider("4.3.0"),
        ...managed({}, { clusterName: "shop", ...scaling(2, 3, 9) }),
        discovering("shop"),
      ],
      canScale("countBesideScaler", { ...ON_APPS, ...BY_CHART, count: "scalingConfig.desiredSize = 3" }).says(
        "scalingConfig.desiredSize is 3, but the cluster autoscaler \"autoscaler\" scales the group. After a refresh, each update resizes the group back to that count, and so does any change of its bounds. Set ignoreScalingChanges on the eks component (@pulumi/eks 3.0.0 or later). Or give the group inside the component its own ignoreChanges, with the option transforms. Even under ignoreChanges, the provider sends that size whenever a bound changes, so apply such a change with a refresh of the group alone. Run `pulumi up --refresh --stack stack --target 'urn:pulumi:stack::project::eks:index:ManagedNodeGroup$aws:eks/nodeGroup:NodeGroup::subject'`.",
      ),
    );
    passes("in another cluster", [apps(), discovering("lab")]);
    passes("when neither cluster is known", [apps({ clusterName: UNKNOWN }), discovering(UNKNOWN)]);
    passes("beside tags that EKS does not give it", [
      apps(),
      autoscalerChart({ autoDiscovery: { clusterName: "shop", tags: [...Object.keys(DISCOVERY), "team"] } }),
    ]);
  });

  describe("on a Compute Engine group's size", () => {
    const group = ofType("gcp:compute/instanceGroupManager:InstanceGroupManager");
    const edge = (more = {}) => group({ name: "edge", zone: "europe-north1-a", targetSize: 2 }, more);
    const scaler = (target, settings = {}, more = {}) =>
      named("gcp:compute/autoscaler:Autoscaler", "scaler")(
        { target, autoscalingPolicy: { minReplicas: 2, maxReplicas: 8, ...settings } },
        more,
      );
    const data = {
      count: "targetSize = 2",
      scaler: "the autoscaler",
      by: "scaler",
      pool: "Compute Engine",
    };
    finds(
      "beside its autoscaler",
      [edge(), scaler("zones/europe-north1-a/instanceGroupManagers/edge")],
      canScale("countBesideScaler", data).says(
        'targetSize is 2, but the autoscaler "scaler" scales the group. After a refresh, each update resizes the group back to that count. Leave targetSize out: a new pool then starts at its minimum, and one that exists keeps its nodes.',
      ),
    );
    finds(
      "in a region, with the id unknown",
      [
        ofType("gcp:compute/regionInstanceGroupManager:RegionInstanceGroupManager")({ targetSize: 2 }),
        {
          ...scaler(UNKNOWN, {}, dependsOn("target", "subject")),
          type: "gcp:compute/regionAutoscaler:RegionAutoscaler",
        },
      ],
      canScale("countBesideScaler", data),
    );
    passes("beside the autoscaler of another zone", [
      edge(),
      scaler("zones/europe-north1-b/instanceGroupManagers/edge"),
    ]);
    passes("beside one that is off", [edge(), scaler("edge", { mode: "OFF" })]);
    passes("that is both of its bounds", [edge(), scaler("edge", { maxReplicas: 2 })]);
    passes("that is ignored", [edge({ ignoreChanges: ["targetSize"] }), scaler("edge")]);
    finds(
      "whose autoscaler has its bounds swapped",
      scaler("edge", { minReplicas: 9 }),
      range(
        "boundsSwapped",
        {
          min: "autoscalingPolicy.minReplicas = 9",
          max: "autoscalingPolicy.maxReplicas = 8",
          pool: "Compute Engine",
        },
        "scaler",
      ),
    );
  });
});
