import { expect, it } from "vitest";
import { shardFor, shardsOf } from "./shards.ts";

it("reads every key that an entry is written to, and the key of the list before it was spread", () => {
  const written = Array.from({ length: 500 }, (_, n) =>
    shardFor("effects", { partition: `${n}`, sort: "a" }),
  );
  expect(new Set(written)).toEqual(new Set(shardsOf("effects")));
  expect(shardsOf("effects")).toContain("effects");
});
