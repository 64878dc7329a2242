import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pack } from "tar-stream";
import { ZipFile } from "yazl";

/** An entry's content, or where a symbolic link points. */
export type Entries = Record<string, string | Uint8Array | { link: string }>;

function isLink(content: Entries[string]): content is { link: string } {
  return typeof content === "object" && "link" in content;
}

export function under<Content>(
  prefix: string,
  entries: Record<string, Content>,
): Record<string, Content> {
  return Object.fromEntries(Object.entries(entries).map(([name, item]) => [prefix + name, item]));
}

export function tarOf(entries: Entries): Promise<Buffer> {
  const tar = pack();
  for (const [name, content] of Object.entries(entries)) {
    if (isLink(content)) tar.entry({ name, type: "symlink", linkname: content.link });
    else tar.entry({ name }, Buffer.from(content));
  }
  tar.finalize();
  return buffer(tar);
}

export interface ZipOptions {
  compress?: boolean;
  forceZip64Format?: boolean;
  /** Each entry's sizes follow its content, as they do in a zip of macOS. */
  streamed?: boolean;
}

/** Names are written as they are given, even those that yazl would refuse or correct. */
export async function zipOf(entries: Entries, options: ZipOptions = {}): Promise<Buffer> {
  const { streamed, ...format } = options;
  const zip = new ZipFile();
  const names = Object.entries(entries).map(([name, content], index) => {
    const standIn = String(index).padStart(Buffer.byteLength(name), "~");
    const mode = isLink(content) ? 0o120777 : 0o100644;
    const bytes = Buffer.from(isLink(content) ? content.link : content);
    if (streamed) zip.addReadStream(Readable.from([bytes]), standIn, { ...format, mode });
    else zip.addBuffer(bytes, standIn, { ...format, mode });
    return { name, standIn };
  });
  zip.end({ forceZip64Format: format.forceZip64Format ?? false, comment: "" });
  const archive = await buffer(zip.outputStream);
  // A stand-in may end with a shorter one, so they are replaced in the order of their places.
  let at = 0;
  for (const { name, standIn } of [...names, ...names]) {
    at = archive.indexOf(standIn, at);
    at += archive.write(name, at);
  }
  return archive;
}
