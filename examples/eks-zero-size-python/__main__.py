import pulumi_aws as aws
import pulumi_eks as eks

subnet_ids = ["subnet-0a", "subnet-0b"]
node_role = aws.iam.Role("nodes", assume_role_policy="{}")
control_plane = aws.eks.Cluster(
    "shop",
    role_arn="arn:aws:iam::111122223333:role/eks-control-plane",
    vpc_config={"subnet_ids": subnet_ids},
)

# Idle until there is something to render.
eks.ManagedNodeGroup(
    "render",
    cluster={"cluster": control_plane, "vpcId": "vpc-0a", "subnetIds": subnet_ids, "instanceRoles": [node_role]},
    node_role=node_role,
    scaling_config=aws.eks.NodeGroupScalingConfigArgs(min_size=0, desired_size=0, max_size=10),
)
