import * as aws from "@pulumi/aws";
import * as eks from "@pulumi/eks";
import * as pulumi from "@pulumi/pulumi";

const subnetIds = ["subnet-0a", "subnet-0b"];

export const nodeRole = new aws.iam.Role("nodes", {
  assumeRolePolicy: aws.iam.assumeRolePolicyForPrincipal({ Service: "ec2.amazonaws.com" }),
});

const controlPlane = new aws.eks.Cluster("shop", {
  roleArn: "arn:aws:iam::111122223333:role/eks-control-plane",
  vpcConfig: { subnetIds },
});

// What eks needs to add node groups to a cluster that it did not create.
export const cluster = {
  cluster: controlPlane,
  vpcId: pulumi.output("vpc-0a"),
  subnetIds: pulumi.output(subnetIds),
  instanceRoles: pulumi.output([nodeRole]),
} as eks.CoreData;
