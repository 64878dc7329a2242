import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect } from "vitest";
import { stringify } from "yaml";
import { isInputError } from "@/lib/core/errors";
import { parseJson } from "@/lib/core/json";
import { fuzz, mistyped, textFrom } from "@/lab/fuzz";
import { namespace, object } from "@/lib/core/testing/objects";
import { SITUATIONS } from "@/lib/core/testing/situations";
import { compare, flatten, snapshotOf } from "@/lib/core/testing/snapshots";
import { app } from "@/lib/core/testing/traffic";
import { ContentError } from "../streams";
import { tarOf, zipOf } from "../testing/archives";
import { dumpOf } from "../testing/dump";
import { heldBytes } from "./bytes";
import { JsonSplitter } from "./json-splitter";
import { readPlainFile } from "./plain";
import { readUpload } from "./read";
import { snapshotLines } from "./snapshot-file";
import { yamlDocuments } from "./yaml";

const OBJECTS = flatten([
  namespace("shop"),
  app("shop/web"),
  ["a", "b"].map((name) => object("v1", "ConfigMap", `shop/${name}`, { data: { note: "café" } })),
]);
const asKubectl = (value) =>
  stringify(value, { indentSeq: false, sortMapEntries: true, aliasDuplicateObjects: false });
const upload = (content) => readUpload(heldBytes(Buffer.from(content)));
const readPlain = (content) => readPlainFile(heldBytes(Buffer.from(content)).open());
const place = fc.noBias(fc.nat());

/** Undefined for a clear refusal. Anything else that is thrown fails the property. */
async function unlessRefused(read) {
  try {
    return await read();
  } catch (error) {
    if (isInputError(error) || error instanceof ContentError) return undefined;
    throw error;
  }
}

/** The documents of a text, with their items put back. */
function split(text, size) {
  const documents = [];
  let items = [];
  const splitter = new JsonSplitter({
    head: () => undefined,
    item: (item) => items.push(item),
    document(document) {
      if (Array.isArray(document)) documents.push(items);
      else documents.push(items.length > 0 ? { ...document, items } : document);
      items = [];
    },
  });
  for (let at = 0; at < text.length; at += size) splitter.push(text.slice(at, at + size));
  splitter.end();
  return documents;
}

const lists = fc.oneof(
  fc.record({ before: fc.jsonValue(), items: fc.array(fc.jsonValue()), after: fc.jsonValue() }),
  fc.array(fc.jsonValue()),
);
const edit = fc.tuple(place, fc.nat(2), fc.constantFrom("", ...'[]{},:"\\ 1\0\u00a0'));

fuzz(
  "the JSON splitter takes and refuses what JSON.parse does, in chunks of any size",
  500,
  fc.asyncProperty(
    lists,
    fc.nat(4),
    fc.array(edit, { maxLength: 2 }),
    fc.integer({ min: 1, max: 50 }),
    async (list, indent, edits, size) => {
      const text = edits.reduce(
        (last, [at, removed, added]) =>
          last.slice(0, at % (last.length + 1)) +
          added +
          last.slice((at % (last.length + 1)) + removed),
        JSON.stringify(list, null, indent),
      );
      const expected = parseJson(text);
      const documents = await unlessRefused(() => split(text, size));
      if (typeof expected === "object" && expected !== null) expect(documents).toEqual([expected]);
      else expect(documents?.length).not.toBe(1);
    },
  ),
);

const yamlNoise = textFrom(
  ...["items:\n", "- ", "  ", "a: ", "\n", "---\n", "...\n", "&x ", "*x", "<<: ", "[", "]", "{"],
  ...["}", '"', "|\n", "? ", "# c\n", "!!set ", "%YAML 1.1\n", "apiVersion: v1\n", "kind: List\n"],
);

fuzz(
  "YAML that is read an item at a time is what was written, and noise is refused clearly",
  100,
  fc.asyncProperty(
    fc.array(lists, { maxLength: 2 }),
    fc.boolean(),
    yamlNoise,
    async (values, indentSeq, noise) => {
      const plain = JSON.parse(JSON.stringify(values));
      const options = { indentSeq, compat: "yaml-1.1", defaultStringType: "QUOTE_DOUBLE" };
      const exact = { ...options, doubleQuotedAsJSON: true };
      const text = plain.map((value) => stringify(value, exact)).join("---\n");
      expect([...yamlDocuments(text)]).toEqual(plain);
      await unlessRefused(() => readPlain(noise));
    },
  ),
);

function expectNoDeletion(whole, damaged) {
  if (!damaged) return;
  const { changes } = compare(whole, damaged);
  expect(changes.filter(({ type }) => type === "removed")).toEqual([]);
}

// They are of one kind, since a kind that is missing altogether is a gap anyway.
const ALIKE = [..."abcde"].map((name) =>
  object("v1", "ConfigMap", `shop/${name}`, { data: { note: "café" } }),
);
const LIST = { apiVersion: "v1", items: ALIKE, kind: "List", metadata: { resourceVersion: "" } };
const DOCUMENTS = ALIKE.map(asKubectl).join("---\n");

fuzz(
  "a plain file that is cut off gives no deletion",
  200,
  fc.asyncProperty(
    fc.constantFrom(
      JSON.stringify(LIST, null, 2),
      JSON.stringify(ALIKE),
      asKubectl(LIST),
      DOCUMENTS,
    ),
    place,
    async (text, at) => {
      const cut = text.slice(0, at % text.length);
      // Documents that end with a line are a whole file, as far as anyone can tell.
      fc.pre(text !== DOCUMENTS || !cut.endsWith("\n"));
      expectNoDeletion(await readPlain(text), await unlessRefused(() => readPlain(cut)));
    },
  ),
);

// With no other kinds, whose empty lists would take most of the damage.
const DUMPS = [JSON.stringify, asKubectl].map((write) => dumpOf(OBJECTS, write, []));
const WHOLE = await upload(await tarOf(DUMPS[0]));
const damagedDump = fc
  .constantFrom(...DUMPS.flatMap((files) => Object.keys(files).map((name) => [files, name])))
  .chain(([files, name]) => {
    const text = files[name];
    const isDiscovery = /^(discovery|version)/.test(name);
    const damaged = fc.oneof(
      place.map((at) => text.slice(0, at % text.length)),
      isDiscovery ? mistyped(JSON.parse(text)).map((value) => JSON.stringify(value)) : yamlNoise,
    );
    return damaged.map((content) => ({
      files: { ...files, [name]: content },
      isCut: text.startsWith(content),
    }));
  });

fuzz(
  "a dump with a damaged file is read or refused clearly, and a cut gives no deletion",
  80,
  fc.asyncProperty(damagedDump, async ({ files, isCut }) => {
    const snapshot = await unlessRefused(async () => upload(await tarOf(files)));
    if (isCut) expectNoDeletion(WHOLE, snapshot);
    else if (snapshot) expect(compare(snapshot, snapshot).changes).toEqual([]);
  }),
);

const tar = await tarOf(DUMPS[0]);
const packed = [gzipSync(tar), await zipOf(DUMPS[0]), gzipSync([...snapshotLines(WHOLE)].join(""))];

fuzz(
  "an upload that is cut off, or has a changed byte, gives no deletion",
  100,
  fc.asyncProperty(fc.constantFrom(tar, ...packed), place, fc.nat(255), async (bytes, at, flip) => {
    const cut = bytes.subarray(0, at % bytes.length);
    expectNoDeletion(WHOLE, await unlessRefused(() => upload(cut)));
    const changed = Buffer.from(bytes);
    changed[at % bytes.length] ^= flip;
    const snapshot = await unlessRefused(() => upload(changed));
    // A bare tar has no checksum of its content.
    if (bytes !== tar) expectNoDeletion(WHOLE, snapshot);
  }),
);

const records = SITUATIONS.map(({ broken, brokenLogs }) => {
  const snapshot = snapshotOf(broken, { logs: brokenLogs });
  const lines = [...snapshotLines(snapshot)].map((line) => JSON.parse(line));
  const [header, ...rest] = lines;
  const odd = fc.oneof(
    mistyped(rest).map((changed) => [header, ...changed]),
    mistyped(header, 1).map((changed) => [changed, ...rest]),
  );
  return fc.tuple(fc.constant(snapshot), fc.constant(lines), odd);
});

fuzz(
  "a snapshot file reads back whole, and one with wrong fields is refused or can be compared",
  100,
  fc.asyncProperty(fc.oneof(...records), async ([snapshot, lines, odd]) => {
    const fileOf = (values) => values.map((value) => JSON.stringify(value)).join("\n");
    expect(await upload(fileOf(lines))).toEqual(snapshot);
    const read = await unlessRefused(() => upload(fileOf(odd)));
    if (read) expect(compare(snapshot, read).ruleErrors).toEqual([]);
  }),
);
