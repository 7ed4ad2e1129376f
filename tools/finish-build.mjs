import { chmodSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

// What the pack and the command need in dist/ beside what the compiler writes.

// The pack starts in every preview, and Node takes longer to find its 190 modules than to run them.
buildSync({
  entryPoints: ["index.ts"],
  outfile: "dist/index.js",
  bundle: true,
  platform: "node",
  target: "node20",
  packages: "external",
  minifyWhitespace: true,
  lineLimit: 200,
});

const PACK = "dist/cli/preview/pack";
const { version } = JSON.parse(readFileSync("package.json", "utf8"));

chmodSync("dist/cli/main.js", 0o755);
// Pulumi takes a folder for a pack only if it has these two files.
copyFileSync("PulumiPolicy.yaml", `${PACK}/PulumiPolicy.yaml`);
writeFileSync(`${PACK}/package.json`, `${JSON.stringify({ version })}\n`);
