import { isInputError } from "@/lib/core/errors";
import { isJsonObject, textAt, type Json, type JsonObject } from "@/lib/core/json";
import { ContentError, TooLargeError, type Chunks } from "../streams";
import { JsonSplitter } from "./json-splitter";
import { LIMITS } from "./limits";
import { tidyYaml } from "./pasted";
import { decodeText, withoutNotices } from "./text";
import { yamlDocuments } from "./yaml";
import { checkListEnd, YamlEnd } from "./yaml-end";

export interface ObjectSink {
  /** Each value that is no list. Items of a typed list come with its kind. */
  object(value: Json): void;
  /** A whole list has been read, which may have been empty. */
  list(itemType: { apiVersion?: string; kind?: string }): void;
  /** Nothing marks the end of the file, so more objects could have followed. */
  openEnd?(): void;
  /** Sees each YAML document first. */
  repair?: ((document: Json) => Json) | undefined;
}

/** Enough to see past kubectl's warnings. */
const HEAD_LENGTH = 64 * 1024;
/** What a parsed item costs, however short its text is. */
const LEAST_ITEM_BYTES = 256;

/** Reads JSON or YAML: objects, lists and bare arrays, in any number of documents. */
export async function readObjects(chunks: Chunks, sink: ObjectSink): Promise<void> {
  let parser: Parser | undefined;
  let head = "";
  for await (const text of decodeText(chunks)) {
    if (parser) parser.push(text);
    else if ((head += text).length >= HEAD_LENGTH) parser = startParser(head, sink);
  }
  (parser ?? startParser(head, sink)).end();
}

/** The builder's complaint about an object, as one about the file that holds it. */
export function asFaultyObject(error: unknown): unknown {
  if (!isInputError(error)) return error;
  return new ContentError(`holds a faulty object: ${error.message.replace(/\.$/, "")}`);
}

interface Parser {
  push(text: string): void;
  end(): void;
}

function startParser(head: string, sink: ObjectSink): Parser {
  const text = withoutNotices(head);
  if (/^\s*(Error from server|error: |Unable to connect|The connection to)/.test(text)) {
    throw new ContentError("holds an error of kubectl, so what it should list is not known");
  }
  const parser = /^\s*([[{]|\/[/*])/.test(text) ? jsonParser(sink) : yamlParser(sink);
  parser.push(text);
  return parser;
}

function jsonParser(sink: ObjectSink): Parser {
  // Items that name no kind take the list's own, and wait for it if it comes last.
  let itemType: JsonObject | undefined;
  let waiting: Json[] = [];
  let waitingBytes = 0;
  let isOpen = false;
  const splitter = new JsonSplitter({
    head(head) {
      const isList = "metadata" in head && !textAt(head, "metadata", "name");
      itemType = isList && textAt(head, "apiVersion") ? itemTypeOf(head) : undefined;
    },
    item(item, length) {
      if (textAt(item, "kind")) return unwrap(item, sink);
      if (itemType?.kind && isJsonObject(item)) return unwrap({ ...itemType, ...item }, sink);
      waiting.push(item);
      if ((waitingBytes += Math.max(length, LEAST_ITEM_BYTES)) <= LIMITS.untypedBytes) return;
      throw new TooLargeError("has items without a kind, of more than", LIMITS.untypedBytes);
    },
    document(document) {
      const items = waiting;
      isOpen = textAt(document, "metadata", "name") !== undefined;
      [itemType, waiting, waitingBytes] = [undefined, [], 0];
      if (!isJsonObject(document)) unwrap(items, sink);
      else unwrap(items.length > 0 ? { ...document, items } : document, sink);
    },
  });
  return {
    push: (text) => splitter.push(text),
    end() {
      splitter.end();
      if (isOpen) sink.openEnd?.();
    },
  };
}

function yamlParser(sink: ObjectSink): Parser {
  let whole = "";
  return {
    push(text) {
      whole += text;
      if (whole.length > LIMITS.yamlBytes) {
        throw new TooLargeError("must be saved as JSON, being YAML of more than", LIMITS.yamlBytes);
      }
    },
    end() {
      let last: Json = null;
      const end = new YamlEnd();
      const noting: ObjectSink = {
        ...sink,
        object(value) {
          end.note(value);
          sink.object(value);
        },
      };
      whole = tidyYaml(whole);
      for (last of yamlDocuments(whole)) {
        checkListEnd(last);
        unwrap(sink.repair?.(last) ?? last, noting);
      }
      if (!end.check(whole, last)) sink.openEnd?.();
    },
  };
}

function itemTypeOf(list: JsonObject): { apiVersion?: string; kind?: string } {
  const kind = textAt(list, "kind")?.replace(/List$/, "");
  return kind ? { apiVersion: textAt(list, "apiVersion"), kind } : {};
}

function unwrap(value: Json, sink: ObjectSink): void {
  const list = Array.isArray(value) ? { items: value } : value;
  // A list has no name, while a custom resource may well have `items` or a kind such as AllowList.
  if (!isJsonObject(list) || !("items" in list) || textAt(list, "metadata", "name")) {
    return sink.object(value);
  }
  const items = list.items ?? [];
  if (!Array.isArray(items)) throw new ContentError("has `items` that are no list");
  if (textAt(list, "metadata", "continue")) {
    throw new ContentError("holds only one page of a longer list");
  }
  const itemType = itemTypeOf(list);
  for (const item of items) unwrap(isJsonObject(item) ? { ...itemType, ...item } : item, sink);
  sink.list(itemType);
}
