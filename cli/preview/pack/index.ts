import { runtime } from "@pulumi/pulumi";
import { startPack } from "../../../hosts/crossguard/own-pack";
import { loadRules, RULE_TIMEOUT } from "../../rules-file";
import { unfinishedRule } from "../../watchdog";
import { PACK_NAME, PackLogWriter, VARIABLES } from "../pack-log";

// The pack that the command hands to Pulumi. Unlike the one that is published, it takes `--rules` and keeps a log.

// An update keeps no log.
const path = process.env[VARIABLES.log];
const log = path === undefined ? undefined : new PackLogWriter(path, runtime.allConfig());
process.on("exit", () => log?.onExit(unfinishedRule()));
const { [VARIABLES.rules]: rules, [VARIABLES.ruleTimeout]: ruleTimeout } = process.env;
startPack(PACK_NAME, {}, loadRules({ rules, ruleTimeout: Number(ruleTimeout ?? RULE_TIMEOUT) }), log);
