import { SluiceError } from "@sluice/core/error";
import type { Store, Write } from "@sluice/core/ports/store";
import { requireWithinLimits } from "@sluice/core/ports/store-limits";
import { openDatabase } from "./database.ts";
import { rowsIn } from "./rows.ts";

type Verdict = "committed" | "conflict";

interface Queued extends PromiseWithResolvers<Verdict> {
  id: string;
  writes: Write[];
}

export function openSqliteStore(file: string): Store & { close(): void } {
  const database = openDatabase(file);
  const rows = rowsIn(database);
  const [begin, end] = [database.prepare("BEGIN"), database.prepare("COMMIT")];
  let queue: Queued[] = [];

  function apply({ id, writes }: Queued): Verdict {
    if (writes.some(({ key, expect }) => (rows.get(key)?.version ?? null) !== expect)) return "conflict";
    for (const { key, action } of writes) {
      if (action === "delete") rows.delete(key);
      else if (action !== "check") rows.put(key, id, action.put);
    }
    return "committed";
  }

  /** Commits that arrive in one turn of the event loop share one fsync, and no read sees them before it. */
  function flush(): void {
    const group = queue;
    if (group.length === 0) return;
    queue = [];
    try {
      begin.run();
      const verdicts = group.map((commit) => [commit, apply(commit)] as const);
      end.run();
      for (const [commit, verdict] of verdicts) commit.resolve(verdict);
    } catch (error) {
      rows.forget();
      for (const commit of group) commit.reject(unavailable(error));
      if (database.isOpen && database.isTransaction) database.exec("ROLLBACK");
    }
  }

  return {
    get: (key) => read(() => rows.get(key)),
    list: (partition, range) => read(() => rows.list(null, partition, range)),
    listIndex: (index, partition, range) => read(() => rows.list(index, partition, range)),
    async commit(id, writes) {
      requireWithinLimits(writes, Buffer.byteLength);
      const commit = { id, writes, ...Promise.withResolvers<Verdict>() };
      if (queue.push(commit) === 1) setImmediate(flush);
      return commit.promise;
    },
    close() {
      flush();
      rows.forget();
      database.close();
    },
  };
}

async function read<Found>(query: () => Found): Promise<Found> {
  try {
    return query();
  } catch (error) {
    throw unavailable(error);
  }
}

function unavailable(cause: unknown): SluiceError {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return new SluiceError("unavailable", `The database cannot be used: ${reason}. Try again.`, {}, { cause });
}
