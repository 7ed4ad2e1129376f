import type { ReportedFinding, Result, StackResult } from "../../cli/result";

export const urnOf = (name: string, type = "aws:eks/nodeGroup:NodeGroup") =>
  `urn:pulumi:dev::shop::${type}::${name}`;

/** A finding that blocks, as a command reports it. */
export const finding = (name: string, changes: Partial<ReportedFinding> = {}): ReportedFinding => ({
  policy: "node-pool-size-range",
  messageId: "aboveMaximum",
  level: "mandatory",
  urn: urnOf(name),
  message: "It is too large.",
  problem: changes.message ?? "It is too large.",
  fixes: [],
  loss: null,
  position: null,
  related: [],
  exemption: null,
  ...changes,
});

export const stack = (findings: ReportedFinding[], changes: Partial<StackResult> = {}): StackResult => ({
  name: "shop/dev",
  source: "infra/Pulumi.yaml",
  config: null,
  error: null,
  checked: { resources: 1200, nodePools: 3, serializedCode: 1 },
  nodesLost: null,
  findings,
  ...changes,
});

export const result = (command: Result["command"], ...stacks: StackResult[]): Result => ({
  version: 1,
  command,
  stacks,
  exemptions: [],
  policies: [{ name: "node-pool-size-range", description: "Sizes must be in range." }],
});
