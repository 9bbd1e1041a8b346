import { z } from "zod";
import { type Keep, type Load, stored } from "../stored/stored.ts";
import type { Exchange } from "./exchange.ts";

/**
 * Runs of exchanges, oldest first, whose lengths are the binary digits of the number of turns.
 * So a cold process loads 200 turns in 7 reads at most, and no exchange is written more than 8 times.
 */
export const Transcript = z.array(z.object({ turns: z.int(), exchanges: stored<Exchange[]>() }));
export type Transcript = z.infer<typeof Transcript>;

export function turnsIn(transcript: Transcript): number {
  return transcript.reduce((total, { turns }) => total + turns, 0);
}

/** `exchanges` is all that the transcript holds, and then one more. */
export function append(transcript: Transcript, exchanges: Exchange[], keep: Keep): Transcript {
  const lowestDigit = exchanges.length & -exchanges.length;
  const newest = { turns: lowestDigit, exchanges: keep(exchanges.slice(-lowestDigit)) };
  return [...transcript.filter(({ turns }) => turns > lowestDigit), newest];
}

/** The exchanges from index `from` up to `to`. Only the runs that hold them are loaded. */
export async function loadExchanges(
  transcript: Transcript,
  load: Load,
  from = 0,
  to = Infinity,
): Promise<Exchange[]> {
  const parts = transcript.map(async ({ turns, exchanges }, index) => {
    const start = turnsIn(transcript.slice(0, index));
    if (start >= to || start + turns <= from) return [];
    return (await load(exchanges)).slice(Math.max(0, from - start), to - start);
  });
  return (await Promise.all(parts)).flat();
}
