import { randomBytes } from "node:crypto";
import type { ChangeView } from "@sluice/core/change/view";
import type { InputOf } from "@sluice/core/operations/operations";
import { httpBlobs } from "@sluice/runner/http-dispatcher";
import type { Script } from "@sluice/testkit/model/script";
import { answers, pipelineScript, planDraft } from "@sluice/testkit/pipeline/script";
import { prose, sentence, sourceCode, sourcePath, times, uniqueName } from "./inputs.ts";
import { approve, driveTo, makeRepository, startRun } from "./runs.ts";
import { type Shipped, serve } from "./service.ts";

const usual = {
  planBytes: 8000,
  criteria: 5,
  tasks: 8,
  filesChanged: 20,
  commits: 5,
  evidence: 10,
  steps: 20,
  turns: 10,
  decisions: 30,
  flowsInProgress: 20,
  people: 10,
  secrets: 5,
};
export type Sizes = typeof usual;

/** A run on this request halts at its first model call. */
export const doomedRequest = "Do what the account cannot pay for";
const unpaid: Script = () => ({ error: { status: 402 } });

export interface Project extends Shipped {
  size: Sizes;
  repository: string;
  /** An agent's change in progress, with every list at its size. */
  change: ChangeView;
  /** A run whose patch is verified and accepted. */
  run: ChangeView;
  /** An active task flow, with all but its last step done. */
  taskFlow: string;
}

function scriptFor(size: Sizes): Script {
  const paths = ["src/greeting.txt", ...times(size.filesChanged, sourcePath)];
  const writes = paths.map((path) => ({
    name: "write",
    input: { path, content: `Hello\n${sourceCode(2000)}` },
  }));
  const files = paths.map((path) => ({ path, track: "backend" as const }));
  const plan = answers(
    planDraft({ plan: prose(size.planBytes), files, acceptanceCriteria: times(size.criteria, sentence) }),
  );
  const working = pipelineScript({
    sketcher: plan,
    planner: plan,
    developer: ({ turn }) =>
      turn < size.turns
        ? { text: prose(600), tools: [{ name: "read", input: { path: sourcePath(turn) } }] }
        : { tools: writes, result: { summary: prose(1000) } },
  });
  return (turn) => (Object.values(turn.sections).join().includes(doomedRequest) ? unpaid : working)(turn);
}

export async function changeAtGate({ agent, size }: Shipped & { size: Sizes }): Promise<ChangeView> {
  const { flowId } = await agent.createFlow(newChange(size));
  await agent.updateFlow({ flowId, currentState: "planning", branchName: uniqueName() });
  return agent.updateFlow({ flowId, currentState: "approval", implementationPlan: prose(size.planBytes) });
}

export function newChange({ planBytes, criteria }: Sizes): InputOf<"createFlow"> {
  return {
    summary: sentence(),
    description: prose(planBytes / 4),
    acceptanceCriteria: times(criteria, sentence),
  };
}

export async function changeInProgress(project: Shipped & { size: Sizes }): Promise<ChangeView> {
  const { flowId } = await approve(project, await changeAtGate(project));
  const filesChanged = times(project.size.filesChanged, (index) => sourcePath(index * 7));
  return project.agent.updateFlow({ flowId, currentState: "in_progress", filesChanged });
}

export async function newEvidence({ agent }: Shipped, flowId: string): Promise<InputOf<"addEvidence">> {
  const output = await httpBlobs(agent).upload(Buffer.from(prose(2000)));
  const tree = randomBytes(20).toString("hex");
  return {
    flowId,
    command: `npm test ${uniqueName()}`,
    exitCode: 0,
    durationMs: 900,
    output,
    tree,
    repo: "app",
  };
}

export async function fullChange(project: Shipped & { size: Sizes }): Promise<ChangeView> {
  const { agent, size } = project;
  const { flowId, acceptanceCriteria } = await changeInProgress(project);
  for (const summary of times(size.tasks, sentence)) await agent.createTask({ flowId, summary });
  for (let made = 0; made < size.evidence; made++)
    await agent.addEvidence(await newEvidence(project, flowId));
  return agent.updateFlow({
    flowId,
    commits: times(size.commits, () => ({ hash: randomBytes(20).toString("hex"), message: prose(200) })),
    acVerification: acceptanceCriteria.map(({ id }) => ({ acId: id, status: "pass", evidence: sentence() })),
  });
}

/** Each step needs two earlier ones, so the first alone is ready. */
export function newSteps(count: number): InputOf<"updateSteps">["steps"] {
  return times(count, (index) => ({
    step_id: `s${index}`,
    task: prose(500),
    executor: "external",
    depends_on: index === 0 ? [] : [...new Set([`s${index - 1}`, `s${index >> 1}`])],
  }));
}

export async function newTaskFlow(
  { agent }: Shipped,
  steps: InputOf<"updateSteps">["steps"],
): Promise<string> {
  const { flow_id } = await agent.createTaskFlow({ flow_id: uniqueName(), description: sentence() });
  await agent.updateSteps({ flow_id, steps });
  return flow_id;
}

export async function dispatchedStep(
  { agent }: Shipped,
  flow_id: string,
  step_id: string,
): Promise<InputOf<"resumeStep">> {
  const { dispatched } = await agent.dispatchSteps({ flow_id, step_ids: [step_id] });
  const evidence = [
    { command: `npm test ${step_id}`, exit_code: 0, file_hashes: { [step_id]: uniqueName() } },
  ];
  const child_session_key = dispatched[0]?.child_session_key ?? "";
  return { flow_id, child_session_key, result: prose(1500), evidence, auto_dispatch: false };
}

async function fillTeam({ person }: Shipped, size: Sizes): Promise<void> {
  for (const name of times(size.people, uniqueName)) {
    await person.invitePerson({ email: `${name}@example.com`, role: "member" });
    await person.createKey({ name });
  }
  for (const name of times(size.secrets, uniqueName)) {
    await person.setSecret({ name: name.toUpperCase(), value: uniqueName() });
  }
  for (let index = 0; index < size.decisions; index++) {
    const globs = [`src/area${index}/**`, `**/*.${uniqueName()}.ts`];
    await person.createDecision({ title: sentence(), text: prose(1500), globs, status: "accepted" });
  }
}

/** A service whose one project has everything at `scale` times the usual size. */
export async function projectAt(scale: number): Promise<Project> {
  const size = Object.fromEntries(
    Object.entries(usual).map(([name, count]) => [name, count * scale]),
  ) as Sizes;
  await using opened = new AsyncDisposableStack();
  const shipped = { ...opened.use(await serve(scriptFor(size))), size };
  await shipped.person.updateSettings({ taskFlows: { maxSteps: 200, maxActiveFlows: 10_000 } });

  const repository = await makeRepository(shipped, size.filesChanged, 2000);
  const run = await driveTo(shipped, await startRun(shipped, repository, "Mend the greeting"), "done");
  await fillTeam(shipped, size);
  for (let made = 1; made < size.flowsInProgress; made++) await changeInProgress(shipped);
  const change = await fullChange(shipped);
  const taskFlow = await newTaskFlow(shipped, newSteps(size.steps));
  for (let step = 0; step < size.steps - 1; step++) {
    await shipped.agent.resumeStep(await dispatchedStep(shipped, taskFlow, `s${step}`));
  }
  opened.move();
  return { ...shipped, repository, change, run, taskFlow };
}
