import { writes } from "@sluice/testkit/pipeline/script";
import { expect, it } from "vitest";
import { startScenario } from "../pipeline/support.ts";
import { startWorld } from "../support/world.ts";
import { button, comeBack, planned, sees, withChromium } from "./support.ts";

const newPage = withChromium();

it("opens a plan whole if its earlier version was never put to this person", async () => {
  const { admin, agent } = await startWorld();
  const { flowId } = await agent.createFlow({ summary: "Round prices" });
  const draft = `Drop the orders table.\n${"\nMove a caller.\n".repeat(5)}`;
  await agent.updateFlow({ flowId, currentState: "planning", implementationPlan: draft });
  const page = await newPage(admin);
  await page.goto(`/flows/${flowId}`);
  await button(page, "Cancel this change").waitFor();

  await agent.updateFlow({ flowId, currentState: "approval", implementationPlan: `${draft}\nRound up.\n` });
  await button(page, "Read it from the top").click();
  await sees(page, "Round up.");
  expect(await page.locator("main").innerText()).toContain("Drop the orders table.");
});

it("keeps a person's edits when the gate closes under them", async () => {
  const { admin, agent } = await startWorld();
  const { flowId, gate } = await planned(agent, "Round half up.\n");
  const page = await newPage(admin);
  await page.goto(`/flows/${flowId}`);
  await button(page, "Edit").click();
  const editor = page.getByLabel("The plan, in Markdown");
  await editor.fill("Round half to even.\n");

  await admin.decideGate({ flowId, gateId: gate.gateId, sha256: gate.sha256, decision: "approve" });
  await comeBack(page);
  await page.locator(".flow-head", { hasText: "Ready" }).waitFor();
  expect(await editor.count()).toBe(1);
  await sees(page, "no longer waits for approval");
  await button(page, "Save plan").click();
  await sees(page, "This plan was approved once, and has changed since");
  expect((await admin.getFlow({ flowId })).implementationPlan).toBe("Round half to even.\n");
});

it("offers to accept only a patch that is on the page, and says first what it cannot show", async () => {
  const run = await startScenario({
    tier: "standard",
    roles: {
      developer: writes({ "start.sh": "echo unseen\n#\0\n", "notes.txt": "Plain words\n" }),
    },
  });
  await run.reach("review");
  const page = await newPage(run.world.admin, { expected: /status of 500/ });
  await page.route("**/v1/blobs/**", (route) =>
    route.fulfill({ status: 500, json: { error: { code: "internal", message: "The store is away." } } }),
  );
  await page.goto(`/flows/${run.flowId}`);
  await button(page, "Try again").waitFor();
  expect(await button(page, "Accept").isDisabled()).toBe(true);
  expect(await button(page, "Request changes").isDisabled()).toBe(false);

  await page.unrouteAll();
  await button(page, "Try again").click();
  await page.locator("ins", { hasText: "Plain words" }).waitFor();
  expect(await button(page, "Accept").isDisabled()).toBe(false);
  expect(await page.locator(".notice", { hasText: "1 binary file" }).allInnerTexts()).toEqual([
    expect.stringContaining("start.sh"),
  ]);
});

it("shows another admin's edit on an open settings page", async () => {
  const { admin } = await startWorld();
  const page = await newPage(admin);
  await page.clock.install();
  await page.goto("/settings");
  await button(page, "Remove").first().waitFor();
  await admin.invitePerson({ email: "viewer-2@example.com", role: "viewer" });
  await page.clock.fastForward(10_000);
  await sees(page, "viewer-2@example.com");
});

it("withdraws Accept when an outside agent points at another pull request", async () => {
  const { admin, agent } = await startWorld();
  const { flowId, gate } = await planned(agent, "Round half up.\n");
  await admin.decideGate({ flowId, gateId: gate.gateId, sha256: gate.sha256, decision: "approve" });
  await agent.updateFlow({ flowId, currentState: "in_progress" });
  const report = { agentSummary: "Rounded.", testingInstructions: "Buy two.", branchName: "round" };
  await agent.updateFlow({ flowId, ...report, prUrl: "https://example.com/pull/1", currentState: "review" });
  const page = await newPage(admin);
  await page.goto(`/flows/${flowId}`);
  await button(page, "Accept").waitFor();

  await agent.updateFlow({ flowId, prUrl: "https://example.com/pull/2" });
  await sees(page, "example.com/pull/2");
  expect(await button(page, "Accept").count()).toBe(0);
  await button(page, "Read it from the top").click();
  await button(page, "Accept").waitFor();
});
