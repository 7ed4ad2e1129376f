import { grouped } from "../../core/groups";
import { blocks, type ReportedFinding } from "../result";
import { untagged } from "./pack-log";

type Key = (finding: ReportedFinding) => string;

const sameWords: Key = ({ policy, urn, message }) => `${policy}\n${urn}\n${message}`;
/** Pulumi masks secrets in a message, and an older copy of the pack words it in another way. */
const sameResource: Key = ({ policy, urn }) => `${policy}\n${urn}`;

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
  const heard = (byPack.get(undefined) ?? []).map((event) => ({ event, ...untagged(event.message) }));
  byPack.delete(undefined);
  const rulings = new Map(heard.map(({ index, event }) => [index, event]));
  let ours = [
    // Pulumi knows the level and its own exceptions. It puts a finding on the resource that was being checked.
    ...logged.map((finding, index) => {
      const { level, exemption, urn } = rulings.get(index) ?? finding;
      return { ...finding, level, exemption, urn };
    }),
    ...heard.filter(({ index }) => index === undefined).map(({ event }) => event),
  ];
  for (const theirs of byPack.values()) {
    // A pack of someone else's can have a policy of the same name, and is a copy only if it says the same.
    const isCopy = theirs[0]?.pack?.startsWith("clusterguard@");
    ours = join(ours, theirs, isCopy ? [sameWords, sameResource] : [sameWords]);
  }
  return ours;
}

/** The stricter of the two. But an exception that Pulumi has for the other copy is meant for the fault itself. */
function decisive(ours: ReportedFinding, theirs: ReportedFinding): ReportedFinding {
  if (theirs.exemption !== null)
    return ours.pack === undefined ? { ...ours, exemption: theirs.exemption } : ours;
  return blocks(theirs) || ours.exemption !== null ? { ...theirs, messageId: ours.messageId } : ours;
}

/** Pairs the two lists off by each key in turn. Another pack's findings have no ids. A pair becomes one finding, and the rest are kept. */
function join(
  first: readonly ReportedFinding[],
  second: readonly ReportedFinding[],
  keys: readonly Key[],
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
    return partner === undefined ? each : decisive(each, partner);
  });
  return [...joined, ...unpaired];
}
