import { currentToolchain } from "../../tools/engine/toolchain";
import { tryExamples } from "./examples";

describe("the examples", () => tryExamples(currentToolchain));
