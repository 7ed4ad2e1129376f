import { grouped } from "../../core/groups";
import { blocks, type ReportedFinding } from "../result";

type Key = (finding: ReportedFinding) => string;

const sameWords: Key = ({ policy, urn, message }) => `${policy}\n${urn}\n${message}`;
/** Pulumi masks secrets in a message, and an older copy of the pack words it in another way. */
const sameResource: Key = ({ policy, urn }) => `${policy}\n${urn}`;
/** Pulumi puts a finding on the resource that was being checked, whichever the rule named. */
const sameText: Key = ({ policy, message }) => `${policy}\n${message}`;

/**
 * Each finding of the packs once.
 *
 * @param logged What our pack found, exempted findings too.
 * @param events What Pulumi heard from every pack. Ours have no `pack`.
 */
export function mergeFindings(
  logged: readonly ReportedFinding[],
  events: readonly ReportedFinding[],
): ReportedFinding[] {
  const byPack = grouped(events, ({ pack }) => [pack]);
  const sent = logged.filter(({ exemption }) => exemption === null);
  const heard = byPack.get(undefined) ?? [];
  byPack.delete(undefined);
  let ours = [
    ...join(sent, heard, [sameWords, sameResource, sameText], withId),
    ...logged.filter(({ exemption }) => exemption !== null),
  ];
  for (const theirs of byPack.values()) {
    // A pack of someone else's can have a policy of the same name, and is a copy only if it says the same.
    const isCopy = theirs[0]?.pack?.startsWith("clusterguard@");
    ours = join(ours, theirs, isCopy ? [sameWords, sameResource] : [sameWords], decisive);
  }
  return ours;
}

function withId({ messageId }: ReportedFinding, event: ReportedFinding): ReportedFinding {
  return { ...event, messageId };
}

/** The stricter of the two. But an exception that Pulumi has for the other copy is meant for the fault itself. */
function decisive(ours: ReportedFinding, theirs: ReportedFinding): ReportedFinding {
  if (theirs.exemption !== null)
    return ours.pack === undefined ? { ...ours, exemption: theirs.exemption } : ours;
  return blocks(theirs) || ours.exemption !== null ? withId(ours, theirs) : ours;
}

/** Pairs the two lists off by each key in turn. A pair becomes one finding, and the rest are kept. */
function join(
  first: readonly ReportedFinding[],
  second: readonly ReportedFinding[],
  keys: readonly Key[],
  combine: (first: ReportedFinding, second: ReportedFinding) => ReportedFinding,
): ReportedFinding[] {
  const unpaired = new Set(second);
  const partners = new Map<ReportedFinding, ReportedFinding>();
  for (const keyOf of keys) {
    const waiting = grouped(unpaired, (each) => [keyOf(each)]);
    for (const each of first) {
      const partner = partners.has(each) ? undefined : waiting.get(keyOf(each))?.shift();
      if (partner === undefined) continue;
      partners.set(each, partner);
      unpaired.delete(partner);
    }
  }
  const joined = first.map((each) => {
    const partner = partners.get(each);
    return partner === undefined ? each : combine(each, partner);
  });
  return [...joined, ...unpaired];
}
