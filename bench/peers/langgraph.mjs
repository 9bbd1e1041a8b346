import { strict as assert } from "node:assert";
import { Annotation, Command, interrupt, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { argument as file, serve } from "./front.mjs";

// As shipped it acknowledges before the data is on disk, which no other subject does.
const checkpointer = SqliteSaver.fromConnString(file);
checkpointer.db.pragma("synchronous = FULL");

const counting = (name) =>
  [1, 2, 3, 4, 5].map((step) => [`${name}-${step}`, ({ count }) => ({ count: count + 1 })]);
const graph = new StateGraph(Annotation.Root({ count: Annotation(), answer: Annotation() }))
  .addSequence([
    ...counting("before"),
    ["gate", () => ({ answer: interrupt("approve?") })],
    ...counting("after"),
  ])
  .addEdge(START, "before-1")
  .compile({ checkpointer });

const advance = (id, input) => graph.invoke(input, { durability: "sync", configurable: { thread_id: id } });

serve({
  begin: async ({ id }) => assert.equal((await advance(id, { count: 0 })).count, 5),
  finish: async ({ id }) => (await advance(id, new Command({ resume: "approved" }))).count,
});
