import { setTimeout as sleep } from "node:timers/promises";
import { BatchGetItemCommand, DynamoDBClient, GetItemCommand } from "@aws-sdk/client-dynamodb";
import type { IndexName, Row, Store } from "@sluice/core/ports/store";
import { requireWithinLimits } from "@sluice/core/ports/store-limits";
import { ask, type ClientOptions, withTimeouts } from "../client.ts";
import { commitWrites } from "./commit.ts";
import { type Item, isPossible, keyItem, keyOf, rowOf } from "./items.ts";
import { indexKey } from "./layout.ts";
import { type Query, queryPages } from "./query.ts";

const keysPerBatch = 100;

export function openDynamoStore(table: string, options: ClientOptions = {}): Store {
  const client = new DynamoDBClient(withTimeouts(options));

  /** In no order. DynamoDB serves at least one key each time, or else throws. */
  async function getBatch(keys: Item[]): Promise<Item[]> {
    const request = new BatchGetItemCommand({
      RequestItems: { [table]: { Keys: keys, ConsistentRead: true } },
    });
    const reply = await ask("DynamoDB", client.send(request));
    const items = reply?.Responses?.[table] ?? [];
    const left = reply?.UnprocessedKeys?.[table]?.Keys ?? [];
    if (left.length === 0) return items;
    await sleep(50);
    return [...items, ...(await getBatch(left))];
  }

  /** The rows behind a page of an index, without those that have left their place in it since. */
  async function itemsBehind(index: IndexName, entries: Item[]): Promise<Item[]> {
    const placeOf = (item: Item): string => JSON.stringify([keyOf(item), keyOf(item, indexKey(index))]);
    // An index that lags can hold a row twice, and a batch may not.
    const keys = [...new Map(entries.map((entry) => [JSON.stringify(keyOf(entry)), keyOf(entry)])).values()];
    const found = new Map<string, Item>();
    for (let from = 0; from < keys.length; from += keysPerBatch) {
      const batch = keys.slice(from, from + keysPerBatch).map((key) => keyItem(key));
      for (const item of await getBatch(batch)) found.set(placeOf(item), item);
    }
    return entries.map((entry) => found.get(placeOf(entry))).filter((item) => item !== undefined);
  }

  async function list(query: Query): Promise<Row[]> {
    const { limit = Infinity } = query.range;
    const rows: Row[] = [];
    for await (const page of queryPages(client, query)) {
      for (const item of query.index ? await itemsBehind(query.index, page) : page) rows.push(rowOf(item));
      if (rows.length >= limit) break;
    }
    return rows.slice(0, limit);
  }

  return {
    async get(key) {
      if (!isPossible(key)) return undefined;
      const request = new GetItemCommand({ TableName: table, Key: keyItem(key), ConsistentRead: true });
      const item = (await ask("DynamoDB", client.send(request)))?.Item;
      return item && rowOf(item);
    },
    list: (partition, range = {}) => list({ table, partition, range }),
    listIndex: (index, partition, range = {}) => list({ table, index, partition, range }),
    async commit(id, writes) {
      requireWithinLimits(writes, Buffer.byteLength);
      return commitWrites(client, table, id, writes);
    },
  };
}
