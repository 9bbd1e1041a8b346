import { z } from "zod";
import type { Track } from "./tier.ts";

/** One track's share of the work: it has its own architect and its own developer. */
export const Side = z.enum(["backend", "frontend"]);
export type Side = z.infer<typeof Side>;

export function sidesOf(track: Track): Side[] {
  return track === "both" ? [...Side.options] : [track];
}

const frontendPath =
  /\.(tsx|jsx|vue|svelte|astro|html|css|scss|less)$|(^|\/)(frontend|web|ui|client|components)(\/|$)/i;

/** The side with more risk paths, which is where exploring pays. Backend wins a tie. */
export function riskierSide(track: Track, riskPaths: string[]): Side {
  if (track !== "both") return track;
  const frontend = riskPaths.filter((path) => frontendPath.test(path)).length;
  return frontend > riskPaths.length - frontend ? "frontend" : "backend";
}
