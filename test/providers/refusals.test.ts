import { AWS_REFUSALS } from "./aws/refusals";
import { AZURE_REFUSALS } from "./azure/refusals";
import { GOOGLE_REFUSALS } from "./google/refusals";
import { tryRefusals } from "./support/try-refusals";

describe("versions, images, templates and names that a cloud refuses", () =>
  tryRefusals([...AWS_REFUSALS, ...GOOGLE_REFUSALS, ...AZURE_REFUSALS]));
