import { fix } from "../../../policies/shared/edit-fixes";
import { follows } from "../../support/follows";
import { projectWith } from "../programs";
import { assertPreview, group, preview, script } from "./support";

const any = (type, name, inputs, options = "{}") =>
  `new Any("${type}", "${name}", ${JSON.stringify(inputs)}, ${options});`;
const [first, second] = [2, 5].map((count) => ({ type: "g6", count }));
const linode = (...pools) => any("linode:index/lkeCluster:LkeCluster", "linode", { pools });
const native = (maxCount, options?) =>
  any(
    "azure-native:containerservice:AgentPool",
    "native",
    { enableAutoScaling: true, minCount: 1, maxCount, count: 2 },
    options,
  );

describe("the fixes of an edit, on stand-in providers", () => {
  const onEdit = (run) => ({
    ...run,
    findings: run.findings.filter(({ policy }) => policy === "node-pool-kept"),
  });
  let faulty, fixed;

  before(async () => {
    const project = await projectWith(script(linode(first, second), native(9), group("eks", 1, 30, 40)));
    await project.deployUnguarded();
    project.setDrift({ native: { count: 7 } });
    project.edit({ files: script(linode(first), native(20), group("eks", 1, 2, 50)) });
    faulty = onEdit(await preview(project));

    project.setDrift({ native: { count: 7 }, linode: { pools: [first, { ...second, count: 0 }] } });
    const ignoring = (path) => `{ ignoreChanges: ["${path}"] }`;
    project.edit({
      files: script(
        linode(first),
        native(20, ignoring("count")),
        group("eks", 1, 2, 50, ignoring("scalingConfig.desiredSize")),
      ),
    });
    fixed = onEdit(await preview(project, ["--", "--refresh"]));
  });

  for (const each of [fix.drainFirst, fix.ignoreCountAndRefresh]) {
    follows(each, "a running resource", "a dropped pool, and counts that are sent", (compare) => {
      assertPreview(
        faulty,
        0,
        "linode node-pool-kept dropped advisory index.js:3",
        "native node-pool-kept mayShrink advisory index.js:4",
        "eks node-pool-kept loweredBesideRaisedMaximum advisory index.js:5",
      );
      assertPreview(fixed, 0);
      compare(faulty.findings, fixed.findings);
    });
  }
});
