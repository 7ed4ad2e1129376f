import { Api, type Call, found, type Refusal, type Reply, unsupported } from "./api";
import { readForm, xml } from "./aws-protocols";

const CREATED = "2026-01-01T00:00:00Z";

/** EC2's launch templates. EC2 takes all that EKS refuses of them. */
export class LaunchTemplates extends Api {
  /** By name, each version's data. */
  private readonly versions = new Map<string, object[]>();

  find = (name: string) => this.versions.get(name.replace(/^lt-/, ""));
  nodes = () => 0;

  /** The number and the data of a version, which may be an alias. */
  version(name: string, version: string | number = "$Default") {
    const versions = this.find(name) ?? [];
    const number = { $Latest: versions.length || 1, $Default: 1 }[version] ?? Number(version);
    return { number, data: versions[number - 1] ?? {} };
  }

  protected refusal({ message }: Refusal): Reply {
    return {
      status: 400,
      body: xml({ Response: { Errors: { Error: { Code: "Invalid", Message: message } } } }),
    };
  }

  protected answer({ text }: Call): Reply {
    const {
      Action,
      LaunchTemplateName,
      LaunchTemplateId: id,
      LaunchTemplateData: data = {},
      ...rest
    } = readForm(text);
    // DescribeLaunchTemplates takes a list of either.
    const given = LaunchTemplateName ?? id;
    const named = (Array.isArray(given) ? given[1] : given).replace(/^lt-/, "");
    if (Action === "CreateLaunchTemplate") this.versions.set(named, []);
    if (Action.startsWith("Create")) this.find(named).push(data);
    const latest = found(this.find(named), named).length;
    const common = { launchTemplateId: `lt-${named}`, launchTemplateName: named, createTime: CREATED };
    const template = { ...common, defaultVersionNumber: 1, latestVersionNumber: latest };
    const { NetworkInterface, ...shown } = this.version(named, rest.LaunchTemplateVersion?.[1] ?? latest)
      .data as never;
    const launchTemplateData = {
      ...(shown as object),
      networkInterfaceSet: NetworkInterface && { item: NetworkInterface[1] },
    };
    const version = { ...common, versionNumber: latest, launchTemplateData };
    const result = {
      CreateLaunchTemplate: { launchTemplate: template },
      CreateLaunchTemplateVersion: { launchTemplateVersion: version },
      DescribeLaunchTemplates: { launchTemplates: { item: template } },
      DescribeLaunchTemplateVersions: { launchTemplateVersionSet: { item: version } },
    }[Action];
    return { body: xml({ [`${Action}Response`]: result ?? unsupported(Action) }) };
  }
}
