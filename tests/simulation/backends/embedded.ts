import { embedBackend } from "@sluice/cli/serve/embed";
import { releaseJobs } from "@sluice/service/job/leases";
import { allGraphs } from "@sluice/workflows/graphs";
import { runnerActor } from "../actors/runner.ts";
import { fireAndForget, startProcess, unreliableEngine } from "../world/process.ts";
import { minute } from "../world/time.ts";

/** The local service: one process at a time, and a new one some time after each crash. */
export function startEmbedded(world) {
  let current = null;
  const serve = (work) => current.process.serve(() => work(current.service));

  function boot() {
    const process = startProcess(world, {
      remote: false,
      onCrash() {
        backend.close();
        world.time.after(world.random.spread(minute), boot);
      },
    });
    const ports = { ...process.ports, now: world.time.wall };
    const backend = embedBackend(ports, allGraphs(world.provider.modelFor(process)));
    const { service } = backend;
    service.engine = unreliableEngine(world, service.engine, (work) => fireAndForget(world, serve(work)));
    current = { process, service };
    service.background.run(releaseJobs(service, runnerActor(1)));
    service.background.run(backend.recover());
  }

  boot();
  return { serve, openMachines: () => [] };
}
