import { UNKNOWN } from "../../../testing";
import { canScale, compatible, plausible } from "../../support/findings";
import { aksPool, bounds, gkeCluster, gkePool, gkePoolNamed, totals } from "../../support/resources";
import { dependsOn, named } from "../../support/scaling";
import { finds, ofType, passes } from "../../support/table";

const ALONE = { role: "max", zones: 1, others: 0, upgrade: 0 };

describe("the addresses of AKS", () => {
  const OVERLAY = { networkPlugin: "azure", networkPluginMode: "overlay", podCidr: "10.244.0.0/21" };
  const GROUP = "/subscriptions/0/resourceGroups/RG/providers";
  const scaled = (name, maxCount, more = {}) => ({
    name,
    enableAutoScaling: true,
    minCount: 1,
    maxCount,
    ...more,
  });
  const cluster = (networkProfile, agentPoolProfiles, more = {}) =>
    ofType("azure-native:containerservice:ManagedCluster")(
      { resourceName: "shop", networkProfile, agentPoolProfiles },
      more,
    );
  const agentPool = named("azure-native:containerservice:AgentPool", "extra");
  const inPodRange = (size, more) => ({
    ...ALONE,
    pool: "AKS",
    size,
    perNode: 256,
    range: { path: "networkProfile.podCidr", owner: "subject", prefix: 21, reserved: 0 },
    upgrade: 256,
    neededPrefix: 20,
    ...more,
  });

  describe("in a pod range", () => {
    const nine = [scaled("a", 3), scaled("b", 6)];
    const overfull = inPodRange("agentPoolProfiles[1].maxCount = 6", { others: 768, fits: 4 });
    finds(
      "one node too many",
      cluster(OVERLAY, nine),
      compatible("podRangeTooSmall", overfull).says(
        "agentPoolProfiles[1].maxCount is 6, but there are addresses for only 4 nodes. networkProfile.podCidr of \"subject\" is a /21, with 2,048 usable addresses. If the cluster is new, make the range a /20 or larger. A running cluster often cannot change a range, and an edit of one may replace the cluster. Set agentPoolProfiles[1].maxCount to at most 4. A pool that runs more than its new maximum shrinks. Each node takes 256 addresses, so the pool takes 1,536, the other pools 768 and an upgrade's surge 256. AKS counts every pool's maximum, and refuses the cluster.",
      ),
    );
    finds(
      "pools that no one maximum can make fit",
      cluster(OVERLAY, [scaled("a", 7), scaled("b", 7)]),
      compatible(
        "podRangeTooSmall",
        inPodRange("agentPoolProfiles[0].maxCount = 7", { others: 1792, fits: 0 }),
      ).says(
        "agentPoolProfiles[0].maxCount is 7, but there are too few addresses. networkProfile.podCidr of \"subject\" is a /21, with 2,048 usable addresses. If the cluster is new, make the range a /20 or larger. A running cluster often cannot change a range, and an edit of one may replace the cluster. Set the pools' maximums to sizes that take at most 1,792 addresses together. A pool that runs more than its new maximum shrinks. Each node takes 256 addresses, so the pool takes 1,792, the other pools 1,792 and an upgrade's surge 256. AKS counts every pool's maximum, and refuses the cluster.",
      ),
    );
    finds(
      "a range that is ignored",
      cluster(OVERLAY, nine, { ignoreChanges: ["networkProfile"] }),
      plausible("podRangeTooSmall", { ...overfull, restsOnIgnored: true }),
    );
    finds(
      "kubenet, whose refusal is not confirmed",
      cluster({ networkPlugin: "kubenet", podCidr: OVERLAY.podCidr }, nine),
      canScale("rangeTooSmall", overfull),
    );
    finds(
      "no room for an upgrade",
      cluster(OVERLAY, [scaled("a", 8)]),
      canScale("rangeTooSmall", inPodRange("agentPoolProfiles[0].maxCount = 8", { fits: 7 })).says(
        'agentPoolProfiles[0].maxCount is 8, but there are addresses for only 7 nodes. networkProfile.podCidr of "subject" is a /21, with 2,048 usable addresses. If the cluster is new, make the range a /20 or larger. A running cluster often cannot change a range, and an edit of one may replace the cluster. Set agentPoolProfiles[0].maxCount to at most 7. A pool that runs more than its new maximum shrinks. Each node takes 256 addresses, so the pool takes 2,048 and an upgrade\'s surge 256. An upgrade at that size fails.',
      ),
    );
    finds(
      "no room for a surge that is a share",
      cluster(OVERLAY, [scaled("a", 6, { upgradeSettings: { maxSurge: "50%" } })]),
      canScale("rangeTooSmall", inPodRange("agentPoolProfiles[0].maxCount = 6", { upgrade: 768, fits: 5 })),
    );
    const separate = canScale("rangeTooSmall", inPodRange("maxCount = 6", { others: 768, fits: 4 }), "extra");
    finds(
      "a separate pool",
      [cluster(OVERLAY, [scaled("a", 3)]), agentPool({ resourceName: "Shop", ...scaled("b", 6) })],
      separate,
    );
    for (const [title, id, more] of [
      ["by its cluster's id", `${GROUP}/Microsoft.ContainerService/managedClusters/shop`, {}],
      ["whose cluster's id is unknown", UNKNOWN, dependsOn("kubernetesClusterId", "subject")],
    ] as const)
      finds(
        `a separate pool ${title}`,
        [
          ofType("azure:containerservice/kubernetesCluster:KubernetesCluster")({
            name: "shop",
            resourceGroupName: "rg",
            networkProfile: OVERLAY,
            defaultNodePool: { name: "a", nodeCount: 3 },
          }),
          aksPool({ kubernetesClusterId: id, ...scaled("b", 6) }, { name: "extra", ...more }),
        ],
        separate,
      );
    passes("room for an upgrade", cluster(OVERLAY, [scaled("a", 3), scaled("b", 4)]));
    passes("an AgentPool for an inline pool", [
      cluster(OVERLAY, [scaled("a", 6)]),
      agentPool({ resourceName: "shop", agentPoolName: "a", ...scaled(undefined, 6) }),
    ]);
    passes("an unknown maximum", cluster(OVERLAY, [scaled("a", 3), scaled("b", UNKNOWN)]));
    passes("several ranges", cluster({ ...OVERLAY, podCidrs: [OVERLAY.podCidr, "fd00::/64"] }, nine));
    passes(
      "a range that the plugin does not use",
      cluster({ ...OVERLAY, networkPluginMode: undefined }, nine),
    );
    passes("no range", cluster({ ...OVERLAY, podCidr: undefined }, nine));
  });

  describe("in a subnet", () => {
    const FLAT = { networkPlugin: "azure" };
    const vnetSubnetID = `${GROUP}/Microsoft.Network/virtualNetworks/net/subnets/nodes`;
    const subnet = (addressPrefix, virtualNetworkName = "net") =>
      named(
        "azure-native:network:Subnet",
        virtualNetworkName,
      )({ subnetName: "nodes", resourceGroupName: "rg", virtualNetworkName, addressPrefix });
    const small = subnet("10.0.0.0/24");
    const range = { path: "addressPrefix", owner: "net", prefix: 24, reserved: 5 };
    const size = "agentPoolProfiles[0].maxCount = 10";
    const ten = {
      ...ALONE,
      pool: "AKS",
      size,
      perNode: 31,
      pods: 30,
      range,
      upgrade: 31,
      fits: 7,
      neededPrefix: 23,
    };

    finds(
      "nodes with their pods",
      [small, subnet("10.1.0.0/16", "lab"), cluster(FLAT, [scaled("a", 10, { vnetSubnetID })])],
      canScale("rangeTooSmall", ten).says(
        'agentPoolProfiles[0].maxCount is 10, but there are addresses for only 7 nodes. addressPrefix of "net" is a /24, with 251 usable addresses. If the cluster is new, make the range a /23 or larger. A running cluster often cannot change a range, and an edit of one may replace the cluster. Set agentPoolProfiles[0].maxCount to at most 7. A pool that runs more than its new maximum shrinks. Each node takes 31 addresses for its 30 pods, so the pool takes 310 and an upgrade\'s surge 31. The pool cannot reach that size.',
      ),
    );
    finds(
      "the same with the id unknown",
      [
        small,
        cluster(FLAT, [scaled("a", 10, { vnetSubnetID: UNKNOWN })], dependsOn("agentPoolProfiles", "net")),
      ],
      canScale("rangeTooSmall", ten),
    );
    finds(
      "a pool that has its subnet from the first",
      [
        small,
        cluster(FLAT, [scaled("a", 2, { vnetSubnetID })]),
        agentPool({ resourceName: "shop", ...scaled("b", 4, { maxPods: 49 }) }),
      ],
      canScale(
        "rangeTooSmall",
        { ...ten, size: "maxCount = 4", perNode: 50, pods: 49, others: 62, upgrade: 50, fits: 2 },
        "extra",
      ),
    );
    finds(
      "nodes alone, with an overlay",
      [small, cluster({ ...OVERLAY, podCidr: undefined }, [scaled("a", 300, { vnetSubnetID })])],
      canScale("rangeTooSmall", {
        ...ALONE,
        pool: "AKS",
        size: "agentPoolProfiles[0].maxCount = 300",
        perNode: 1,
        range,
        upgrade: 1,
        fits: 250,
        neededPrefix: 23,
      }).says(
        'agentPoolProfiles[0].maxCount is 300, but there are addresses for only 250 nodes. addressPrefix of "net" is a /24, with 251 usable addresses. If the cluster is new, make the range a /23 or larger. A running cluster often cannot change a range, and an edit of one may replace the cluster. Set agentPoolProfiles[0].maxCount to at most 250. A pool that runs more than its new maximum shrinks. Each node takes 1 address, so the pool takes 300 and an upgrade\'s surge 1. The pool cannot reach that size.',
      ),
    );
    passes("the largest maximum that fits", [small, cluster(FLAT, [scaled("a", 7, { vnetSubnetID })])]);
    passes("a Spot pool, which has no surge", [
      small,
      cluster(FLAT, [scaled("a", 8, { vnetSubnetID, scaleSetPriority: "Spot" })]),
    ]);
    passes("a subnet for pods", [
      small,
      cluster(FLAT, [scaled("a", 10, { vnetSubnetID, podSubnetID: UNKNOWN })]),
    ]);
    passes("a subnet of that name in another network", [
      subnet("10.0.0.0/24", "lab"),
      cluster(FLAT, [scaled("a", 10, { vnetSubnetID })]),
    ]);
  });
});

describe("the addresses of GKE", () => {
  const subnetwork = (pods, ipCidrRange = "10.0.0.0/20", region = "europe-north1") =>
    named(
      "gcp:compute/subnetwork:Subnetwork",
      region,
    )({ name: "nodes", region, ipCidrRange, secondaryIpRanges: [{ rangeName: "pods", ipCidrRange: pods }] });
  const policy = (more = {}) => ({ ipAllocationPolicy: { clusterSecondaryRangeName: "pods", ...more } });
  const cluster = (inputs = {}, more = {}) =>
    gkeCluster(
      { initialNodeCount: 1, removeDefaultNodePool: true, subnetwork: "nodes", ...policy(), ...inputs },
      { name: "cluster", ...more },
    );
  const small = subnetwork("10.4.0.0/21");
  const range = { path: "secondaryIpRanges[0].ipCidrRange", owner: "europe-north1", prefix: 21, reserved: 0 };
  const nine = {
    ...ALONE,
    pool: "GKE",
    size: "autoscaling.maxNodeCount = 9",
    perNode: 256,
    pods: 110,
    range,
    fits: 8,
    neededPrefix: 20,
  };
  const REGION = { location: "europe-north1" };

  finds(
    "one node too many",
    [small, subnetwork("10.8.0.0/14", undefined, "us-east1"), cluster(), gkePool(bounds(0, 9))],
    canScale("rangeTooSmall", nine).says(
      'autoscaling.maxNodeCount is 9, but there are addresses for only 8 nodes. secondaryIpRanges[0].ipCidrRange of "europe-north1" is a /21, with 2,048 usable addresses. If the cluster is new, make the range a /20 or larger. A running cluster often cannot change a range, and an edit of one may replace the cluster. Set autoscaling.maxNodeCount to at most 8. A pool that runs more than its new maximum shrinks. Each node takes 256 addresses for its 110 pods, so the pool takes 2,304. The pool cannot reach that size.',
    ),
  );
  finds(
    "the same with every id unknown",
    [
      small,
      cluster({ subnetwork: UNKNOWN }, dependsOn("subnetwork", "europe-north1")),
      gkePool({ cluster: UNKNOWN, ...bounds(0, 9) }, dependsOn("cluster", "cluster")),
    ],
    canScale("rangeTooSmall", nine),
  );
  finds(
    "a maximum for each of a region's zones, with a minimum that does not fit either",
    [small, cluster(REGION), gkePool({ ...REGION, initialNodeCount: 3, ...bounds(3, 4) })],
    canScale("rangeTooSmall", { ...nine, size: "autoscaling.maxNodeCount = 4", zones: 3, fits: 2 }).says(
      'autoscaling.maxNodeCount is 4 in each of 3 zones, 12 in all, but there are addresses for only 2 nodes in each. If the cluster is new, make the range a /20 or larger. A running cluster often cannot change a range, and an edit of one may replace the cluster. Set autoscaling.minNodeCount and autoscaling.maxNodeCount to at most 2. A pool that runs more than its new maximum shrinks. secondaryIpRanges[0].ipCidrRange of "europe-north1" is a /21, with 2,048 usable addresses. Each node takes 256 addresses for its 110 pods, so the pool takes 3,072. The pool cannot reach that size.',
    ),
  );
  finds(
    "a default pool that is removed only once it has started",
    [subnetwork("10.4.0.0/24"), cluster(REGION)],
    canScale(
      "rangeTooSmall",
      {
        ...nine,
        role: "desired",
        size: "initialNodeCount = 1",
        zones: 3,
        range: { ...range, prefix: 24 },
        fits: 0,
        neededPrefix: 22,
      },
      "cluster",
    ).says(
      'initialNodeCount is 1 in each of 3 zones, 3 in all, but there are too few addresses. secondaryIpRanges[0].ipCidrRange of "europe-north1" is a /24, with 256 usable addresses. If the cluster is new, make the range a /22 or larger. A running cluster often cannot change a range, and an edit of one may replace the cluster. Each node takes 256 addresses for its 110 pods, so the pool takes 768. The pool cannot reach that size.',
    ),
  );
  finds(
    "an inline pool, in a range that is only a size",
    gkeCluster({
      ipAllocationPolicy: { clusterIpv4CidrBlock: "/21" },
      defaultMaxPodsPerNode: 33,
      nodePools: [bounds(0, 17)],
    }),
    canScale("rangeTooSmall", {
      ...nine,
      size: "nodePools[0].autoscaling.maxNodeCount = 17",
      perNode: 128,
      pods: 33,
      range: { ...range, path: "ipAllocationPolicy.clusterIpv4CidrBlock", owner: "subject" },
      fits: 16,
    }),
  );
  finds(
    "the tighter of the two ranges",
    [subnetwork("10.4.0.0/21", "10.0.0.0/29"), cluster(), gkePool(bounds(0, 9))],
    canScale("rangeTooSmall", {
      ...ALONE,
      pool: "GKE",
      size: nine.size,
      perNode: 1,
      range: { ...range, path: "ipCidrRange", prefix: 29, reserved: 4 },
      fits: 4,
      neededPrefix: 28,
    }),
  );
  passes("pools that each fit alone", [
    small,
    cluster(),
    gkePool(bounds(0, 8)),
    gkePoolNamed("other", bounds(0, 8)),
  ]);
  passes("a total over a region", [small, cluster(REGION), gkePool({ ...REGION, ...totals(0, 8) })]);
  passes("a regional pool in one zone", [
    small,
    cluster(REGION),
    gkePool({ ...REGION, nodeLocations: ["europe-north1-a"], ...bounds(0, 8) }),
  ]);
  passes("unknown zones", [
    small,
    cluster({ ...REGION, nodeLocations: UNKNOWN }),
    gkePool({ ...REGION, ...bounds(0, 8) }),
  ]);
  passes("a pool of a cluster in another zone", [
    small,
    cluster(),
    gkePool({ location: "europe-north1-b", ...bounds(0, 9) }),
  ]);
  for (const [title, inputs] of Object.entries({
    "fewer pods": { maxPodsPerNode: 64 },
    "an unknown number of pods": { maxPodsPerNode: UNKNOWN },
    "a range of the pool's own": { networkConfig: { podRange: "more" } },
  }))
    passes(title, [small, cluster(), gkePool({ ...bounds(0, 9), ...inputs })]);
  for (const [key, value] of Object.entries({
    additionalPodRangesConfig: { podRangeNames: ["more"] },
    additionalIpRangesConfigs: [{ subnetwork: "more" }],
    autoIpamConfig: { enabled: true },
    podCidrOverprovisionConfig: { disabled: true },
  }))
    passes(key, [small, cluster(policy({ [key]: value })), gkePool(bounds(0, 9))]);
});
