import { readFileSync } from "node:fs";
import { join } from "node:path";
import { typoRequest } from "@sluice/testkit/pipeline/script";
import { expect, it } from "vitest";
import { headless, main, root, startMachine } from "../cli/support.ts";

it("the documented backup and restore bring back a run, which can then be finished", async () => {
  const page = readFileSync(join(root, "docs/backup.md"), "utf8");
  const [backUp, restore] = [...page.matchAll(/```sh\n(.*?)```/gs)].map(([, commands]) => commands);
  const machine = await startMachine();
  const define = `sluice() { "${process.execPath}" "${main}" "$@"; }`;
  const follow = (commands) => machine.spawn("sh", ["-ec", `${define}\n${commands}`], { reject: true });

  const waiting = await machine.json(["run", typoRequest, ...headless]);
  await follow(backUp);
  expect(await machine.json(["cancel"])).toMatchObject({ state: "cancelled" });
  expect((await follow(restore)).stdout).toContain(typoRequest);

  expect(await machine.json(["attach", "--no-sandbox"])).toMatchObject({ gate: waiting.gate });
  await machine.approve(waiting);
  await machine.sluice(["attach"]);
  expect(await machine.json(["apply"])).toMatchObject({ exitCode: 0, verification: "verified" });
  expect(machine.read("src/greeting.txt")).toBe("Hello\n");
});
