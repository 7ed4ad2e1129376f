import { type Code, type Fix, ignoring, losesNodes, safe, setting } from "../core/fix";
import { parseJson } from "../core/json";

// The fixes that several clouds and policies give. `what` is "pool", or "cluster" if the pool is part of one.

export const REFRESH_ONE = "pulumi up --refresh --target ITS_URN";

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
  return safe("setIfNew", `If the ${what} is new, set ${path} to ${needed}.`, settingTo(path, needed));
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
  return safe(
    "ignoreIfExists",
    `If the ${what} exists, add "${path}" to its ignoreChanges: a new value replaces it.`,
    ignoring(path),
  );
}

export function exemptIf(condition: string): Fix {
  return safe("exemptIf", `If ${condition}, exempt the resource.`);
}

export const undoEdit = safe("undoEdit", "To keep it, undo that edit.");

const ONE_TARGET =
  "for this resource alone, with --target ITS_URN: after a refresh of the whole stack, every pool goes back to any count that the program sets and does not ignore";

export const refreshFirst = safe(
  "refreshFirst",
  `Run pulumi refresh first, or apply with --refresh. Do either ${ONE_TARGET}.`,
);

export function ignoreCountAndRefresh(path: string): Fix {
  return safe(
    "ignoreCountAndRefresh",
    `Add "${path}" to ignoreChanges, and apply with --refresh. Do that ${ONE_TARGET}.`,
    ignoring(path),
  );
}

export const refreshOnePool = safe(
  "refreshOnePool",
  `Restore it with ${REFRESH_ONE}. Without --target, every other pool also goes back to any count that the program sets and does not ignore, and the update fails on any AKS default pool whose count has moved.`,
);
