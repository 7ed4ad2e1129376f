import { currentToolchain } from "../../tools/engine/toolchain";
import { knownFaults } from "./known-faults";

describe("the known faults", () => knownFaults(currentToolchain));
