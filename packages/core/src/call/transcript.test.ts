import { expect, it } from "vitest";
import { append, loadExchanges } from "./transcript.ts";

it("gives back any page of 200 turns from a handful of reads", async () => {
  const all = [];
  let transcript = [];
  for (let turn = 0; turn < 200; turn++) {
    all.push({ turn });
    transcript = append(transcript, all, (value) => ({ value }));
    expect(transcript.length).toBeLessThanOrEqual(7);
    const load = async ({ value }) => value;
    expect(await loadExchanges(transcript, load)).toEqual(all);
    expect(await loadExchanges(transcript, load, 60, 70)).toEqual(all.slice(60, 70));
  }
});
