import { cpus, totalmem } from "node:os";
import { currentToolchain } from "../tools/engine/toolchain";
import { printAudit } from "./audit";
import { printCommand } from "./command";
import { printGrowth } from "./growth";
import { printLargeProviders } from "./large-provider";
import { installPacks, printInstallSizes } from "./packs";
import { printAnalyses, printPreviews } from "./pack-cost";
import { printPlan } from "./plan";

// With arguments, runs only those parts: `preview`, `analyze`, `audit`, `command`, `up`, `plan`, `provider` or `growth`.
// Numbers choose the stack sizes. Without `analyze`, `command` or `up`, they imply `preview`.

async function main(parts: string[]): Promise<void> {
  const sizes = parts.map(Number).filter(Number.isInteger);
  const isSized = ["analyze", "command", "up"].some((part) => parts.includes(part));
  const named = sizes.length > 0 && !isSized ? [...parts, "preview"] : parts;
  const wants = (part: string): boolean => named.length === 0 || named.includes(part);
  console.log(
    `${cpus().length} x ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}.`,
  );
  console.log("Each figure is a median, with the least and the most in brackets.");

  const toolchain = await currentToolchain();
  const packs = await installPacks();
  printInstallSizes(packs);
  if (wants("preview")) await printPreviews(toolchain, packs, sizes);
  if (wants("analyze")) await printAnalyses(toolchain, packs, sizes);
  if (wants("audit")) await printAudit(toolchain, packs);
  if (wants("command")) await printCommand("preview", toolchain, packs, sizes);
  if (wants("up")) await printCommand("up", toolchain, packs, sizes.length > 0 ? sizes : [1000]);
  if (wants("plan")) await printPlan();
  if (wants("provider")) await printLargeProviders(toolchain, packs);
  if (wants("growth")) await printGrowth();
}

void main(process.argv.slice(2));
