import { currentToolchain } from "../../../tools/engine/toolchain";
import { tryGuardedStack } from "./guarded";

describe("a stack under a required pack", () => tryGuardedStack(currentToolchain));
