import { once } from "node:events";
import { createInterface } from "node:readline";
import { readServiceFile } from "@sluice/cli/serve/service-file";
import { createClient } from "@sluice/client/client";
import { expect } from "vitest";
import { main } from "../cli/support.ts";

/** `sluice serve` as a process of its own. `through` is a command that starts it. */
export async function serve(machine, { data = machine.data, through = [], seenAt = data, env } = {}) {
  const command = [process.execPath, main, "serve", "--port", "0", "--no-sandbox", "--json", "--data", data];
  const [file, ...args] = [...through, ...command];
  const child = machine.spawn(file, args, { env });
  const ended = child.then(({ stderr }) => Promise.reject(new Error(`The service ended: ${stderr}`)));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  const { url, agentKey, error } = JSON.parse(line);
  if (error) throw new Error(error.message);
  return {
    url,
    pid: child.pid,
    agent: createClient({ url, key: agentKey }),
    admin: createClient({ url, session: readServiceFile(seenAt).ownerSession }),
    /** Resolves to all that it logged. */
    async end(signal = "SIGTERM") {
      child.kill(signal);
      return (await child).stderr;
    },
  };
}

/** Writers that note each answer, so that a service can later be held to all that it acknowledged. */
export function newLedger() {
  const acknowledged = new Map();
  const unanswered = new Set();
  let asked = 0;

  async function create(agent, number) {
    unanswered.add(number);
    // Every other one is long enough to be a blob.
    const description = `Change ${number}. `.repeat(number % 2 ? 1 : 2000);
    const flow = await agent.createFlow(
      { summary: `Change ${number}`, description, acceptanceCriteria: ["It is kept."] },
      { idempotencyKey: `create-${number}` },
    );
    unanswered.delete(number);
    return note(flow);
  }

  function note(flow) {
    const { flowId, revision, description, approval } = flow;
    acknowledged.set(flowId, {
      revision,
      kept: { description, ...(approval && { approval }) },
      isChecked: false,
    });
    return flow;
  }

  return {
    /** Takes changes to an approved plan until a call fails, and resolves to that failure. */
    async write({ agent, admin }, most = 1000) {
      try {
        for (let done = 0; done < most; done++) {
          const { flowId } = await create(agent, ++asked);
          note(await agent.updateFlow({ flowId, currentState: "planning" }));
          const { gate } = note(
            await agent.updateFlow({ flowId, currentState: "approval", implementationPlan: flowId }),
          );
          note(
            await admin.decideGate({ flowId, gateId: gate.gateId, sha256: gate.sha256, decision: "approve" }),
          );
        }
      } catch (error) {
        return error;
      }
    },
    /** Checks what is new since the last check, or everything. Gives the number of changes. */
    async check({ agent }, { all = false } = {}) {
      for (const [flowId, known] of acknowledged) {
        if (known.isChecked && !all) continue;
        const flow = await agent.getFlow({ flowId });
        expect(flow).toMatchObject(known.kept);
        expect(flow.revision).toBeGreaterThanOrEqual(known.revision);
        known.isChecked = true;
      }
      return acknowledged.size;
    },
    /** Sends again each create that got no answer. None may then exist twice. */
    async checkRetries({ agent }) {
      for (const number of unanswered) await create(agent, number);
      const summaries = [];
      for (let cursor = ""; cursor !== null; ) {
        const page = await agent.listFlows({ cursor, limit: 200 });
        summaries.push(...page.items.map(({ summary }) => summary));
        cursor = page.nextCursor;
      }
      expect(summaries.filter((summary) => summary.startsWith("Change "))).toHaveLength(asked);
    },
  };
}
