export function toCsv(rows) {
  return rows.map((row) => `${row.map((field) => String(field ?? "")).join(",")}\r\n`).join("");
}
