import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

/** Every file in a folder, by its path there. */
export function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "latin1")]));
}

/** Each secret that shows in a place, plainly or in a usual encoding, as "SECRET in PLACE". */
export function leaksOf(secrets, places) {
  return Object.entries(places).flatMap(([place, content]) => {
    const text = typeof content === "string" ? content : JSON.stringify(content);
    const shows = (secret) =>
      [secret, btoa(secret).slice(0, -4), encodeURIComponent(secret)].some((form) => text.includes(form));
    return Object.keys(secrets)
      .filter((name) => shows(secrets[name]))
      .map((name) => `${name} in ${place}`);
  });
}
