import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startWorkingService } from "@sluice/cli/serve/working-service";
import { createClient } from "@sluice/client/client";
import { formatVersion } from "@sluice/core/ports/store";
import { readSecret } from "@sluice/service/access/secrets";
import { startScriptedModel } from "@sluice/testkit/model/server";
import { pipelineScript } from "@sluice/testkit/pipeline/script";
import { expect, it, onTestFinished } from "vitest";
import { passMinutes } from "../agents/support.ts";
import { allEvents, answer, flowWhen } from "../support/world.ts";
import { handleOn } from "../task-flows/support.ts";
import { restoreFromText } from "./stored-folder.ts";

const formats = Array.from({ length: formatVersion }, (_, index) => index + 1);

it.each(formats)(
  "opens a data folder of format %i years later, and finishes what waits in it",
  async (format) => {
    const dataFolder = mkdtempSync(join(tmpdir(), "sluice-format-"));
    restoreFromText(join(import.meta.dirname, `format-${format}`), dataFolder);
    passMinutes(3 * 365 * 24 * 60);
    const model = await startScriptedModel(pipelineScript());
    const local = await startWorkingService({
      dataFolder,
      port: 0,
      model,
      sandbox: "off",
      background: false,
    });
    onTestFinished(async () => {
      await local.stop();
      await model.close();
      rmSync(dataFolder, { recursive: true });
    });
    const admin = createClient({ url: local.url, session: local.ownerSession });
    expect(await readSecret(local.service, "local", "DUMMY_TOKEN")).toBe("dummy-value");
    expect((await admin.getSettings({})).limits.concurrentRuns).toBe(3);

    const waiting = await admin.getFlow({ flowId: "SL-1" });
    expect(waiting).toMatchObject({
      gate: { kind: "plan" },
      implementationPlan: expect.stringContaining("greeting"),
    });
    await answer(admin, waiting, "approve");
    const reviewed = await flowWhen(admin, "SL-1", ({ gate }) => gate);
    expect(await answer(admin, reviewed, "approve")).toMatchObject({
      state: "done",
      run: { verification: "verified" },
    });
    expect(model.requests.map(({ role }) => role)).not.toContain("triager");
    expect(JSON.stringify(await allEvents(admin, "SL-1"))).toContain("tier=light");

    const survey = handleOn(admin, "survey");
    await survey.resume((await survey.summary()).steps[0], "Two");
    expect((await survey.finish()).status).toBe("done");
  },
);
