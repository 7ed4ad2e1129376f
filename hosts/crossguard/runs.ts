import { runtime } from "@pulumi/pulumi";
import type { Finding } from "../../core/finding";
import type { Resource } from "../../core/resource";
import type { RuleSet } from "../../core/rule";
import { Run } from "../../core/run";
import { languageAt } from "../language";
import { projectFolders } from "../project-folder";
import { RECEIPT_VARIABLE, spendReceipt } from "../receipt-file";
import { mendLoadedSdks } from "./sdk-internals";

/** Someone's check of one stack: the engine's, or one of the test helper's. */
export interface Check {
  /** Where to look for the project, in place of `PWD`. */
  readonly folder?: string;
  readonly isTest?: boolean;
  /** Hears of each finding just before it is reported, and of the exempted ones too. It may give a tag for the message. */
  onFinding?(finding: Finding): string | undefined;
  /** Hears of a resource each time that a rule has checked it. */
  onResource?(run: Run, resource: Resource): void;
  /** Hears each time that a rule has checked the whole stack. */
  onStack?(run: Run): void;
}

/** The run of each check. The checks of the stack end a run, so a resource that comes after them starts the next. */
export class Runs {
  private readonly runs = new WeakMap<Check, Run>();
  private readonly ended = new WeakSet<Run>();

  constructor(private readonly rules: RuleSet) {}

  forResource(check: Check): Run {
    const run = this.runs.get(check);
    return run === undefined || this.ended.has(run) ? this.start(check) : run;
  }

  /** `complete` is called for the first check of the stack alone. */
  forStack(check: Check, complete: (run: Run) => void): Run {
    const run = this.runs.get(check) ?? this.start(check);
    if (!this.ended.has(run)) complete(run);
    this.ended.add(run);
    return run;
  }

  private start(check: Check): Run {
    // A composed pack may load its SDK after it has made the policies.
    mendLoadedSdks();
    const folders = projectFolders(check.folder);
    // `policy analyze` does not set the variable at all.
    const isUpdate = !check.isTest && process.env.PULUMI_NODEJS_DRY_RUN === "false";
    const run = new Run(this.rules, {
      now: new Date(),
      stackConfig: runtime.allConfig(),
      projectFolders: folders,
      language: languageAt(folders[0]),
      ...(isUpdate && {
        spendReceipt: (stack) =>
          spendReceipt(process.env[RECEIPT_VARIABLE], stack, { by: process.cwd(), at: Date.now() }),
      }),
    });
    this.runs.set(check, run);
    return run;
  }
}
