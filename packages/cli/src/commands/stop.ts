import { setTimeout as sleep } from "node:timers/promises";
import { SluiceError } from "@sluice/core/error";
import type { Command } from "commander";
import type { Cli } from "../cli.ts";
import { control, isAlive, runningService } from "../connection/local.ts";
import { readServiceFile } from "../serve/service-file.ts";

const stopWithinMs = 30_000;

export function define(command: Command, cli: Cli): void {
  command.action(async () => {
    const running = await runningService(cli.dataFolder);
    if (!running) return cli.print({ stopped: false }, "The local service is not running.");

    await control(running, "stop", {});
    const deadline = Date.now() + stopWithinMs;
    while (isAlive(running.pid) && readServiceFile(cli.dataFolder)?.controlKey === running.controlKey) {
      if (Date.now() > deadline) {
        const cure = `\`kill -9 ${running.pid}\` ends it, and loses nothing`;
        throw new SluiceError("unavailable", `The service is slow to stop: ${cure}.`);
      }
      await sleep(25);
    }
    cli.print({ stopped: true }, "Stopped. Unfinished runs go on when the service next starts.");
  });
}
