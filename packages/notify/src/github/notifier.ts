import { isDeepStrictEqual } from "node:util";
import { systemIn } from "@sluice/core/access/actor";
import type { Change } from "@sluice/core/change/change";
import type { SluiceError } from "@sluice/core/error";
import { accept } from "@sluice/core/flow/rule";
import { flowLink } from "@sluice/core/flow-link";
import { distinct, mostPulls, type Pull, pullAt, showPull } from "@sluice/core/github/pull";
import { hourMs, minuteMs } from "@sluice/core/time";
import { asChange, readChange } from "@sluice/service/change/changes";
import { writeFlow } from "@sluice/service/flow/write";
import { findApp } from "@sluice/service/github/app";
import { follow, lookAtGitHub, type Tracker, trackerOf, trackers } from "@sluice/service/github/trackers";
import type { Service } from "@sluice/service/service";
import type { Notifier } from "../notifier.ts";
import { explained, publicGitHub } from "./client.ts";
import { isWatched, lookAt } from "./look.ts";
import { type Errand, publish } from "./publish.ts";

interface Seen {
  pulls: Pull[];
  pushFailure?: SluiceError;
  lookFailure?: SluiceError;
}

/** Does what a person has asked for, then makes Sluice and GitHub agree. */
export const notifyGitHub: Notifier = async (service, { project, flowId }, options) => {
  // Read before the flow: whatever writes either of them later is then noticed in `store`.
  const tracker = await trackerOf(service.records, flowId);
  // The look that is due when the limit ends does all that this one would.
  if (tracker.limitedUntil > service.now()) return;
  const [change, { app, missing }] = await Promise.all([
    readChange(service, systemIn(project), flowId),
    findApp(service, project),
  ]);
  if (!app) return dropAsk(service, change, missing.join(" "));

  const server = options.githubUrl ?? publicGitHub;
  const errand = { service, server, app, change, link: flowLink(options.origin(), flowId) };
  await store(errand, tracker, await visit(errand, tracker));
};

async function visit(errand: Errand, { ask, pulls }: Tracker): Promise<Seen> {
  const seen: Seen = { pulls: [...pulls] };
  try {
    if (ask) for await (const pull of publish(errand, ask)) seen.pulls.push(pull);
  } catch (error) {
    seen.pushFailure = explained(error);
  }
  const named = pullAt(errand.change.prUrl ?? "");
  if (named && isWatched(errand, named)) seen.pulls.push(named);
  seen.pulls = distinct(seen.pulls).slice(-mostPulls);
  for (const [at, pull] of seen.pulls.entries()) {
    if (limitIn(seen)) break;
    try {
      if (isWatched(errand, pull) && pull.state !== "merged") seen.pulls[at] = await lookAt(errand, pull);
    } catch (error) {
      seen.lookFailure = explained(error);
    }
  }
  return seen;
}

function limitIn({ pushFailure, lookFailure }: Seen): SluiceError | undefined {
  return [pushFailure, lookFailure].find((failure) => failure?.code === "rate_limited");
}

const passes = (failure: SluiceError | undefined): boolean =>
  failure?.code === "unavailable" || failure?.code === "rate_limited";

async function store(errand: Errand, before: Tracker, seen: Seen): Promise<void> {
  const { service, change } = errand;
  const { pulls, pushFailure, lookFailure } = seen;
  const caller = { actor: systemIn(change.project) };
  await writeFlow(service, caller, change, async (flow, context, transaction) => {
    const { now } = context;
    const current = asChange(flow);
    const tracker = await trackerOf(transaction, change.flowId);
    const next = { ...tracker };
    const answered = before.ask !== null && isDeepStrictEqual(tracker.ask, before.ask);
    if (answered) {
      next.ask = passes(pushFailure) ? tracker.ask : null;
      next.pushProblem = pushFailure?.message ?? null;
    }

    // Another look has stored what may be newer. Only a third, begun after both, can settle it.
    const overtaken = tracker.looks !== before.looks;
    next.pulls = overtaken ? distinct([...tracker.pulls, ...pulls]) : pulls;
    // A look that stores nothing overtakes no other, or two could send each other round for ever.
    if (!overtaken || next.pulls.length !== tracker.pulls.length) next.looks++;
    const disagrees = overtaken && !isDeepStrictEqual(tracker.pulls, pulls);
    for (const pull of next.pulls) await follow(transaction, change, pull);
    if (disagrees || current.state !== change.state) transaction.emit(lookAtGitHub(change));
    if (!next.changedAt || !isDeepStrictEqual(tracker.pulls, next.pulls)) next.changedAt = now;
    next.lookProblem = lookFailure?.message ?? null;

    const limit = limitIn(seen);
    const failure = limit ?? [pushFailure, lookFailure].find(passes);
    const waits = next.pulls.some((pull) => pull.state === "open" && isWatched(errand, pull));
    const dueAt = failure
      ? retryTime(failure, next.ask?.at ?? next.changedAt, now)
      : waits && pollTime(next, now);
    if (limit && dueAt) next.limitedUntil = dueAt;
    // Timers cannot multiply: one is set only when none is waiting, it is far sooner, or a limit voids the others.
    if (dueAt && (limit || tracker.nextLookAt <= now || dueAt - now < (tracker.nextLookAt - now) / 2)) {
      next.nextLookAt = dueAt;
      transaction.emit(lookAtGitHub(change, dueAt));
    }
    transaction.put(trackers, next);
    return lookFailure && current.prUrl ? accept(current) : showPull(next.pulls)(current, context);
  });
}

const between = (least: number, value: number, most: number): number =>
  Math.min(most, Math.max(least, value));

/** GitHub never resends a webhook, so an open pull request is polled, less often the longer it has been quiet. */
function pollTime({ changedAt }: Tracker, now: number): number {
  return now + between(minuteMs, (now - changedAt) / 10, hourMs);
}

function retryTime({ details }: SluiceError, since: number, now: number): number {
  return Math.max(Number(details.retryAt) || 0, now + between(1000, (now - since) / 2, hourMs));
}

/** The App was turned off after a person asked. */
function dropAsk(service: Service, { project, flowId }: Change, pushProblem: string): Promise<void> {
  return service.transact({ project, subject: flowId }, async (transaction) => {
    const tracker = await trackerOf(transaction, flowId);
    if (tracker.ask) transaction.put(trackers, { ...tracker, ask: null, pushProblem });
  });
}
