import { serialized } from "../support/closures";
import { assertFindings, stable, unchecked } from "../support/findings";
import { dynamic } from "../support/resources";
import { findingsOfSteps, judges, stepsOf, urnOf } from "../support/steps";
import { ofType } from "../support/table";

const inVariable = (name: string) => ({ code: "node-provider", isIgnored: false, found: [name] });

async function stepsFrom(before: () => unknown, after: () => unknown) {
  const [old, current] = await Promise.all([before, after].map(serialized));
  return stepsOf(dynamic({ __provider: old.text }), { edit: { __provider: current.text } });
}

describe("serialized-code-stable on a provider whose text changes", () => {
  const capturing = (runId: unknown) => () => runId;
  const withSettings = (settings) => () => [settings.region, settings.tls.ca, settings.hosts];
  const settings = { region: "eu", tls: { ca: "a" }, hosts: ["a"] };

  it("names the variable, and shows neither value", async () => {
    assertFindings(await findingsOfSteps(await stepsFrom(capturing("hunter2"), capturing("hunter3"))), [
      stable("valueMoved", inVariable("runId")).says(
        "The dynamic provider captures a value in runId. That value differs from the one in state, though the code is the same. If you did not change that value, it differs from run to run or machine to machine: work it out inside the function. Then run one pulumi up to clean the state. That updates the resource, or replaces it if the provider's diff() says so.",
      ),
    ]);
  });

  for (const [title, before, after, name] of [
    ["a small number", capturing(4711), capturing(4712), "runId"],
    ["a value that is no longer there", capturing("a"), capturing(undefined), "runId"],
    [
      "a property",
      withSettings(settings),
      withSettings({ ...settings, tls: { ca: "b" } }),
      "settings.tls.ca",
    ],
    ["a list", withSettings(settings), withSettings({ ...settings, hosts: ["a", "b"] }), "settings.hosts"],
  ] as const) {
    it(`reports ${title}`, async () =>
      assertFindings(await findingsOfSteps(await stepsFrom(before, after)), [
        stable("valueMoved", inVariable(name)),
      ]));
  }

  it("passes an edit of the code, even of a literal alone", async () => {
    const steps = await stepsFrom(
      () => "a",
      () => "b",
    );
    assertFindings(await findingsOfSteps(steps), []);
  });

  it("judges each provider by its own two texts", async () => {
    const [first, second, edited] = await Promise.all([capturing(1), capturing(2), () => 2].map(serialized));
    const steps = Object.entries({ moved: second, edited }).flatMap(([name, { text }]) =>
      stepsOf(dynamic({ __provider: first.text }, { name }), { edit: { __provider: text } }),
    );
    assertFindings(await findingsOfSteps(steps), [stable("valueMoved", inVariable("runId"), "moved")]);
  });

  it("passes a moved value for which the provider plans nothing", async () => {
    const [refresh, update] = await stepsFrom(capturing(1), capturing(2));
    assertFindings(await findingsOfSteps([refresh, { ...update, op: "same" }]), []);
  });

  it("leaves a time to the pack, which has reported it", async () => {
    const steps = await stepsFrom(capturing(1), capturing(2));
    const urn = urnOf("pulumi-nodejs:dynamic:Resource", "subject");
    const packFindings = [{ policy: "serialized-code-stable", messageId: "capturedTime", urn }];
    assertFindings(await findingsOfSteps(steps, { packFindings }), []);
  });

  const python = ofType("pulumi-python:dynamic:Resource")({ __provider: "[secret]", size: 1 });
  judges(
    "a text that is masked",
    stepsOf(python, { edit: { __provider: "[secret]" } }),
    unchecked("codeChangeHidden").says(
      "The dynamic provider's text changes, but it is a secret or a Python pickle, so it is not known whether its code changed or only a value that it captures. If you have checked it yourself, exempt the resource.",
    ),
  );
  judges(
    "a pickle that changes",
    stepsOf(ofType("pulumi-python:dynamic:Resource")({ __provider: "gAROLg==" }), {
      edit: { __provider: "gASILg==" },
    }),
    unchecked("codeChangeHidden"),
  );
  judges(
    "a text that becomes a secret",
    stepsOf(dynamic({ __provider: "exports.handler = 1;" }), { edit: { __provider: "[secret]" } }),
    unchecked("codeChangeHidden"),
  );
  judges(
    "a text in state that is no JavaScript",
    stepsOf(dynamic({ __provider: "function (" }), { edit: { __provider: "exports.handler = 1;" } }),
  );
  judges("an edit of another input beside such a text", stepsOf(python, { edit: { size: 2 } }));
});
