import type { StatementSync } from "node:sqlite";
import { SluiceError } from "@sluice/core/error";
import { indexNames, type Range, type Row, type Store, type Write } from "@sluice/core/ports/store";
import { requireWithinLimits } from "@sluice/core/ports/store-limits";
import { indexColumns, openDatabase } from "./database.ts";

type Verdict = "committed" | "conflict";

interface Queued extends PromiseWithResolvers<Verdict> {
  id: string;
  writes: Write[];
}

/** Sorts after every key. */
const highest = "\u{10FFFF}";

export function openSqliteStore(file: string): Store & { close(): void } {
  const database = openDatabase(file);
  const statements = new Map<string, StatementSync>();
  let queue: Queued[] = [];

  function sql(text: string): StatementSync {
    const statement = statements.get(text) ?? database.prepare(text);
    statements.set(text, statement);
    return statement;
  }

  const columns = "partition, sort, version, data";
  const byKey = "FROM records WHERE partition = ? AND sort = ?";
  const upsert = `INSERT INTO records (${columns}, ${indexColumns}) VALUES (?, ?, ?, ?, ${indexColumns.map(() => "?")})
    ON CONFLICT DO UPDATE SET ${["version", "data", ...indexColumns].map((name) => `${name} = excluded.${name}`)}`;

  function select(columnPrefix: string, partition: string, range: Range = {}): Row[] {
    const { prefix = "", after, before, descending, limit = -1 } = range;
    const sort = `${columnPrefix}sort`;
    // SQLite seeks on one bound at each end, so a bound that a caller gave must be the one it is offered.
    const [from, to] = [after === undefined ? sort : `+${sort}`, before === undefined ? sort : `+${sort}`];
    const bounds = [`${from} >= ?`, `${to} < ?`];
    const values = [prefix, prefix + highest];
    for (const [comparison, value] of [[">", after] as const, ["<", before] as const]) {
      if (value === undefined) continue;
      bounds.push(`${sort} ${comparison} ?`);
      values.push(value);
    }
    return sql(
      `SELECT ${columns} FROM records WHERE ${columnPrefix}partition = ? AND ${bounds.join(" AND ")}
       ORDER BY ${sort} ${descending ? "DESC" : "ASC"} LIMIT ?`,
    ).all(partition, ...values, limit) as unknown as Row[];
  }

  function apply({ id, writes }: Queued): Verdict {
    const holds = ({ key, expect }: Write): boolean =>
      (sql(`SELECT version ${byKey}`).get(key.partition, key.sort)?.version ?? null) === expect;
    if (!writes.every(holds)) return "conflict";

    for (const { key, action } of writes) {
      if (action === "delete") sql(`DELETE ${byKey}`).run(key.partition, key.sort);
      else if (action !== "check") {
        const { data, indexes = {} } = action.put;
        const places = indexNames.flatMap((name) => [
          indexes[name]?.partition ?? null,
          indexes[name]?.sort ?? null,
        ]);
        sql(upsert).run(key.partition, key.sort, id, data, ...places);
      }
    }
    return "committed";
  }

  /** Commits that arrive in one turn of the event loop share one fsync, and no read sees them before it. */
  function flush(): void {
    const group = queue;
    queue = [];
    try {
      sql("BEGIN").run();
      const verdicts = group.map((commit) => [commit, apply(commit)] as const);
      sql("COMMIT").run();
      for (const [commit, verdict] of verdicts) commit.resolve(verdict);
    } catch (error) {
      if (database.isOpen && database.isTransaction) database.exec("ROLLBACK");
      for (const commit of group) commit.reject(unavailable(error));
    }
  }

  async function read<Found>(query: () => Found): Promise<Found> {
    try {
      return query();
    } catch (error) {
      throw unavailable(error);
    }
  }

  return {
    get: (key) =>
      read(() => sql(`SELECT ${columns} ${byKey}`).get(key.partition, key.sort) as Row | undefined),
    list: (partition, range) => read(() => select("", partition, range)),
    listIndex: (index, partition, range) => read(() => select(`${index}_`, partition, range)),
    async commit(id, writes) {
      requireWithinLimits(writes, Buffer.byteLength);
      const commit = { id, writes, ...Promise.withResolvers<Verdict>() };
      if (queue.push(commit) === 1) setImmediate(flush);
      return commit.promise;
    },
    close() {
      if (queue.length > 0) flush();
      database.close();
    },
  };
}

function unavailable(cause: unknown): SluiceError {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return new SluiceError("unavailable", `The database cannot be used: ${reason}. Try again.`, {}, { cause });
}
