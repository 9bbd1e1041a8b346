import { parseArgs } from "node:util";
import { loadMutated, mutations } from "./mutations.ts";

const usage = `Usage: npm run simulate -- [options]
  --seeds N       how many seeds to run (100)
  --from S        the first seed (1)
  --keep-going    do not stop at the first failure
  --trace         print every event
  --json          print each seed's outcome, and nothing else
  --without NAME  take a guard out of the product: ${Object.keys(mutations).join(", ")}`;

function readOptions() {
  const [flag, text] = [{ type: "boolean" }, { type: "string" }];
  const options = { seeds: text, from: text, without: text, "keep-going": flag, trace: flag, json: flag };
  try {
    const { seeds = "100", from = "1", ...rest } = parseArgs({ options }).values;
    if (!/^[1-9]\d*$/.test(seeds) || !/^\d+$/.test(from)) {
      throw new Error("--seeds takes a whole number from 1, and --from one from 0.");
    }
    if (rest.without !== undefined && !Object.hasOwn(mutations, rest.without)) {
      throw new Error(`There is no guard named "${rest.without}".`);
    }
    return { ...rest, seeds: Number(seeds), from: Number(from) };
  } catch (error) {
    console.error(`${error.message}\n\n${usage}`);
    process.exit(2);
  }
}

const { seeds, from, without, trace, json, "keep-going": keepGoing } = readOptions();
const { simulate } = await loadMutated(mutations[without]?.cuts ?? [], () => import("./simulate.ts"));
const say = json ? () => {} : console.log;
const totals = {};
let [ran, failed] = [0, 0];

while (ran < seeds && (keepGoing || failed === 0)) {
  const outcome = await simulate(from + ran++, trace ? console.log : undefined);
  const { seed, failure, counts } = outcome;
  for (const [name, count] of Object.entries(counts)) totals[name] = (totals[name] ?? 0) + count;
  if (json) console.log(JSON.stringify(outcome));
  if (failure) {
    failed++;
    const replay = `--from ${seed} --seeds 1 --trace${without ? ` --without ${without}` : ""}`;
    say(`Seed ${seed} fails the ${failure.check} check: ${failure.detail}\n  npm run simulate -- ${replay}`);
  }
  if (ran % 1000 === 0 && ran < seeds) say(`${ran} seeds so far, ${failed} failed`);
}

for (const name of Object.keys(totals).sort()) say(`${String(totals[name]).padStart(10)}  ${name}`);
say(`${ran} seeds from ${from}, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
