import assert from "node:assert/strict";
import { PolicyConfig } from "../../core/config";
import { Field } from "../../core/field";
import { textOf } from "../../core/finding";
import { STACK_TYPE } from "../../core/resource";
import { defineRule } from "../../core/rule";
import { nameOf } from "../../core/urn";
import { checkStack } from "../../core/driver";
import { rulesWith } from "../../hosts/rules";
import { dayFromNow } from "../support/days";
import { assertFindings, current, findingOf } from "../support/findings";
import { nodeGroup, scaling } from "../support/resources";
import { findingsOf } from "../support/table";

const reason = "Checkout is down.";
const small = findingOf("small", "mandatory");

/** A rule with a short message, which finds fault by the name of a resource. */
const rule = defineRule({
  name: "small",
  description: "Things must be small.",
  level: "mandatory",
  messages: { large: () => "It is large." },
  resource({ name }, context) {
    if (name === "subject") context.report("large");
    if (name === "hidden") context.gap("it is hidden.");
  },
  stack(resources, context) {
    for (const each of resources) if (each.name === "late") context.report("large", {}, each);
  },
});

/** What a preview of shop/dev shows at the very end of 1 March 2030. */
async function findings(config: object, own?: unknown, name = "subject") {
  const resources = [
    [STACK_TYPE, "shop-dev"],
    ["test:index:Thing", name],
  ].map(([type, name]) => ({
    urn: `urn:pulumi:dev::shop::${type}::${name}`,
    type,
    name,
    inputs: Field.root({}),
    ignoreChanges: [],
  }));
  const text = typeof own === "string" ? own : JSON.stringify(own);
  const { findings: found } = await checkStack(
    rulesWith([rule]),
    new PolicyConfig(config, "advisory"),
    resources,
    {
      now: new Date("2030-03-01T23:59:59Z"),
      stackConfig: own === undefined ? {} : { "clusterguard:exemptions": text },
      projectFolders: [],
    },
  );
  return found
    .filter(({ exemption }) => exemption === undefined)
    .map((finding) => {
      const { policy, level, urn, messageId, data } = finding;
      return { policy, level, resource: nameOf(urn), messageId, data, message: textOf(finding) };
    });
}

describe("exemptions-current", () => {
  describe("with warnDays", () => {
    const ending = (...exemptions: object[]) => ({
      "exemptions-current": { warnDays: 14 },
      small: { exemptions: exemptions.map((each) => ({ resource: "*", reason, ...each })) },
    });
    const notice = (expires: string, days: number) => ({
      policy: "small",
      resource: "*",
      reason,
      expires,
      days,
      finding: "It is large.",
    });

    it("warns from that many days before the end", async () => {
      assertFindings(await findings(ending({ expires: "2030-03-15" })), [
        current("expiring", notice("2030-03-15", 14)).says(
          'The exemption from small for "*" ends on 2030-03-15, in 14 days. Its reason: "Checkout is down". After that day, this finding comes back: It is large. Mend what it covers, and take it out.',
        ),
      ]);
    });

    it("warns on the last day, of an exemption that covers only a gap too", async () => {
      assertFindings(await findings(ending({ expires: "2030-03-01" }), undefined, "hidden"), [
        current("expiring", { ...notice("2030-03-01", 0), finding: undefined }, "hidden").says(
          'The exemption from small for "*" ends on 2030-03-01, today. Its reason: "Checkout is down". Mend what it covers, and take it out.',
        ),
      ]);
    });

    it("warns of one that covers the finding of a stack policy", async () => {
      assertFindings(await findings(ending({ expires: "2030-03-02" }), undefined, "late"), [
        current("expiring", notice("2030-03-02", 1), "late"),
      ]);
    });

    it("stays an advisory when all policies are mandatory", async () => {
      assertFindings(await findings({ ...ending({ expires: "2030-03-02" }), all: "mandatory" }), [
        current("expiring", notice("2030-03-02", 1)),
      ]);
    });

    const SILENT = {
      "a day earlier": () => findings(ending({ expires: "2030-03-16" })),
      "for an exemption with no end": () => findings(ending({})),
      "for one that has been renewed": () =>
        findings(ending({ expires: "2030-03-02" }, { expires: "2030-09-01" })),
      "in a stack that does not rely on it": () =>
        findings(ending({ expires: "2030-03-02" }), undefined, "fine"),
      "without the option": () =>
        findings({ ...ending({ expires: "2030-03-01" }), "exemptions-current": {} }),
    };
    for (const [title, check] of Object.entries(SILENT))
      it(`is silent ${title}`, async () => assertFindings(await check(), []));

    it("leaves an expired one to the finding", async () => {
      assertFindings(await findings(ending({ expires: "2030-02-28" })), [
        small("large").says('It is large. The exemption for "*" expired on 2030-02-28.'),
      ]);
    });
  });

  describe("with teamDays", () => {
    const ALLOWED = { "exemptions-current": { teamDays: 3, warnDays: 14 } };
    const entry = { policy: "small", resource: "subject", reason, expires: "2030-03-04" };
    const SHOWN = current("teamExemption", entry, "shop-dev");

    it("lets a stack exempt itself, and says so once", async () => {
      assertFindings(await findings(ALLOWED, [entry]), [
        current("teamExemption", entry, "shop-dev").says(
          'This stack exempts "subject" from small until 2030-03-04, under clusterguard:exemptions in its own config. Its reason: "Checkout is down". Mend what it covers, and take it out.',
        ),
      ]);
    });

    it("shows an entry that covers nothing", async () => {
      assertFindings(await findings(ALLOWED, [entry], "fine"), [SHOWN]);
    });

    it("covers no other policy or resource", async () => {
      for (const other of [{ policy: "node-pool-edit-safe" }, { resource: "another" }]) {
        assertFindings(await findings(ALLOWED, [{ ...entry, ...other }]), [
          current("teamExemption", { ...entry, ...other }, "shop-dev"),
          small("large").says("It is large."),
        ]);
      }
    });

    it("lets the finding return after the last day", async () => {
      assertFindings(await findings(ALLOWED, [{ ...entry, expires: "2030-02-28" }]), [
        small("large").says('It is large. The exemption for "subject" expired on 2030-02-28.'),
      ]);
    });

    it("keeps a good entry beside one that would silence its notice", async () => {
      const silencer = { ...entry, policy: "exemptions-current", resource: "*" };
      const [shown, ...rest] = await findings(ALLOWED, [silencer, entry]);
      assertFindings([shown, ...rest], [SHOWN]);
      assert.match(
        shown.message,
        /exemptions\[0\] exempts nothing, since a stack cannot exempt itself from exemptions-current\.$/,
      );
    });

    const refused = (why: string, key = "clusterguard:exemptions[0]") =>
      small("large").says(`It is large. The stack's ${key} exempts nothing, since ${why}.`);
    const FLAWS: [change: object, why: string][] = [
      [
        { expires: "2030-03-05" },
        "it ends on 2030-03-05, and your organisation allows an end at most 3 days from today",
      ],
      [{ expires: undefined }, "it lacks expires"],
      [{ reason: " ", resource: undefined }, "it lacks resource and reason"],
      [{ policy: undefined }, "it lacks policy"],
      [{ expires: "02/03/2030" }, "its expires is not a day written YYYY-MM-DD"],
      [{ expires: "2030-02-30" }, "its expires is not a day written YYYY-MM-DD"],
      [{ maxNodesLost: "six" }, "its maxNodesLost is not a whole number"],
      [{ reason: 4711 }, "its reason is not text"],
      [{ reason: { toString: 1 } }, "its reason is not text"],
      [{ until: "2030-03-02" }, 'it has the key "until", and takes policy, resource, reason and expires'],
      [{ policy: "smal" }, '"smal" is not the name of a policy'],
      [{ policy: "all" }, '"all" is not the name of a policy'],
      [{ policy: "*" }, '"*" is not the name of a policy'],
    ];
    for (const [change, why] of FLAWS) {
      it(`refuses ${JSON.stringify(change)}, since ${why}`, async () => {
        assertFindings(await findings(ALLOWED, [{ ...entry, ...change }]), [refused(why)]);
      });
    }

    it("refuses a value that is no list", async () => {
      for (const value of [entry, "subject", "[{", "null"])
        assertFindings(await findings(ALLOWED, value), [
          refused("it is not a list", "clusterguard:exemptions"),
        ]);
    });

    it("says nothing of a flawed entry on a finding that it was not meant for", async () => {
      const entries = [{ policy: "unchecked" }, { resource: "another" }];
      assertFindings(await findings(ALLOWED, entries), [small("large").says("It is large.")]);
    });

    it("refuses every entry where the organisation allows none", async () => {
      for (const options of [{}, { teamDays: 0 }, { teamDays: 3, enforcementLevel: "disabled" }]) {
        assertFindings(await findings({ "exemptions-current": options }, [entry]), [
          refused("your organisation does not let a stack exempt itself"),
        ]);
      }
    });

    it("stays an advisory in the test helper when all policies are mandatory", async () => {
      const own = { ...entry, policy: "node-pool-size-range", expires: dayFromNow(2) };
      const given = {
        resources: [nodeGroup(scaling(1, 9, 3))],
        config: { ...ALLOWED, all: "mandatory" },
        stackConfig: { "clusterguard:exemptions": [own] },
      };
      assertFindings(await findingsOf(given), [current("teamExemption", own, "project-stack")]);
    });
  });
});
