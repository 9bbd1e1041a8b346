// For `node --import`: as the process ends, adds its command and the most memory that it held to a file.
import { appendFileSync } from "node:fs";

process.on("exit", () => {
  const peak = [process.argv[2], Math.round(process.resourceUsage().maxRSS / 1024)];
  appendFileSync(process.env.PEAK_MEMORY_FILE, `${JSON.stringify(peak)}\n`);
});
