import { expect, it } from "vitest";
import { linesBetween, linesOfPatch } from "./lines.ts";

const told = (lines) =>
  [...lines].map(({ kind, number, text }) => [kind, number, text].filter(Boolean).join(" "));

it("reads a patch, in which no content can pose as a header", () => {
  const patch = String.raw`diff --git a/a b/c.txt b/a b/c.txt
index 1..2 100644
--- a/a b/c.txt
+++ b/a b/c.txt
@@ -7,2 +7,2 @@ function
 same
--- a/old
+diff --git a/fake b/fake
\ No newline at end of file
diff --git "a/t\tab" "b/t\tab"
old mode 100644
new mode 100755
diff --git a/link b/link
new file mode 120000
diff --git a/logo.png b/logo.png
index 1..2 100644
GIT binary patch
literal 1
Ic
`;
  expect(told(linesOfPatch(patch))).toEqual([
    "file a b/c.txt",
    "hunk @@ -7,2 +7,2 @@ function",
    "same 7 same",
    "removed 8 -- a/old",
    "added 8 diff --git a/fake b/fake",
    "note No newline at end of file",
    'file "t\\tab"',
    "note Executable",
    "file link",
    "note New file · Symbolic link",
    "file logo.png",
    "note Binary: its content is not shown",
  ]);
});

it("compares two versions whatever their line endings, and shows all of two that share nothing", () => {
  expect(told(linesBetween("a\r\nb\r\n", "a\nc\n")).slice(1)).toEqual([
    "same 1 a",
    "removed 2 b",
    "added 2 c",
  ]);
  const numbered = (word) => Array.from({ length: 1001 }, (_, index) => word + index).join("\n");
  expect(linesBetween(numbered("old"), numbered("new"))).toHaveLength(2003);
});
