import { oldestToolchain } from "../../tools/engine/versions";
import { tryGuardedStack } from "../engine/up/guarded";

describe("a stack under a required pack, on the oldest engine", function () {
  this.timeout(0);
  tryGuardedStack(oldestToolchain, true);
});
