// Has Node run the tests' TypeScript. With swc, each of their processes starts ten seconds sooner.
// ts-node hands swc no target later than ES2022.
require("ts-node").register({ swc: true, compilerOptions: { target: "ES2022", esModuleInterop: true } });

// What a run of Pulumi costs is mostly the start of its processes. The demo and the benchmark start them as users do.
// With this, the thin host loads less of the SDK, and starts the packs in this folder without the SDK's entry point.
process.env.QUICK_STARTS = require("node:path").dirname(__dirname);
// Go programs that run for seconds need not collect garbage so often.
process.env.GOGC ??= "400";
