import type { Effect } from "@sluice/core/flow/effect";
import { NamedKey } from "@sluice/core/ports/key-name";
import type { Key, Row, Store, Write } from "@sluice/core/ports/store";
import type { Keep } from "@sluice/core/stored/stored";
import { decode, encode, type Table } from "./table.ts";

/** Gathers one commit. It lands only if every row that was read, or found absent, is still the same. */
export interface Transaction {
  now: number;
  keep: Keep;
  /** Sees this transaction's own writes. */
  get<Value extends Id, Id>(table: Table<Value, Id>, id: NoInfer<Id>): Promise<Value | undefined>;
  /** The sort keys in a partition. Unlike `get`, it sets no condition. */
  peekKeys(partition: string): Promise<string[]>;
  /** A row that was not read first must be new. */
  put<Value extends Id, Id>(table: Table<Value, Id>, value: NoInfer<Value>): void;
  /** The row must have been read first. */
  delete<Value extends Id, Id>(table: Table<Value, Id>, id: NoInfer<Id>): void;
  emit(...effects: Effect[]): void;
}

export interface Draft {
  transaction: Transaction;
  effects: Effect[];
  /** Empty if nothing would change. */
  writes(): Write[];
  /** Whether its reads may lie on either side of another commit, and so show a state that never was. */
  mayBeTorn(): Promise<boolean>;
}

interface Touched extends Write {
  value: unknown;
}

export function draftTransaction(store: Store, now: number, keep: Keep): Draft {
  const touched = new Map<string, Touched>();
  const versionsRead: { key: Key; version: string | undefined }[] = [];
  const effects: Effect[] = [];

  function write(to: Key, value: unknown, action: Write["action"]): void {
    const key = new NamedKey(to);
    touched.set(key.name, { key, expect: touched.get(key.name)?.expect ?? null, action, value });
  }

  const transaction: Transaction = {
    now,
    keep,
    async get<Value extends Id, Id>(table: Table<Value, Id>, id: Id): Promise<Value | undefined> {
      const key = new NamedKey(table.key(id));
      const { name } = key;
      const row: Row | undefined = touched.has(name) ? undefined : await store.get(key);
      // Asked again, since a read running beside this one may have come back first.
      if (!touched.has(name)) {
        versionsRead.push({ key, version: row?.version });
        touched.set(name, {
          key,
          expect: row?.version ?? null,
          action: "check",
          value: row && decode(table, row),
        });
      }
      return touched.get(name)?.value as Value | undefined;
    },
    peekKeys: async (partition) => (await store.list(partition)).map(({ sort }) => sort),
    put: (table, value) => write(table.key(value), value, { put: encode(table, value) }),
    delete: (table, id) => write(table.key(id), undefined, "delete"),
    emit: (...more) => void effects.push(...more),
  };

  function writes(): Write[] {
    const all = [...touched.values()].map(({ key, expect, action }) => ({ key, expect, action }));
    return all.some(({ action }) => action !== "check") ? all : [];
  }

  async function mayBeTorn(): Promise<boolean> {
    if (versionsRead.length < 2) return false;
    const rows = await Promise.all(versionsRead.map(({ key }) => store.get(key)));
    return versionsRead.some(({ version }, at) => rows[at]?.version !== version);
  }

  return { transaction, effects, writes, mayBeTorn };
}
