import assert from "node:assert/strict";
import { program } from "../../engine/programs";
import { runCommand } from "../../support/command";
import { follows } from "../../support/follows";
import { Cloud } from "../cloud";
import { merged } from "./case";
import type { Kind } from "./kinds";
import { assertOnLoopback, packageOf, projectOn, providerCode } from "./stack";

/** By role. In the inputs, `@role.output` stands for that output, and `#` for the copy's own name. */
type Resources = Record<
  string,
  { kind: Pick<Kind, "type" | "inputs">; inputs?: object; ignoreChanges?: string[] }
>;
/** By role, what is merged into the inputs. Undefined leaves the resource out. */
type Edits = Record<string, object | undefined>;

interface Way {
  /** What the command reports, as "role: messageId", with a "!" if that blocks. */
  readonly says: string[];
  readonly fix: string;
  /** Made after the faulty ones. */
  readonly edits: Edits;
  /** What it still says then. */
  readonly remains?: string[];
}

/** A program that runs, and an edit of it that the cloud refuses. */
export interface Refusal {
  readonly title: string;
  readonly resources: Resources;
  /** For the program that runs. */
  readonly deployed?: Edits;
  readonly faulty: Edits;
  /** What has happened to the cloud of a stand-in provider since, by role. */
  readonly drift?: Edits;
  /** The error of a plain `pulumi up`: of a new program, if there is `onNew`. Left out where the provider is a stand-in. */
  readonly error?: RegExp;
  readonly onNew?: Way;
  readonly onRunning: Way;
}

const REAL = ["aws", "gcp", "azure"];

/** Each case has three copies in one stack: a new one and a running one for the command, and one that is applied unguarded. */
export function tryRefusals(cases: Refusal[]) {
  let cloud: Cloud, judged, unguarded, mended;
  const nodes: number[][] = [];
  const own = (items, copy: string) => items.filter(({ resource }) => resource.startsWith(`${copy}-`));

  before(async () => {
    cloud = await Cloud.start();
    const project = await projectOn(
      cloud,
      REAL.map((name) => ({ type: name })),
    );
    type Stage = (each: Refusal) => (Edits | undefined)[] | undefined;
    function write(copies: Record<string, Stage>) {
      const code = Object.entries(copies).flatMap(([copy, stage]) =>
        cases.flatMap((each, index) =>
          stage(each) ? codeOf(each.resources, stage(each), `${copy}${index}`) : [],
        ),
      );
      const providers = REAL.map((name) => `const ${name} = ${providerCode(cloud, name)};`);
      project.edit({ files: program([...providers, ...code].join("\n")) });
    }
    const sound: Stage = ({ deployed }) => [deployed];
    const soundIfEdited: Stage = (each) => (each.error && !each.onNew ? sound(each) : undefined);
    const faulty: Stage = (each) => each.error && [each.faulty];
    const flags = ["--parallel=100"];
    const countNodes = () => nodes.push(cases.map((each, index) => nodesOf(each, `r${index}`, cloud)));

    write({ r: sound, x: soundIfEdited });
    const deployed = await project.up({ pack: null, flags });
    assert.equal(deployed.exitCode, 0, deployed.output);
    countNodes();
    const drift = cases.flatMap((each, index) =>
      Object.entries(each.drift ?? {}).map(([role, outputs]) => [`r${index}-${role}`, outputs]),
    );
    project.setDrift(Object.fromEntries(drift));

    write({ n: (each) => each.onNew && [each.faulty], r: (each) => [each.faulty], x: soundIfEdited });
    judged = await runCommand(project, ["preview", "--", ...flags]);
    assert.equal(judged.exitCode, 1, judged.output);

    write({ r: sound, x: faulty });
    unguarded = await project.up({ pack: null, flags: [...flags, "--continue-on-error", ...targets("x")] });

    if (drift.length > 0)
      await project.must([
        "refresh",
        "--yes",
        "--skip-preview",
        ...drift.map(([name]) => `--target=**::${name}`),
      ]);
    write({
      n: (each) => each.onNew && [each.faulty, each.onNew.edits],
      r: (each) => [each.faulty, each.onRunning.edits],
      x: faulty,
    });
    // The copies that were refused stay in the stack, outside the targets.
    const exemptions = [{ resource: "x*", reason: "It shows the refusal." }];
    const config = Object.fromEntries(
      ["settings-compatible", "edit-safe"].map((name) => [`node-pool-${name}`, { exemptions }]),
    );
    mended = await runCommand(project, ["up", "--yes", "--", ...flags, ...targets("n", "r")], { config });
    countNodes();
  });
  after(() => cloud?.close());

  for (const [index, { title, error, onNew, onRunning }] of cases.entries()) {
    if (error)
      it(`shows that ${title} fails at up`, () =>
        assert.match(
          own(unguarded.errors, `x${index}`)
            .map(({ message }) => message)
            .join(),
          error,
        ));
    for (const [way, copy, subject] of [
      [onNew, `n${index}`, "a new resource"],
      [onRunning, `r${index}`, "a running resource"],
    ] as const) {
      if (way === undefined) continue;
      follows(way.fix, subject, title, (compare) => {
        const [before, after] = [own(judged.findings, copy), own(mended.findings, copy)];
        assert.deepEqual(
          listed(before),
          way.says.toSorted(),
          before.map(({ message }) => message).join("\n"),
        );
        assert.equal(mended.exitCode, 0, mended.output);
        assert.deepEqual(listed(after), way.remains ?? []);
        compare(before, after);
      });
    }
  }
  it("keeps every running node when the fixes are followed", () => assert.deepEqual(nodes[1], nodes[0]));
  it("keeps the providers on loopback", () =>
    assertOnLoopback(
      cloud,
      REAL.map((type) => ({ kind: { type } })),
    ));
}

const targets = (...copies: string[]) =>
  ["**pulumi:providers:**", ...copies.map((copy) => `**::${copy}*`)].map((target) => `--target=${target}`);

const listed = (findings) =>
  findings
    .map(
      ({ resource, messageId, level }) =>
        `${resource.split("-")[1]}: ${messageId}${level === "mandatory" ? "!" : ""}`,
    )
    .sort();

const cloudName = (copy: string, role: string) => copy + role.charAt(0);

function nodesOf({ resources, deployed = {} }: Refusal, copy: string, cloud: Cloud) {
  const running = Object.entries(resources).filter(([role]) => !(role in deployed) || deployed[role]);
  return running.reduce(
    (sum, [role, { kind }]) => sum + ((kind as Kind).api?.(cloud).nodes(cloudName(copy, role)) ?? 0),
    0,
  );
}

function codeOf(resources: Resources, stages: (Edits | undefined)[], copy: string) {
  const lines = Object.entries(resources).flatMap(([role, { kind, inputs, ignoreChanges }]) => {
    const edits = stages.filter((stage) => stage && role in stage).map((stage) => stage[role]);
    if (edits.length > 0 && edits.at(-1) === undefined) return [];
    const all = [inputs, ...edits].reduce(
      (base, edit) => merged(base, edit),
      kind.inputs(cloudName(copy, role)),
    );
    const code = JSON.stringify(all)
      .replaceAll("#", copy)
      .replace(/"@(\w+\.\w+)"/g, "$1.apply(String)");
    const provider = REAL.includes(packageOf(kind.type)) ? packageOf(kind.type) : undefined;
    const options = `{ provider: ${provider}, deleteBeforeReplace: true, ignoreChanges: ${JSON.stringify(ignoreChanges)} }`;
    const outputs = role === "template" ? "latestVersion: undefined," : "";
    return `const ${role} = new pulumi.CustomResource("${kind.type}", "${copy}-${role}", { ${outputs} ...${code} }, ${options});`;
  });
  return `{\n${lines.join("\n")}\n}`;
}
