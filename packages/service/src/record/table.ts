import { SluiceError } from "@sluice/core/error";
import { formatVersion, type Key, type Row, type RowContent } from "@sluice/core/ports/store";
import type { z } from "zod";
import { quickParse } from "../quick-parse.ts";

/** One kind of row. `Id` is the part of the value that its key is made from. */
export interface Table<Value extends Id, Id> {
  schema: z.ZodType<Value>;
  key(id: Id): Key;
  indexes?(value: Value): RowContent["indexes"];
  /** When the store may remove the row. */
  expiresAt?(value: Value): number | undefined;
}

export function encode<Value extends Id, Id>(table: Table<Value, Id>, value: Value): RowContent {
  const data = JSON.stringify({ format: formatVersion, value });
  return { data, indexes: table.indexes?.(value) ?? {}, expiresAt: table.expiresAt?.(value) };
}

/** A store may hand out the same row again, so a row keeps its parsed value. Values are shared: never change one. */
const decoded = Symbol("decoded");

export function decode<Value extends Id, Id>(
  table: Table<Value, Id>,
  row: Row & { [decoded]?: Value },
): Value {
  if (row[decoded]) return row[decoded];
  const { format, value } = JSON.parse(row.data) as { format: number; value: unknown };
  if (format > formatVersion) {
    throw new SluiceError(
      "unavailable",
      `A newer Sluice wrote this data (format ${format}). Upgrade to open it.`,
    );
  }
  // The quick parse's error quotes the row, which must reach no log.
  row[decoded] = quickParse(table.schema, value).data ?? table.schema.parse(value);
  return row[decoded];
}

/** Makes whole numbers, such as times, sort as text. */
export function sortable(count: number): string {
  return String(Math.ceil(count)).padStart(15, "0");
}
