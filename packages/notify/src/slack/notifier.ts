import type { Notifier } from "../notifier.ts";
import { passOnAnswer } from "./answer.ts";
import { reconcile } from "./reconcile.ts";

export const notifySlack: Notifier = (service, notice, options) =>
  notice.answer ? passOnAnswer(service, notice, notice.answer, options) : reconcile(service, notice, options);
