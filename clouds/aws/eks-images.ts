import type { Field } from "../../core/field";
import { disrupts, type Wording } from "../../core/fix";
import type { ReaderContext } from "../../core/reader";
import { isNew, outputsOf, type Resource } from "../../core/resource";
import { quote } from "../../core/text";
import { type Check, COMPATIBLE, defineCheck, faultAcross } from "../check";
import { keepIfExists, setIfNew } from "../fixes";
import { textsAt } from "../machines";
import { planeOf, type Version, versionAt } from "../versions";
import { listPaths } from "../wording";
import { EKS_VERSIONS } from "./eks-versions";
import { currentTemplateOf } from "./launch-template";
import { hasTemplate, type ManagedGroup, managedGroupsOf } from "./managed-group";

// Whether EKS has an image for a managed group.

type Architecture = "Arm" | "x86";

/** The last minor that EKS built Amazon Linux 2 for, by its release notes for 1.33. */
const LAST_WITH_AL2 = 32;
/** From EC2's naming conventions: a family, a generation, and options, of which a first `g` is Graviton. */
const INSTANCE_TYPE = /^(?!mac)([a-z]{1,3}\d{1,2})([a-z]*)(?:-flex)?\.[a-z\d-]+$/;
/** Amazon Linux and Windows start a release with the Kubernetes version. Bottlerocket starts it with its own. */
const RELEASE = /^1\.(\d+)(?:\.\d+)?-20\d\d\.?\d\d\.?\d\d$/;

interface Misfit {
  readonly path: string;
  readonly amiPath: string;
  readonly types: readonly string[];
  readonly architecture: Architecture;
  /** Left out for the default. */
  readonly amiType?: string;
  /** An image for all the group's types, if there is one. */
  readonly fitting?: string;
}

const wrongArchitecture = defineCheck<Misfit>({
  id: "wrongArchitecture",
  policy: COMPATIBLE,
  summary: "An Arm instance type with an x86 or default image, or the reverse",
  *find(resource, pools, context) {
    for (const group of managedGroupsOf(resource, pools, context)) {
      const [types, image] = [group.at("instanceTypes"), group.at("amiType")];
      // A template may bring its own image.
      const misfit = image.isAbsent && hasTemplate(group) !== false ? undefined : misfitOf(types, image);
      if (misfit) yield group.refusal(misfit, types, image);
    }
  },
  *findAcross(resource, _, context) {
    const { inputs } = resource;
    const settings = context.peek(currentTemplateOf, resource)?.settings;
    const [own, written] = [inputs.at("instanceTypes"), inputs.at("amiType")];
    if (!settings?.at("imageId").isAbsent || (!own.isAbsent && !written.isAbsent)) return;
    // A group that exists keeps its image when the program names none.
    const image = written.isAbsent && !isNew(resource) ? outputsOf(resource)?.at("amiType") : written;
    const misfit = image && misfitOf(own.isAbsent ? settings.at("instanceType") : own, image);
    if (misfit)
      yield faultAcross(
        misfit,
        [resource, inputs.at("launchTemplate")],
        [resource, own],
        [resource, written],
      );
  },
  message: ({ path, amiPath, types, architecture, amiType, fitting }) => [
    `${listPaths(types.map(quote))} ${types.length > 1 ? "are" : "is"} ${architecture}, but ${amiType === undefined ? `without ${amiPath} the image is x86` : `${amiPath} is ${quote(amiType)}`}. EKS refuses that.`,
    keepIfExists("group", "image and instance types"),
    fitting === undefined
      ? setIfNew("group", path, `${architecture === "Arm" ? "x86" : "Arm"} types only`)
      : setIfNew("group", amiPath, quote(fitting)),
  ],
});

const amazonLinux2Ended = checkOfVersion({
  id: "amazonLinux2Ended",
  summary: "Amazon Linux 2 on Kubernetes 1.33 or later",
  find({ at, component }, version) {
    const image = at("amiType");
    if (!image.string?.startsWith("AL2_") || version.minor <= LAST_WITH_AL2) return undefined;
    const system = component?.at("operatingSystem");
    const successor = image.string
      .replace("AL2", "AL2023")
      .replace(/(_GPU)?$/, (gpu) => (gpu ? "_NVIDIA" : "_STANDARD"));
    const isBySystem = system?.string !== undefined && component?.at("amiType").isAbsent;
    const [field, needed] = isBySystem ? [system, "AL2023"] : [image, successor];
    return [{ path: field.path, value: field.string ?? "", version: version.text, needed }, image];
  },
  message: ({ path, value, version, needed }) => [
    `${path} is ${quote(value)}, and the group's version is ${quote(version)}. EKS has no Amazon Linux 2 after 1.${LAST_WITH_AL2}.`,
    keepIfExists("group", "image and version"),
    setIfNew("group", path, quote(needed)),
  ],
});

const releaseOfOtherMinor = checkOfVersion({
  id: "releaseOfOtherMinor",
  summary: "A `releaseVersion` of another minor than the group's",
  find({ at }, version) {
    const [release, image] = [at("releaseVersion"), at("amiType")];
    const [text, minor] = RELEASE.exec(release.string ?? "") ?? [];
    const isByKubernetes = image.isAbsent || /^(AL2|WINDOWS)/.test(image.string ?? "");
    if (text === undefined || !isByKubernetes || Number(minor) === version.minor) return undefined;
    return [{ path: release.path, release: text, version: version.text }, release];
  },
  message: ({ path, release, version }) => [
    `${path} is ${quote(release)}, and the group's version is ${quote(version)}. EKS refuses a release of another minor.`,
    disrupts(
      "removeRelease",
      `Remove ${path}, or give it a release of that version. A group that gets a new version or release rolls its nodes.`,
    ),
  ],
});

export const IMAGE_CHECKS = [wrongArchitecture, amazonLinux2Ended, releaseOfOtherMinor];

/** Undefined for a name that does not follow the rule. */
export function architectureOf(instanceType: string): Architecture | undefined {
  const [, series, options = ""] = INSTANCE_TYPE.exec(instanceType) ?? [];
  if (series === "a1" || options.startsWith("g")) return "Arm";
  return series === undefined || options.includes("g") ? undefined : "x86";
}

function misfitOf(list: Field, image: Field): Misfit | undefined {
  const amiType = image.isAbsent ? "AL2023_x86_64_STANDARD" : (image.string ?? "");
  const [part] = /ARM_64|x86_64/.exec(amiType) ?? [];
  const architecture = part === "ARM_64" ? "x86" : "Arm";
  const all = textsAt(list);
  const types = all.filter((type) => architectureOf(type) === architecture);
  if (part === undefined || types.length === 0) return undefined;
  const hasTwin = types.length === all.length && !/GPU|NEURON|WINDOWS/.test(amiType);
  return {
    ...{ path: list.path, amiPath: image.path, types, architecture },
    ...(!image.isAbsent && { amiType }),
    ...(hasTwin && { fitting: amiType.replace(part, part === "ARM_64" ? "x86_64" : "ARM_64") }),
  };
}

interface OfVersion<Data> extends Pick<Check, "id" | "summary"> {
  /** Gives the data, and the setting that does not go with the version. */
  find(group: ManagedGroup, version: Version): [Data, Field] | undefined;
  message(data: Data): Wording;
}

/** A check of a group's own version or, for a new group that has none, of its cluster's. */
function checkOfVersion<Data extends object>({ find, ...check }: OfVersion<Data>): Check {
  return defineCheck<Data>({
    ...check,
    policy: COMPATIBLE,
    *find(resource, pools, context) {
      for (const group of managedGroupsOf(resource, pools, context)) {
        const version = versionAt(group.at("version"));
        const found = version && find(group, version);
        if (found) yield group.refusal(...found);
      }
    },
    *findAcross(resource, pools, context) {
      const [group] = managedGroupsOf(resource, pools, context);
      const version = group?.at("version").isAbsent ? inheritedVersionOf(resource, context) : undefined;
      const found = group && version && find(group, version);
      if (found) yield faultAcross(found[0], [resource, found[1]]);
    },
  });
}

function inheritedVersionOf(group: Resource, context: ReaderContext): Version | undefined {
  const cluster = isNew(group) ? EKS_VERSIONS.clusterOf(group, context) : undefined;
  return cluster && planeOf(cluster, EKS_VERSIONS);
}
