import * as fs from "fs";
import * as path from "path";
import * as pulumi from "@pulumi/pulumi";

const yamlPath = path.resolve("node_modules/@pulumi/eks/cni/aws-k8s-cni.yaml");

const provider: pulumi.dynamic.ResourceProvider = {
  async create() {
    return { id: "cni", outs: { bytes: fs.readFileSync(yamlPath).length } };
  },
};

class Manifest extends pulumi.dynamic.Resource {}

new Manifest(provider, "cni", {});
