import { startPack } from "../../../hosts/crossguard/own-pack";
import { stackConfig } from "../../../hosts/crossguard/sdk-internals";
import { loadRules } from "../../rules-file";
import { PACK_NAME, PackLogWriter, VARIABLES } from "../pack-log";

// The pack that the command hands to Pulumi. Unlike the one that is published, it takes `--rules` and keeps a log.

const log = new PackLogWriter(process.env[VARIABLES.log] ?? "", stackConfig());
startPack(PACK_NAME, {}, loadRules(process.env[VARIABLES.rules]), log);
