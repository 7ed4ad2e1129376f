import { readFileSync } from "node:fs";
import { commandRules } from "../hosts/preview/rules";
import { printSummary } from "../tools/acceptance/summary";
import { type Entry } from "./support/ledger";
import { fixIds } from "./support/sources";

// Holds the product to what its tests have really proved, once all of them have run.
// Usage: check-ledger.ts FILE

/** Only a resource that exists can have drifted, have an old value in state, or be edited. */
const ONLY_WHEN_RUNNING = [
  ...[
    "refreshOnePool",
    "matchTheCloud",
    "autoscaleInCloud",
    "computeInside",
    "refreshFirst",
    "ignoreCountAndUp",
  ],
  ...["matchRunningCount", "leaveRoom", "keepZones", "scaleIntoBounds", "acceptEdit", "applyWithRefresh"],
  ...[
    "applyWithoutRefresh",
    "resizeInstead",
    "scaleToMinimum",
    "addSecondFirst",
    "startAsLarge",
    "addAlias",
    "keepName",
  ],
  ...[
    "undoEdit",
    "listPool",
    "acceptProtected",
    "upRefreshes",
    "liftProtectionFirst",
    "removePoolsToo",
    "undoAndAddPool",
  ],
  ...["ignoreInlinePools", "setTemporaryName", "keepIfExists", "oneMinorAtATime", "versionAlone"],
];

/** These keep the nodes by choosing how to apply an update, so the warning about the other way stays. */
const WAYS_TO_APPLY = ["applyWithRefresh", "applyWithoutRefresh"];

const entries: Entry[] = readFileSync(process.argv[2], "utf8")
  .split("\n")
  .filter(Boolean)
  .map((line) => JSON.parse(line));
const worded = entries.filter((entry) => entry.kind === "worded");
const followed = entries.filter((entry) => entry.kind === "followed");
const cleared = followed.filter(({ isCleared }) => isCleared);

function faultOfMessage(id: string) {
  const messages = worded.filter((entry) => entry.messageId === id);
  if (messages.length === 0) return `No test has asserted the wording of ${id}.`;
  // An exemption works in the same way for every message, and is followed on some.
  const offered = [...new Set(messages.flatMap(({ fixes }) => fixes))].filter((fix) => fix !== "exemptIf");
  if (offered.length > 0 && !cleared.some((entry) => entry.messageId === id))
    return `No test has cleared ${id}, which offers ${offered.join(", ")}.`;
}

function faultOfFix(name: string) {
  const subjects = (WAYS_TO_APPLY.includes(name) ? followed : cleared)
    .filter(({ fix }) => fix === name)
    .map(({ subject }) => subject);
  const needed = [...(ONLY_WHEN_RUNNING.includes(name) ? [] : ["a new resource"]), "a running resource"];
  const missing = subjects.includes("the set-up") ? [] : needed.filter((each) => !subjects.includes(each));
  if (missing.length > 0) return `${name} has cleared no finding on ${missing.join(" or ")}.`;
}

const ids = [...new Set(commandRules().all.flatMap(({ messages }) => Object.keys(messages)))];
printSummary([...ids.map(faultOfMessage), ...fixIds().map(faultOfFix)]);
