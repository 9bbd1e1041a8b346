import type { Change } from "../change/change.ts";
import { displayId } from "../flow/flow-base.ts";
import type { Digest } from "../flow/rule.ts";
import { whyUnvouched } from "../receipt/statement.ts";
import type { HeadCheck } from "./pull.ts";

export const statusContext = "sluice/verified";

/** `verifiedTrees` are those of the change's delivery, as commits hold them. */
export function checkHead(
  change: Change,
  verifiedTrees: string[],
  headTree: string,
  digest: Digest,
): HeadCheck {
  const id = displayId(change);
  const failure = whyUnvouched(change, digest);
  if (failure?.code === "not_delivered") return { state: "pending", description: `${id} is being reworked.` };
  if (failure) return { state: "failure", description: failure.message };
  return verifiedTrees.includes(headTree)
    ? { state: "success", description: `This is the tree that ${id} verified, under an approved plan.` }
    : { state: "failure", description: `This is not the tree that ${id} verified.` };
}
