import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { storeContract } from "@sluice/testkit/contracts/store";
import { afterAll, expect, it } from "vitest";
import { openDatabase } from "./database.ts";
import { openSqliteStore } from "./store.ts";

const folder = mkdtempSync(join(tmpdir(), "sluice-store-"));
const file = join(folder, "shared.db");
const store = openSqliteStore(file);
afterAll(() => {
  store.close();
  rmSync(folder, { recursive: true });
});

storeContract(() => store);

it("keeps a second service out of the same database", () => {
  expect(() => openSqliteStore(file)).toThrow(/Another Sluice service/);
});

it("syncs every commit", () => {
  using database = openDatabase(join(folder, "synced.db"));
  expect(database.prepare("PRAGMA synchronous").get()).toEqual({ synchronous: 2 });
});

it("shows no reader a commit before it is durable", async () => {
  const key = { partition: "pending", sort: "row" };
  const committing = store.commit("1", [{ key, expect: null, action: { put: { data: "1" } } }]);
  expect(await store.get(key)).toBeUndefined();
  await committing;
  expect(await store.get(key)).toBeDefined();
});
