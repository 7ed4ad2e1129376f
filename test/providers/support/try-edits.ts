import assert from "node:assert/strict";
import { follows } from "../../support/follows";
import { Cloud } from "../cloud";
import { listed } from "./case";
import type { EditCase, RandomCase, Remedy } from "./edit-case";
import { EditedStack } from "./edited-stack";
import { assertOnLoopback, projectOn } from "./stack";
import { type Findings, Subject } from "./subject";

/**
 * Makes tests of each case: what the command says, what the edit really does, and what each fix does. Every one
 * of those that needs an update has a resource of its own, and all share one stack and each run of Pulumi.
 */
export function tryEdits(title: string, cases: EditCase[], randomCases: RandomCase[] = []) {
  const isGuarded = ({ remedies, isStopped }: EditCase) => remedies !== undefined || isStopped;
  inOneStack(title, cases.filter(isGuarded), []);
  inOneStack(
    `${title}, with no fix (long)`,
    cases.filter((each) => !isGuarded(each)),
    randomCases,
  );
}

function inOneStack(title: string, cases: EditCase[], randomCases: RandomCase[]) {
  const edits = cases.map((each, index) => {
    const { edit, leaves, remedies = [] } = each;
    return {
      asItIs: new Subject(`pool${index}`, each, leaves === undefined ? [] : [{ refresh: edit?.refresh }]),
      mended: remedies.map(
        ({ updates }, nth) => new Subject(`pool${index}fix${nth}`, each, listed(updates), true),
      ),
    };
  });

  const random = randomCases.map(
    (each, index) => new Subject(`random${index}`, each, [{ refresh: each.edit.refresh }]),
  );

  describe(title, () => {
    let cloud: Cloud, stack: EditedStack;
    before(async () => {
      cloud = await Cloud.start();
      const subjects = edits.flatMap(({ asItIs, mended }) => [asItIs, ...mended]);
      stack = new EditedStack(
        cloud,
        await projectOn(
          cloud,
          [...cases, ...randomCases].map(({ kind }) => kind),
        ),
        [...subjects, ...random],
      );
      await stack.deploy();
      await stack.judge([...edits.map(({ asItIs }) => asItIs), ...random]);
    });
    after(() => cloud?.close());

    for (const { asItIs } of edits) {
      const { title, plain, refreshed = plain, ends } = asItIs.source as EditCase;
      it(`judges ${title}`, () => {
        assertSays(asItIs.found.plain, plain);
        assertSays(asItIs.found.refreshed, refreshed);
        if (ends !== undefined) assert.equal(asItIs.counted, ends);
      });
    }

    describe("once they are applied", () => {
      before(() => stack.apply());
      for (const { asItIs, mended } of edits) {
        const { title, leaves, deletes = 0, ends, remedies } = asItIs.source;
        if (leaves !== undefined) {
          it(`was right about ${title}`, () => {
            asItIs.check(cloud, leaves, deletes);
            // A replacement's worst moment is over by now.
            if (ends === undefined && typeof leaves === "number")
              assert.equal(asItIs.counted, Math.max(0, asItIs.ranBefore - (deletes > 0 ? 0 : leaves)));
          });
        }
        for (const [nth, subject] of mended.entries())
          followRemedy(remedies[nth], asItIs, subject, () => cloud);
      }
      for (const subject of random)
        it(`counted the nodes of ${subject.source.title}`, () => assertCounted(subject, cloud));
      it("kept the provider on loopback", () => assertOnLoopback(cloud, [...cases, ...randomCases]));
    });
  });
}

function followRemedy(remedy: Remedy, asItIs: Subject, subject: Subject, cloud: () => Cloud) {
  const { fix, leaves, deletes = 0, remains = [] } = remedy;
  for (const each of listed(fix))
    follows(each, "a running resource", subject.source.title, (compare) => {
      compare([...asItIs.found.plain, ...asItIs.found.refreshed], subject.ahead.at(-1));
      const blocks = subject.ahead
        .flat()
        .filter(({ level, exemption }) => level === "mandatory" && !exemption);
      assertSays(blocks, []);
      assertSays(subject.ahead.at(-1), remains);
      subject.check(cloud(), leaves, deletes);
    });
}

/** The loss must be what the cloud shows, and the verdict must follow from it. */
function assertCounted(subject: Subject, cloud: Cloud) {
  const { ranBefore: running, errors, verdict } = subject;
  const left = subject.nodesIn(cloud);
  const account = JSON.stringify({ running, left, errors, said: verdict.all.map(({ message }) => message) });
  const expected = left < running ? [{ running, left }] : [];
  assert.deepEqual(
    verdict.losses.map(({ running, left }) => ({ running, left })),
    expected,
    account,
  );

  const blocking = verdict.all.filter(({ level }) => level === "mandatory");
  const ofEdit = blocking.filter(({ policy }) => policy === "node-pool-edit-safe");
  if (errors.length > 0) assert.ok(blocking.length > 0, account);
  else if (running - left > 2)
    assert.deepEqual(
      ofEdit.map(({ loss }) => loss),
      expected,
      account,
    );
  else if (left >= running) assert.deepEqual(ofEdit, [], account);
}

function assertSays(findings: Findings, expected: string[]) {
  const actual = findings.map(({ messageId, message }) => {
    const wanted = expected.find((each) => each.split(": ")[0] === messageId);
    const part = wanted?.slice(`${messageId}: `.length);
    return wanted !== undefined && message.includes(part) ? wanted : `${messageId}: ${message}`;
  });
  assert.deepEqual(actual.sort(), [...expected].sort());
}
