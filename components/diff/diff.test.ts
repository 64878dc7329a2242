import fc from "fast-check";
import { expect, test } from "vitest";
import { diffDocuments, pairLines, textOf } from "./lines";
import { enclosingKeys, foldLines } from "./sections";

const numbered = (count: number) => Array.from({ length: count }, (_, n) => `key${n}: same`);

test("marks only the words that changed", () => {
  const marked = diffDocuments("image: web:1.2.0\n", "image: web:2.0.0\n").map((line) =>
    line.pieces.filter((piece) => piece.changed).map((piece) => piece.text),
  );
  expect(marked).toEqual([["1.2.0"], ["2.0.0"]]);
});

test("marks no words in lines that have none in common", () => {
  const pieces = diffDocuments("a: b\n", "c: d\n").flatMap((line) => line.pieces);
  expect(pieces.some((piece) => piece.changed)).toBe(false);
});

test("folds all but three lines around a change", () => {
  const before = numbered(21);
  const sections = foldLines(diffDocuments(before.join("\n"), before.with(10, "other").join("\n")));
  expect(sections.map(({ folded, lines }) => [folded, lines.length])).toEqual([
    [true, 7],
    [false, 8],
    [true, 7],
  ]);
});

test("folds the tail of a long new object", () => {
  const sections = foldLines(diffDocuments(null, numbered(3000).join("\n")));
  expect(sections.map(({ folded, lines }) => [folded, lines.length])).toEqual([
    [false, 40],
    [true, 2960],
  ]);
});

test("names the keys above a line", () => {
  const yaml =
    "metadata:\n  name: a\nspec:\n  replicas: 1\n  containers:\n    - name: web\n      env:\n        - name: A";
  expect(enclosingKeys(diffDocuments(yaml, yaml), 7)).toBe("spec.containers.env");
});

test("folding and splitting lose no line of either side", () => {
  const document = fc.array(fc.constantFrom("a: 1", "a: 2", "b: 1", "  c: 3"), {
    maxLength: 60,
    size: "max",
  });
  fc.assert(
    fc.property(document, document, (before, after) => {
      const sections = foldLines(diffDocuments(before.join("\n"), after.join("\n")));
      const rows = sections.flatMap(({ lines }) => pairLines(lines));
      expect(rows.flatMap(({ left }) => (left ? textOf(left) : []))).toEqual(before);
      expect(rows.flatMap(({ right }) => (right ? textOf(right) : []))).toEqual(after);
    }),
    { seed: 1 },
  );
});
