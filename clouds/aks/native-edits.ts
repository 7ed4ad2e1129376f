import type { Field } from "../../core/field";
import { listOf, quote } from "../../core/text";
import { defineCheck, doubt, EDIT_SAFE, fault, KEPT } from "../check";
import type { Edit } from "../edit";
import { refreshAlone, undoAndAddPool } from "../fixes";

// What AKS refuses of azure-native's list of pools once the cluster runs. Each plans as a plain update.

const LIST = "agentPoolProfiles";
/** The first version of the API that changes the size of an inline pool's machines. azure-native 3.28 uses 2025-09-01. */
const FIRST_TO_RESIZE = 20260102;

const poolAddedInline = defineCheck({
  id: "poolAddedInline",
  policy: EDIT_SAFE,
  summary: "In azure-native, a pool that is added to the list of a running cluster",
  *findInEdit(edit) {
    const list = edit.resource.inputs.at(LIST);
    const names = list.isIgnored ? [] : missingFromCloud(list, edit);
    if (names.length > 0) yield fault({ names });
  },
  message: ({ names }) => [
    `The update will fail: it adds ${listOf(names.map(quote))} to ${LIST}, and AKS adds no pool through an update of the cluster.`,
    undoAndAddPool("the cluster"),
  ],
});

const ignoredPoolGone = defineCheck({
  id: "ignoredPoolGone",
  policy: KEPT,
  summary: "In azure-native, an ignored list that names a pool which is gone",
  *findInEdit(edit) {
    const { inputs, change } = edit.resource;
    const sent = inputs.at(LIST).isIgnored && edit.plan.from === "stored" ? change.previous : undefined;
    const names = sent ? missingFromCloud(sent.inputs.at(LIST), edit) : [];
    if (names.length > 0) yield doubt({ names });
  },
  message: ({ names }) => [
    `The update may fail: it sends the ignored ${LIST} from state, and the cluster no longer has ${listOf(names.map(quote))}.`,
    refreshAlone,
  ],
});

const inlineSizeChanged = defineCheck({
  id: "inlineSizeChanged",
  policy: KEPT,
  summary: "In azure-native, a new `vmSize` in the list of a running cluster",
  *findInEdit({ resource, updates }) {
    if (Number(/v(\d{8})/.exec(resource.type)?.[1]) >= FIRST_TO_RESIZE) return;
    for (const { declared, stored, live = stored } of updates.map(({ pool }) => pool)) {
      const { string: size, path, isIgnored } = declared.block.at("vmSize");
      const running = live?.block.at("vmSize").string;
      if (size && running && !isIgnored && size.toLowerCase() !== running.toLowerCase())
        yield doubt({ path });
    }
  },
  message: ({ path }) => [
    `The update may fail: it changes ${path}, which AKS refuses before version 2026-01-02-preview of its API.`,
    undoAndAddPool("those nodes"),
  ],
});

export const INLINE_EDITS = [poolAddedInline, ignoredPoolGone, inlineSizeChanged];

function missingFromCloud(list: Field, { plan, history: { existing } }: Edit): string[] {
  const running = existing.map(({ key }) => key);
  if (plan.operation !== "update" || running.length === 0 || running.includes(undefined)) return [];
  return list.items.flatMap((pool) => pool.at("name").string ?? []).filter((name) => !running.includes(name));
}
