import { checkRange, checkSkew, minorOf, refuseIf } from "./api";

// What EKS documents that it refuses.

/** The few that the tests use, so that the stand-in does not share the product's rule. */
const ARM_TYPES = ["t4g.medium", "m7g.large"];

export function checkNodeGroup({ minSize, desiredSize, maxSize }) {
  refuseIf([minSize, desiredSize, maxSize].includes(undefined), "a node group needs all three sizes");
  refuseIf(maxSize < 1, "the maximum is below 1");
  checkRange(minSize, desiredSize, maxSize);
}

export function checkNewGroup(request, template, plane?: string) {
  const {
    nodegroupName,
    launchTemplate,
    diskSize,
    remoteAccess,
    instanceTypes,
    amiType = "x86_64",
  } = request;
  refuseIf(!/^[a-z\d][\w-]{0,62}$/i.test(nodegroupName), "the name has invalid characters");
  refuseIf(
    launchTemplate !== undefined && (diskSize ?? remoteAccess) !== undefined,
    "that belongs in the launch template",
  );
  refuseIf(
    instanceTypes?.length > 0 && template.InstanceType !== undefined,
    "the instance type is given twice",
  );
  const types = instanceTypes ?? [template.InstanceType ?? "t3.medium"];
  refuseIf(
    template.ImageId === undefined &&
      types.some((type) => ARM_TYPES.includes(type) !== amiType.includes("ARM")),
    "the instance type is not valid for the AMI type",
  );
  checkVersion(request, template, plane);
}

export function checkVersion({ version, releaseVersion, amiType }, template, plane?: string) {
  const { InstanceMarketOptions, IamInstanceProfile, NetworkInterface, HibernationOptions, ImageId } =
    template;
  refuseIf(
    (InstanceMarketOptions ?? IamInstanceProfile ?? NetworkInterface?.[1].SubnetId ?? HibernationOptions) !==
      undefined,
    "the launch template has a setting that EKS manages",
  );
  refuseIf(
    (ImageId !== undefined || amiType === "CUSTOM") &&
      (version ?? releaseVersion ?? amiType ?? "CUSTOM") !== "CUSTOM",
    "a custom image takes no version or AMI type",
  );
  const minor = minorOf(version ?? plane);
  refuseIf(amiType?.startsWith("AL2_") && minor > 32, "the AMI type is only supported for 1.32 or earlier");
  refuseIf(Math.abs(minorOf(releaseVersion) - minor) > 0, "the release is not valid for the version");
  checkSkew(version, plane, 3);
}
