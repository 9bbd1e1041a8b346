import type { Adapter, AdapterPayload } from "oidc-provider";

/** Holds one kind of the provider's records. The library's own stand-in prints a warning at every start. */
export function inMemory(): Adapter {
  const records = new Map<string, AdapterPayload>();
  const findBy =
    (field: "uid" | "userCode") =>
    async (value: string): Promise<AdapterPayload | undefined> =>
      records.values().find((record) => record[field] === value);
  return {
    upsert: async (id, record) => void records.set(id, record),
    find: async (id) => records.get(id),
    findByUid: findBy("uid"),
    findByUserCode: findBy("userCode"),
    consume: async (id) => void records.set(id, { ...records.get(id), consumed: true }),
    destroy: async (id) => void records.delete(id),
    async revokeByGrantId(grantId) {
      for (const [id, record] of records) if (record.grantId === grantId) records.delete(id);
    },
  };
}
