import { once } from "node:events";
import { readFileSync } from "node:fs";
import * as http from "node:http";
import * as https from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { scratchFolder } from "../../../tools/engine/files";
import { run } from "../../../tools/engine/shell";
import { Aks } from "./aks";
import type { Reply } from "./api";
import { ApplicationAutoScaling } from "./application-auto-scaling";
import { AutoScaling } from "./auto-scaling";
import { AZURE_ACCOUNT, azureEndpoints, azureToken } from "./azure-login";
import { Batch } from "./batch";
import { CloudFormation } from "./cloudformation";
import { Eks } from "./eks";
import { Gke } from "./gke";
import { LaunchTemplates } from "./launch-templates";

/** As much of AWS, Google Cloud and Azure as the real providers need for node pools, on loopback. */
export class Cloud {
  readonly launchTemplates = new LaunchTemplates();
  readonly eks = new Eks(this.launchTemplates);
  readonly autoScaling = new AutoScaling();
  readonly batch = new Batch();
  readonly applicationAutoScaling = new ApplicationAutoScaling();
  readonly cloudFormation = new CloudFormation();
  readonly gke = new Gke();
  readonly aks = new Aks();
  /** The cloud is also the proxy for every other host, and forwards nothing. These were asked for. */
  readonly refusedHosts = new Set<string>();

  private readonly certificate = join(scratchFolder(), "certificate.pem");
  private readonly plain = http.createServer(this.serve.bind(this));
  /** The azurerm provider insists on TLS. */
  private readonly secure = https.createServer(this.serve.bind(this));

  static async start() {
    const cloud = new Cloud();
    const { certificate, plain, secure } = cloud;
    const key = `${certificate}.key`;
    const subject = ["-subj", "/CN=loopback", "-addext", "subjectAltName=IP:127.0.0.1"];
    await run("openssl", [
      "req",
      "-x509",
      "-newkey",
      "rsa:2048",
      "-nodes",
      "-keyout",
      key,
      "-out",
      certificate,
      ...subject,
    ]);
    secure.setSecureContext({ key: readFileSync(key), cert: readFileSync(certificate) });
    plain.on("connect", (request, socket) => {
      cloud.refusedHosts.add(request.url);
      socket.on("error", () => socket.destroy()).end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    for (const server of [plain, secure]) await once(server.listen(0, "127.0.0.1"), "listening");
    return cloud;
  }

  onClose(listener: () => void) {
    this.plain.once("close", listener);
  }

  close() {
    for (const server of [this.plain, this.secure]) server.close().closeAllConnections();
  }

  /** The inputs that point each provider here. */
  get providerInputs() {
    const url = `http://${hostOf(this.plain)}`;
    const services = ["eks", "autoscaling", "batch", "appautoscaling", "cloudformation", "ec2", "iam", "sts"];
    return {
      aws: {
        region: "us-east-1",
        accessKey: "stand-in",
        secretKey: "stand-in",
        skipCredentialsValidation: true,
        skipMetadataApiCheck: "true",
        skipRequestingAccountId: true,
        maxRetries: 1,
        endpoints: [Object.fromEntries(services.map((name) => [name, `${url}/${name}`]))],
      },
      gcp: { project: "acme", pollInterval: "100ms" },
      azure: {
        ...AZURE_ACCOUNT,
        features: [{}],
        metadataHost: hostOf(this.secure),
        resourceProviderRegistrations: "none",
        useCli: false,
        useMsi: false,
        useOidc: false,
      },
    };
  }

  /** The variables that keep the providers, and the pack's live check, on loopback. */
  get env() {
    const url = `http://${hostOf(this.plain)}`;
    const proxy = { HTTPS_PROXY: url, HTTP_PROXY: url, NO_PROXY: "127.0.0.1,localhost" };
    return {
      ...proxy,
      ...Object.fromEntries(Object.entries(proxy).map(([name, value]) => [name.toLowerCase(), value])),
      SSL_CERT_FILE: this.certificate,
      CHECKPOINT_DISABLE: "1",
      AWS_CONFIG_FILE: "/dev/null",
      AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
      GCE_METADATA_HOST: hostOf(this.plain),
      GOOGLE_OAUTH_ACCESS_TOKEN: "stand-in",
      GOOGLE_CONTAINER_CUSTOM_ENDPOINT: `${url}/google/container/v1/`,
      GOOGLE_COMPUTE_CUSTOM_ENDPOINT: `${url}/google/compute/v1/`,
      ARM_PROVIDER_ENHANCED_VALIDATION: "false",
    };
  }

  private async serve(request: http.IncomingMessage, response: http.ServerResponse) {
    const { status = 200, headers, body } = this.route(request, await text(request));
    const isXml = typeof body === "string";
    response
      .writeHead(status, { "content-type": isXml ? "text/xml" : "application/json", ...headers })
      .end(isXml ? body : JSON.stringify(body));
  }

  private route({ url, method, headers }: http.IncomingMessage, text: string): Reply {
    if (!url.startsWith("/")) {
      this.refusedHosts.add(new URL(url).host);
      return { status: 403, body: {} };
    }
    const [, prefix, ...rest] = url.split("?")[0].split("/");
    if (prefix === "metadata") return { body: azureEndpoints(`https://${headers.host}`) };
    if (prefix === AZURE_ACCOUNT.tenantId) return { body: azureToken() };
    const api = {
      ec2: this.launchTemplates,
      eks: this.eks,
      autoscaling: this.autoScaling,
      batch: this.batch,
      appautoscaling: this.applicationAutoScaling,
      cloudformation: this.cloudFormation,
      google: this.gke,
      subscriptions: this.aks,
    }[prefix];
    const reply = api?.handle({ method, path: rest.join("/"), headers, text });
    if (process.env.LOG_CLOUD) console.error(method, url, text, "=>", JSON.stringify(reply));
    return reply ?? { status: 400, body: { message: `The loopback cloud does not serve ${url}` } };
  }
}

const hostOf = (server: http.Server) => `127.0.0.1:${(server.address() as AddressInfo).port}`;
