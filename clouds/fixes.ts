import {
  andThen,
  type Code,
  either,
  type Fix,
  ifNew,
  ifRunning,
  ignoring,
  ITS,
  losesNodes,
  safe,
  setting,
  type Wording,
} from "../core/fix";
import { parseJson } from "../core/json";

// The fixes that several clouds and policies give. `what` is "pool", or "cluster" if the pool is part of one.

const onItsOwn = (...words: string[]): Code => ({
  command: ["pulumi", ...words, "--stack", ITS.stack, "--target", ITS.urn],
});

/** After a refresh of the whole stack, every pool goes back to any count that the program sets and does not ignore. */
export const REFRESH_ONE = onItsOwn("up", "--refresh");
export const UP = { command: ["clusterguard", "up", "--stack", ITS.stack] };
export const ACCEPT: Code = { command: [...UP.command, "--accept", ITS.name] };

/** The code for a value that `needed` states outright, as in "at least 3". */
function settingTo(path: string, needed: string): Code | undefined {
  const value = parseJson(needed.replace(/^at (least|most) /, ""));
  return value === undefined || path.includes(" ") ? undefined : setting(path, value);
}

export function setNumber(path: string, needed: string): Fix {
  return safe("setNumber", `Set ${path} to ${needed}.`, settingTo(path, needed));
}

export function setCount(path: string, needed: string): Fix {
  return losesNodes(
    "setCount",
    `Set ${path} to ${needed}. The provider sends that count to the cloud, so a pool that has grown past it shrinks.`,
    settingTo(path, needed),
  );
}

export function setMaximum(path: string, needed: string): Fix {
  return losesNodes(
    "setMaximum",
    `Set ${path} to ${needed}. A pool that runs more than its new maximum shrinks.`,
    settingTo(path, needed),
  );
}

export function setIfNew(what: string, path: string, needed: string): Fix {
  return ifNew(safe("setIfNew", `If the ${what} is new, set ${path} to ${needed}.`, settingTo(path, needed)));
}

export function keepIfExists(what: string, paths: string): Fix {
  return ifRunning(
    safe(
      "keepIfExists",
      `If the ${what} exists, keep the ${paths} that it runs with, and add a second ${what} for the new settings.`,
    ),
  );
}

export function leaveCountOut(path: string): Fix {
  return safe(
    "leaveCountOut",
    `Leave ${path} out: a new pool then starts at its minimum, and one that exists keeps its nodes.`,
  );
}

export function ignoreCount(path: string): Fix {
  return safe("ignoreCount", `Add "${path}" to ignoreChanges.`, ignoring(path));
}

export function ignoreIfExists(what: string, path: string): Fix {
  return ifRunning(
    safe(
      "ignoreIfExists",
      `If the ${what} exists, add "${path}" to its ignoreChanges: a new value replaces it.`,
      ignoring(path),
    ),
  );
}

export function exemptIf(condition: string): Fix {
  return safe("exemptIf", `If ${condition}, exempt the resource.`);
}

export const undoEdit = safe("undoEdit", "To keep it, undo that edit.");

export function undoAndAddPool(toKeep: string): Fix {
  return safe(
    "undoAndAddPool",
    `To keep ${toKeep}, undo that edit, and declare the pool that you want as a resource of its own.`,
  );
}

export const refreshAlone = safe(
  "refreshFirst",
  "Refresh this resource alone, before the update.",
  onItsOwn("refresh"),
);

export const refreshFirst = either(
  safe("upRefreshes", "Apply it with clusterguard, which first refreshes just such pools.", UP),
  refreshAlone,
);

export function ignoreCountAndUp(path: string): Wording {
  return andThen(
    safe("ignoreCountAndUp", `Add "${path}" to ignoreChanges.`, ignoring(path)),
    "Then apply it with clusterguard, which first refreshes a count that is out of date.",
    UP,
  );
}

export const refreshOnePool = safe(
  "refreshOnePool",
  "Restore it with a refreshed update of this resource alone. One of the whole stack also sets other pools back to their counts.",
  REFRESH_ONE,
);
