import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { pipelineGraphs } from "./pipeline.ts";

const page = fileURLToPath(new URL("../../../../docs/pipeline.md", import.meta.url));

function diagramOf({ name, start, nodes }) {
  // Mermaid reserves "end", and reads hyphens as part of an arrow.
  const id = (node) => (node === "end" ? "finish" : node.replaceAll("-", "_"));
  const lines = [
    `%% ${name}`,
    "flowchart TD",
    `  begin(( )) --> ${id(start)}`,
    ...Object.entries(nodes).map(
      ([node, { next }]) => `  ${id(node)}["${node}"] --> ${next.map(id).join(" & ")}`,
    ),
    "  finish((( )))",
  ];
  return `${lines.join("\n")}\n`;
}

// Run with --update to redraw them.
it("keeps the diagrams in the manual as the graphs are", async () => {
  let text = readFileSync(page, "utf8");
  for (const graph of pipelineGraphs) {
    const drawn = new RegExp(`%% ${graph.name}\n[^\`]*`);
    expect(text).toMatch(drawn);
    text = text.replace(drawn, diagramOf(graph));
  }
  await expect(text).toMatchFileSnapshot(page);
});
