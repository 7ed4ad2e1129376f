import assert from "node:assert/strict";
import { dayFromNow } from "../support/days";
import { follows } from "../support/follows";
import { nodeGroup, scaling } from "../support/resources";
import { findingsOf } from "../support/table";

describe("the fixes of a config", () => {
  const [faulty, sound] = [6, 2].map((size) => [nodeGroup(scaling(1, size, 5))]);
  const exemption = { resource: "subject", reason: "Soon.", expires: dayFromNow(2) };
  const green = async (given) => {
    assert.deepEqual(await findingsOf(given), []);
    return [];
  };

  follows("correctOption", "the set-up", "the option then holds", async (compare) => {
    const withOption = (key) => ({
      resources: faulty,
      config: { "node-pool-size-range": { [key]: [exemption] } },
    });
    compare(await findingsOf(withOption("exemption")), await green(withOption("exemptions")));
  });

  follows("endExemption", "the set-up", "no notice is left, of either kind", async (compare) => {
    const config = { "exemptions-current": { warnDays: 7, teamDays: 7 } };
    const stackConfig = { "clusterguard:exemptions": [{ ...exemption, policy: "node-pool-size-range" }] };
    const ofTeam = await findingsOf({ resources: faulty, config, stackConfig });
    const ending = await findingsOf({
      resources: faulty,
      config: { ...config, "node-pool-size-range": { exemptions: [exemption] } },
    });
    compare([...ofTeam, ...ending], await green({ resources: sound, config }));
  });
});
