import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { dump } from "js-yaml";
import { readPackLog, untagged, VARIABLES } from "../../cli/preview/pack-log";
import type { ReportedFinding } from "../../cli/result";
import type { SavedResource } from "../../hosts/state/saved-state";
import type { Finding } from "../../testing";
import { offlineEnvironment } from "./environment";
import { readEvents, type Report } from "./events";
import { type Files, scratchFolder, writeFiles } from "./files";
import type { EksVersion } from "./packages";
import { attempt, type Outcome, type ShellOptions } from "./shell";
import { type Creation, type Drift, StandIn } from "./stand-in/provider";
import { STAND_INS, type Toolchain } from "./toolchain";

export interface ProjectOptions {
  readonly files: Files;
  readonly eks?: EksVersion;
  /** The folders of provider plugins to use, by name, in place of the stand-ins. */
  readonly providers?: Readonly<Record<string, string>>;
  /** In the project's own namespace. */
  readonly stackConfig?: Readonly<Record<string, unknown>>;
  readonly env?: NodeJS.ProcessEnv;
}

export interface RunOptions {
  readonly flags?: readonly string[];
  /** The toolchain's pack by default. Null for none. */
  readonly pack?: string | null;
  /** Gives each finding of a preview or an update its message id and its fixes. That takes the command's pack, which keeps a log. */
  readonly withIds?: boolean;
  /** An object, or a file's exact bytes. */
  readonly policyConfig?: object | Buffer;
  readonly env?: NodeJS.ProcessEnv;
}

export interface Run extends Outcome, Report {
  readonly findings: (Finding & { readonly messageId?: string; readonly fixes?: ReportedFinding["fixes"] })[];
}

/** A Pulumi project named `shop`, with a stack `dev` on a file backend and stand-ins for its cloud providers. */
export class Project {
  private readonly home = scratchFolder();
  /** Where the program is. */
  folder = join(scratchFolder(), "shop");

  private readonly standIn = new StandIn(() => this.folder);
  private standInPort = 0;

  private constructor(
    private readonly toolchain: Toolchain,
    private options: ProjectOptions,
  ) {}

  static async create(toolchain: Toolchain, options: ProjectOptions): Promise<Project> {
    const project = new Project(toolchain, options);
    project.standInPort = await project.standIn.listen();
    project.edit({});
    // What `pulumi stack init` and `pulumi config set` would write, at half a second each.
    const checkpoint = { version: 3, checkpoint: { stack: "organization/shop/dev" } };
    writeFiles(join(project.home, ".pulumi"), {
      "meta.yaml": "version: 1",
      "stacks/shop/dev.json": JSON.stringify(checkpoint),
    });
    // The oldest engine does not know PULUMI_STACK.
    const workspace = createHash("sha1").update(join(project.folder, "Pulumi.yaml")).digest("hex");
    writeFiles(project.home, { [`workspaces/shop-${workspace}-workspace.json`]: '{"stack": "dev"}' });
    const config = Object.entries(options.stackConfig ?? {}).map(([key, value]) => [`shop:${key}`, value]);
    writeFiles(project.folder, { "Pulumi.dev.yaml": dump({ config: Object.fromEntries(config) as object }) });
    return project;
  }

  /** Rewrites the given files, or changes the version of eks. */
  edit(changes: Partial<ProjectOptions>): void {
    this.options = { ...this.options, ...changes };
    const { files, eks = "0.36.0" } = this.options;
    const providers = {
      ...Object.fromEntries(STAND_INS.map((name) => [name, join(this.toolchain.providers, name)])),
      eks: join(this.toolchain.providers, eks === "0.19.5" ? "eks-0.36.0" : `eks-${eks}`),
      ...this.options.providers,
    };
    const has = (file: string): boolean => file in files || existsSync(join(this.folder, file));
    const manifest = {
      name: "shop",
      // Loading the compiler is a good part of a run.
      runtime: has("__main__.py") ? "python" : { name: "nodejs", options: { typescript: has("index.ts") } },
      plugins: { providers: Object.entries(providers).map(([name, path]) => ({ name, path })) },
    };
    writeFiles(this.folder, {
      "Pulumi.yaml": JSON.stringify(manifest),
      "package.json": '{"name": "shop"}',
      ...files,
    });

    const scope = join(this.folder, "node_modules", "@pulumi");
    rmSync(scope, { recursive: true, force: true });
    mkdirSync(scope, { recursive: true });
    const installed = join(this.toolchain.packages, "node_modules");
    for (const name of ["pulumi", "aws", "gcp"])
      symlinkSync(join(installed, "@pulumi", name), join(scope, name));
    symlinkSync(join(installed, `eks-${eks}`), join(scope, "eks"));
  }

  /** Carries on from another checkout, as a colleague would. The first one is gone. */
  moveToAnotherFolder(): void {
    const folder = join(scratchFolder(), "shop");
    cpSync(this.folder, folder, { recursive: true, verbatimSymlinks: true });
    rmSync(this.folder, { recursive: true });
    this.folder = folder;
  }

  /** Changes resources behind Pulumi's back. A refresh finds the changes. */
  setDrift(drift: Drift): void {
    this.standIn.drift = drift;
  }

  /** What the stand-in providers were asked to create. */
  get creations(): Creation[] {
    return this.standIn.creations;
  }

  /** The ids of what they were asked to delete, and those that a dynamic provider has noted in `$DELETIONS`. */
  get deletions(): string[] {
    return [...this.standIn.deletions, ...this.readHome("deletions.txt").split("\n")];
  }

  /** The resources in state. */
  async resources(...flags: string[]): Promise<SavedResource[]> {
    const state = JSON.parse(await this.must(["stack", "export", ...flags])) as {
      deployment: { resources?: SavedResource[] } | null;
    };
    return state.deployment?.resources ?? [];
  }

  preview(options: RunOptions = {}): Promise<Run> {
    return this.deploy(["preview"], options);
  }

  up(options: RunOptions = {}): Promise<Run> {
    return this.deploy(["up", "--yes", "--skip-preview"], options);
  }

  /** Deploys without the pack, as before a team adopts it. */
  async deployUnguarded(): Promise<void> {
    await this.must(["up", "--yes", "--skip-preview"]);
  }

  async analyze(options: RunOptions = {}): Promise<Run> {
    const outcome = await this.pulumi(
      ["policy", "analyze", "--json", ...this.flagsFor(options)],
      options.env,
    );
    return { ...outcome, ...readEvents(outcome.stdout) };
  }

  pulumi(args: readonly string[], env?: NodeJS.ProcessEnv, cwd = this.folder): Promise<Outcome> {
    return attempt("pulumi", args, { cwd, env: { ...this.environment(), PWD: cwd, ...env } });
  }

  /** Runs the built `clusterguard` command in the project's folder. */
  clusterguard(args: readonly string[], options: ShellOptions = {}): Promise<Outcome> {
    const { cwd = this.folder, env } = options;
    return attempt("node", [join(this.toolchain.pack, "dist/cli/main.js"), ...args], {
      ...options,
      cwd,
      env: { ...this.environment(), PULUMI_DEBUG_COMMANDS: undefined, PWD: cwd, ...env },
    });
  }

  shell(script: string, env?: NodeJS.ProcessEnv): Promise<Outcome> {
    const { NODE_EXTRA_CA_CERTS } = process.env;
    return attempt("sh", ["-ec", script], {
      cwd: this.folder,
      env: { ...this.environment(), NODE_EXTRA_CA_CERTS, ...env },
    });
  }

  async must(args: readonly string[]): Promise<string> {
    const { exitCode, stdout, output } = await this.pulumi(args);
    if (exitCode !== 0) throw new Error(`pulumi ${args.join(" ")} failed:\n${output}`);
    return stdout;
  }

  private async deploy(command: string[], options: RunOptions): Promise<Run> {
    const [log, packLog] = [join(this.home, "events.jsonl"), join(this.home, "pack.jsonl")];
    for (const file of [log, packLog]) rmSync(file, { force: true });
    const outcome = await this.pulumi(
      [...command, "--suppress-progress", "--event-log", log, ...this.flagsFor(options)],
      { [VARIABLES.log]: packLog, ...options.env },
    );
    const report = readEvents(this.readHome("events.jsonl"));
    const { findings: logged } = await readPackLog(packLog);
    const withId = (finding: Finding): Run["findings"][number] => {
      const { index = -1, message } = untagged(finding.message);
      const { messageId, fixes } = logged[index] ?? {};
      return messageId ? { ...finding, message, messageId, fixes } : finding;
    };
    return { ...outcome, ...report, findings: report.findings.map(withId) };
  }

  private flagsFor({ flags = [], withIds, policyConfig, ...options }: RunOptions): string[] {
    const { pack = join(this.toolchain.pack, withIds ? "dist/cli/preview/pack" : "") } = options;
    if (pack === null) return [...flags];
    if (policyConfig === undefined) return [...flags, "--policy-pack", pack];
    const file = join(this.home, "policy-config.json");
    writeFileSync(file, Buffer.isBuffer(policyConfig) ? policyConfig : JSON.stringify(policyConfig));
    return [...flags, "--policy-pack", pack, "--policy-pack-config", file];
  }

  private readHome(name: string): string {
    return existsSync(join(this.home, name)) ? readFileSync(join(this.home, name), "utf8") : "";
  }

  private environment(): NodeJS.ProcessEnv {
    return {
      ...offlineEnvironment(),
      PATH: this.toolchain.path,
      PULUMI_HOME: this.home,
      PULUMI_BACKEND_URL: `file://${this.home}`,
      PULUMI_STACK: "dev",
      PULUMI_CONFIG_PASSPHRASE: "stand-in",
      PULUMI_NODEJS_TRANSPILE_ONLY: "true",
      // The file backend would write the whole state out after each resource.
      PULUMI_SKIP_CHECKPOINTS: "true",
      // This enables --event-log, which gives the events beside the usual display.
      PULUMI_DEBUG_COMMANDS: "true",
      STAND_IN_PORT: String(this.standInPort),
      DELETIONS: join(this.home, "deletions.txt"),
      ...this.options.env,
    };
  }
}
