import { safe, type Wording } from "../core/fix";
import { quote } from "../core/text";
import { ignoreCount, leaveCountOut, REFRESH_ONE } from "./fixes";
import type { NodePool } from "./pool";
import { isKnown, type KnownSize } from "./size";
import { describe } from "./wording";

/** A count that the program sends again, while something else moves it. */
export interface Fight {
  readonly count: KnownSize;
  /** What scales the pool, such as "the policy". */
  readonly scaler: string;
  /** Its name, if it is another resource. Otherwise `scaler` is a whole clause. */
  readonly by?: string;
  readonly pool: NodePool;
}

/** The count that would fight a scaler. Equal bounds leave nothing to fight over, and a count outside them is another fault. */
export function fightingCount(pool: NodePool | undefined): KnownSize | undefined {
  const count = pool?.desired;
  const [least, most] = [pool?.min?.value ?? 0, pool?.max?.value ?? Infinity];
  if (!isKnown(count) || count.isIgnored) return undefined;
  return least < most && least <= count.value && count.value <= most ? count : undefined;
}

/** The message `countBesideScaler`. */
export function describeFight({ count, scaler, by, pool: { traits, adviceToIgnore } }: Fight): Wording {
  const goesWithBounds = traits.sendsCount === "withSizes";
  return [
    `${describe(count)}, but ${by === undefined ? scaler : `${scaler} ${quote(by)} scales the group`}.`,
    traits.pinnedCount === "stopsUpdates"
      ? `After a refresh, an update sends that count again, which ${traits.cloud} refuses while it runs more.`
      : `After a refresh, each update resizes the group back to that count${goesWithBounds ? ", and so does any change of its bounds" : ""}.`,
    traits.hasOptionalCount ? leaveCountOut(count.path) : (adviceToIgnore ?? ignoreCount(count.path)),
    goesWithBounds &&
      safe(
        "refreshLaterEdits",
        "Even under ignoreChanges, the provider sends that size whenever a bound changes, so apply such a change with a refresh of the group alone.",
        REFRESH_ONE,
      ),
  ];
}
