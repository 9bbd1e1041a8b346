import type { IndexName, Range, Store } from "@sluice/core/ports/store";
import { decode, type Table } from "./table.ts";

/** Typed reads that no commit depends on. To decide a write, read through a transaction. */
export interface Records {
  get<Value extends Id, Id>(table: Table<Value, Id>, id: NoInfer<Id>): Promise<Value | undefined>;
  list<Value extends Id, Id>(table: Table<Value, Id>, partition: string, range?: Range): Promise<Value[]>;
  listIndex<Value extends Id, Id>(
    table: Table<Value, Id>,
    index: IndexName,
    partition: string,
    range?: Range,
  ): Promise<Value[]>;
}

/** The records, or a transaction. */
export type Reader = Pick<Records, "get">;

export function createRecords(store: Store): Records {
  return {
    async get(table, id) {
      const row = await store.get(table.key(id));
      return row && decode(table, row);
    },
    async list(table, partition, range) {
      return (await store.list(partition, range)).map((row) => decode(table, row));
    },
    async listIndex(table, index, partition, range) {
      return (await store.listIndex(index, partition, range)).map((row) => decode(table, row));
    },
  };
}
