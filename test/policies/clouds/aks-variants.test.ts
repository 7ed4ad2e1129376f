import { input, limits, range } from "../../support/findings";
import { finds, ofType, passes } from "../../support/table";

const PACKAGE = "azure-native_containerservice_v20250602preview";

describe("an azure-native package for one API version", () => {
  const pool = (minCount) =>
    ofType(`${PACKAGE}:containerservice:AgentPool`)({ enableAutoScaling: true, minCount, maxCount: 2 });
  finds(
    "swapped bounds",
    pool(5),
    range("boundsSwapped", { min: "minCount = 5", max: "maxCount = 2", pool: "AKS" }),
  );
  passes("bounds in order", pool(1));
  finds(
    "a path in its provider",
    ofType(`pulumi:providers:${PACKAGE}`)({ oidcTokenFilePath: "/home/dana/shop/token" }),
    input("pathInInput", {
      path: "/home/dana/shop/token",
      holder: "oidcTokenFilePath",
      isIgnored: false,
      cause: "provider",
    }),
  );
});

describe("an AKS pool of virtual machines", () => {
  const SCALE = "virtualMachinesProfile.scale";
  const pool = (scale) => ({
    resources: [
      ofType("azure-native:containerservice:AgentPool")({
        type: "VirtualMachines",
        virtualMachinesProfile: { scale },
      }),
    ],
    config: { "node-pool-within-limits": { limits: [{ maxNodes: 20 }] } },
  });
  const above = (size, role = "desired") =>
    limits("aboveLimit", { size, role, zones: 1, limit: 20, pool: "AKS" });
  finds(
    "one count above the limit",
    pool({ manual: [{ count: 21 }] }),
    above(`${SCALE}.manual[0].count = 21`),
  );
  finds(
    "two that add up to more",
    pool({ manual: [{ count: 11 }, { count: 10 }] }),
    above(`${SCALE}.manual = 21`),
  );
  passes("two that do not", pool({ manual: [{ count: 10 }, { count: 10 }] }));
  finds(
    "a maximum above it",
    pool({ autoscale: { minCount: 1, maxCount: 21 } }),
    above(`${SCALE}.autoscale.maxCount = 21`, "max"),
  );
});
