const utf8 = new TextDecoder();

/** One spelling for a path, whether it came from Windows, with `./` in front, or quoted by `git diff`. */
export function plainPath(given: string): string {
  const path = given.trim();
  const unquoted = /^".+"$/.test(path) ? unescaped(path.slice(1, -1)) : path.replaceAll("\\", "/");
  const parts: string[] = [];
  for (const part of unquoted.normalize().split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** Git writes each byte outside ASCII as three octal digits. */
function unescaped(quoted: string): string {
  return quoted.replace(/(?:\\[0-7]{3})+|\\(.)/g, (octals, letter?: string) => {
    if (letter) return letter;
    const bytes = octals.split("\\").slice(1);
    return utf8.decode(Uint8Array.from(bytes, (octal) => Number.parseInt(octal, 8)));
  });
}
