const RANGE = "node-pool-size-range";
const exempting = (exemption: object) => ({ [RANGE]: { exemptions: [exemption] } });
const excepting = (exception: object) => ({ version: 2, exceptions: { E1: exception } });
const match = [{ policies: [RANGE], targets: ["urn:pulumi:dev::shop::a:b:C::c"] }];

const refused = (content: unknown, cause: RegExp) => ({
  content: Buffer.isBuffer(content)
    ? content
    : Buffer.from(typeof content === "string" ? content : JSON.stringify(content)),
  cause,
});

/** Files that the command takes and Pulumi does not, with what `check-config` says of each. */
export const CONFIGS_AS_SAVED = {
  "a byte order mark": refused('\uFEFF{"all": "advisory"}', /begins with a byte order mark/),
  "UTF-16": refused(Buffer.from('\uFEFF{"all": "advisory"}', "utf16le"), /is UTF-16/),
  "a comment": refused('{\n  // ours\n  "all": "advisory"\n}', /a comment on line 2/),
  "a trailing comma": refused('{\n  "all": "advisory",\n}', /a comma before the bracket on line 3/),
};

/** Files that Pulumi refuses before it starts a pack, with what the command says of each. */
export const UNREADABLE_CONFIGS = {
  "a comment of the shell's": refused(
    '{\n  # ours\n  "all": "advisory"\n}',
    /line 2 has a comment that starts with #/,
  ),
  "a word processor's quotes": refused("{“all”: “advisory”}", /line 1 has another quotation mark/),
  "a missing comma": refused(
    '{\n"all": "advisory"\n"unchecked": "advisory"}',
    /line 3 is not JSON \(comma expected/,
  ),
  YAML: refused("# ours\nall: advisory\nunchecked: { exemptions: [] }\n", /it is YAML/),
  "a list": refused([], /it is not a JSON object/),
  "a level in capitals": refused(
    { [RANGE]: "Mandatory" },
    /level "Mandatory", .* The nearest is "mandatory"/,
  ),
  "a bad level for an unknown policy": refused(
    { other: { enforcementLevel: "warn" } },
    /"other" has the level "warn"/,
  ),
  "null for a policy": refused({ [RANGE]: null }, /must have a level, or an object of options/),
  "another version": refused({ version: 1 }, /"version" must be 2/),
  "one environment in place of a list": refused(
    { environments: "acme/policy" },
    /"environments" must be a list/,
  ),
  "an exception with no reason": refused(excepting({ match }), /"E1" needs a "reason"/),
  "an exception for a name": refused(
    excepting({ reason: "Old.", match: [{ ...match[0], targets: ["c"] }] }),
    /needs whole URNs/,
  ),
};

/** Those, and the ones that it refuses once the pack has told it the policies. */
export const REFUSED_CONFIGS = {
  ...UNREADABLE_CONFIGS,
  "only options under all": refused({ all: { exemptions: [] } }, /"all" takes a level and no options/),
  "an exemption with no reason": refused(
    exempting({ resource: "a" }),
    /node-pool-size-range is invalid.*reason/,
  ),
  "a misspelt key": refused(
    exempting({ resource: "a", reason: "Old.", expiry: "" }),
    /"expiry" is not allowed\. The nearest is "expires"/,
  ),
  "an ambiguous date": refused(
    exempting({ resource: "a", reason: "Old.", expires: "01/02/2027" }),
    /exemptions\/0\/expires: .*written YYYY-MM-DD/,
  ),
  "faults in two policies": refused(
    { ...exempting({ resource: "a" }), "exemptions-current": { warnDays: "14" } },
    /node-pool-size-range is invalid.*\n.*exemptions-current is invalid.*warnDays/,
  ),
};
