import { structuredPatch } from "diff";

export interface Line {
  kind: "file" | "note" | "hunk" | "same" | "added" | "removed";
  text: string;
  /** In the new text, or in the old for a line that was removed. */
  number?: number;
}

const kinds: Record<string, Line["kind"]> = { "+": "added", "-": "removed", " ": "same" };

function* hunkLines(lines: string[], oldStart: number, newStart: number): Generator<Line> {
  let [before, after] = [oldStart, newStart];
  for (const line of lines) {
    const kind = kinds[line.charAt(0)];
    if (!kind) {
      yield { kind: "note", text: line.slice(2) };
      continue;
    }
    yield { kind, text: line.slice(1).replace(/\r$/, "␍"), number: kind === "removed" ? before : after };
    if (kind !== "added") before++;
    if (kind !== "removed") after++;
  }
}

/** The runner detects no renames, so the header names one path twice. Git quotes a path with odd characters. */
function pathIn(header: string): string {
  const second = header.slice((header.length + 1) / 2);
  return second.replace(/^("?)b\//, "$1");
}

export const binaryNote = "Binary: its content is not shown";

/** What the lines of a hunk cannot show: a link, a program, a submodule or bytes that are not text. */
function* notesIn(header: string): Generator<Line> {
  const [text = "", binary] = header.split("\nGIT binary patch\n");
  const mode = /^(?:new file mode|new mode|index \S+) (\d+)$/m.exec(text)?.[1] ?? "";
  const notes = [
    /^new file/m.test(text) && "New file",
    /^deleted file/m.test(text) && "Deleted",
    mode === "100755" && /^new /m.test(text) && "Executable",
    mode === "100644" && /^new mode/m.test(text) && "No longer executable",
    mode === "120000" && "Symbolic link",
    mode === "160000" && "Submodule",
    binary !== undefined && binaryNote,
  ].filter(Boolean);
  if (notes.length > 0) yield { kind: "note", text: notes.join(" · ") };
}

/** Every line of content begins with a mark, so none can pose as a file's or a hunk's header. */
export function* linesOfPatch(patch: string): Generator<Line> {
  for (const file of `\n${patch}`.split("\ndiff --git ").slice(1)) {
    const [header = "", ...hunks] = file.split("\n@@ ");
    yield { kind: "file", text: pathIn(header.split("\n", 1)[0] ?? "") };
    yield* notesIn(header);
    for (const hunk of hunks) {
      const [range = "", ...lines] = hunk.split("\n").filter((line) => line !== "");
      const [, oldStart, newStart] = /^-(\d+)\S* \+(\d+)/.exec(range) ?? [];
      yield { kind: "hunk", text: `@@ ${range}` };
      yield* hunkLines(lines, Number(oldStart), Number(newStart));
    }
  }
}

/** Past this, two texts have little in common, and finding it would freeze the page. */
const maxEditLength = 2000;

export function linesBetween(before: string, after: string): Line[] {
  const all = (text: string, mark: string): string[] => text.split("\n").map((line) => mark + line);
  const hunks = structuredPatch("", "", before, after, "", "", {
    context: 3,
    maxEditLength,
    stripTrailingCr: true,
  })?.hunks ?? [{ oldStart: 1, newStart: 1, lines: [...all(before, "-"), ...all(after, "+")] }];
  return hunks.flatMap(({ lines, oldStart, newStart }): Line[] => [
    { kind: "hunk", text: `From line ${newStart}` },
    ...hunkLines(lines, oldStart, newStart).filter(({ kind }) => kind !== "note"),
  ]);
}
