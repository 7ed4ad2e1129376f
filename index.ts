import { readFileSync } from "node:fs";
import { startPack } from "./hosts/crossguard/own-pack";
import { rulesWith } from "./hosts/rules";

startPack(
  "clusterguard",
  {
    displayName: "clusterguard",
    description: "Stops node-pool and machine-path faults that look clean in a preview.",
    readme: readFileSync(`${__dirname}/../README.md`, "utf8"),
    tags: ["kubernetes", "node-pools", "cost", "portability"],
  },
  rulesWith(),
);
