import { isJsonObject, textAt, type Json, type JsonObject } from "@/lib/core/json";
import { ContentError } from "../streams";

// Most prefixes of a YAML file are valid YAML, so a lost end shows only in what the file holds.

/** kubectl writes a list's `kind` after its items, so a list without one lost its end. */
export function checkListEnd(document: Json): void {
  if (!isJsonObject(document) || !("items" in document) || !("apiVersion" in document)) return;
  if (/List$/.test(textAt(document, "kind") ?? "") || textAt(document, "metadata", "name")) return;
  throw new ContentError("is cut off");
}

/** `isSaved` is whether the file holds what a cluster gave, and not what a person typed. */
export function checkFileEnd(text: string, last: Json, isSaved: boolean): void {
  const isBegun =
    typeof last === "string" ? "apiVersion".startsWith(last) : isJsonObject(last) && isStub(last);
  if (isBegun) throw new ContentError("is cut off");
  const isClosedList =
    isJsonObject(last) && "items" in last && Object.keys(last).at(-1) !== "items";
  if (isSaved && !isClosedList && !text.endsWith("\n")) {
    throw new ContentError("is cut off in the middle of a line: if it is whole, add a line break");
  }
}

/** An object that ends before its metadata. A Chart.yaml and a Kustomization never had any. */
function isStub(document: JsonObject): boolean {
  if (!("apiVersion" in document) || "metadata" in document || "items" in document) return false;
  if (textAt(document, "apiVersion")?.startsWith("kustomize.")) return false;
  if ("kind" in document) return Object.keys(document).at(-1) === "kind";
  return !("name" in document);
}
