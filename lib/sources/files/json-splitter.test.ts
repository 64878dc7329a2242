import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonSplitter } from "./json-splitter";

function split(text, size) {
  const found = { items: [], documents: [] };
  const splitter = new JsonSplitter({
    head: () => undefined,
    item: (item) => found.items.push(item),
    document: (document) => found.documents.push(document),
  });
  for (let start = 0; start < text.length; start += size) {
    splitter.push(text.slice(start, start + size));
  }
  splitter.end();
  return found;
}

const lists = fc.record({
  before: fc.jsonValue(),
  items: fc.array(fc.jsonValue()),
  after: fc.jsonValue(),
});
const seeded = { seed: 1, numRuns: 200 };

test("notices a cut at any place", () => {
  fc.assert(
    fc.property(lists, fc.nat(), (list, at) => {
      const text = JSON.stringify(list);
      expect(() => split(text.slice(0, 1 + (at % (text.length - 1))), 7)).toThrow(/cut off/);
    }),
    seeded,
  );
});

test("says where a fault is, and does not quote it", () => {
  expect(() => split('[\n{"a":1},\n{"a":hunter2}]', 5)).toThrow(
    /^is not valid JSON between lines 2 and 3$/,
  );
});
