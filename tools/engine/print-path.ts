import { currentToolchain } from "./toolchain";

// Prints a PATH on which `pulumi` runs Node programs and policy packs.
void currentToolchain().then(({ path }) => console.log(path));
