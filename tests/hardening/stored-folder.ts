import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { writeFiles } from "../cli/write-files.ts";
import { filesIn } from "./leaks.ts";

// A data folder as two text files: the database as SQL, and a line of Base64 for each other file.

const isKept = (path) => path.startsWith("blobs/") || path === "secrets.key";

export function saveAsText(dataFolder, target, edit) {
  using database = new DatabaseSync(join(dataFolder, "sluice.db"));
  const column = (sql) => database.prepare(sql).all().flatMap(Object.values);
  const values = column("SELECT name FROM pragma_table_info('records')").map((name) => `quote(${name})`);
  const statements = [
    `PRAGMA user_version = ${column("PRAGMA user_version")}`,
    ...column("SELECT sql FROM sqlite_schema WHERE sql NOT NULL"),
    ...column(`SELECT 'INSERT INTO records VALUES (' || concat_ws(', ', ${values}) || ')' FROM records`),
  ];
  const files = Object.entries(filesIn(dataFolder)).filter(([path]) => isKept(path));
  writeFiles(target, { "sluice.sql": edit(statements.map((statement) => `${statement};\n`).join("")) });
  writeFileSync(join(target, "files.txt"), files.map(([path, bytes]) => `${path} ${btoa(bytes)}\n`).join(""));
}

export function restoreFromText(source, dataFolder) {
  const read = (name) => readFileSync(join(source, name), "utf8");
  for (const [, path, bytes] of read("files.txt").matchAll(/^(\S+) (\S*)/gm)) {
    writeFiles(dataFolder, { [path]: Buffer.from(bytes, "base64") });
  }
  using database = new DatabaseSync(join(dataFolder, "sluice.db"));
  database.exec(`BEGIN; ${read("sluice.sql")} COMMIT;`);
}
