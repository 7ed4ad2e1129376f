import { DRIFT } from "./google/drift";
import { GKE_SCALING } from "./google/scaling";
import { SETTINGS } from "./google/settings";
import { VERDICTS } from "./google/verdicts";
import { tryCases } from "./support/try-cases";

tryCases("the google provider", [...SETTINGS, ...GKE_SCALING, ...DRIFT, ...VERDICTS]);
