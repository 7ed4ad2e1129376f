import { currentToolchain } from "./toolchain";

/** Sets the engine up before any test's clock starts, and before parallel workers could race to do it. */
export async function mochaGlobalSetup(): Promise<void> {
  await currentToolchain();
}
