import { isAscii } from "node:buffer";
import { ContentError, type Chunks } from "../streams";

/** Decodes UTF-8, or UTF-16 as PowerShell's `>` writes it. A byte order mark is dropped. */
export async function* decodeText(chunks: Chunks, { lenient = false } = {}): AsyncIterable<string> {
  let decoder: TextDecoder | undefined;
  let head = Buffer.alloc(0);
  let isBetweenCharacters = false;
  const decode = (bytes: Uint8Array, stream: boolean): string => {
    decoder ??= new TextDecoder(encodingOf(bytes), { fatal: !lenient });
    // Nearly all chunks are ASCII, which needs no decoding.
    const isPlain = decoder.encoding === "utf-8" && bytes.length > 0 && isAscii(bytes);
    if (isPlain && isBetweenCharacters && Buffer.isBuffer(bytes)) return bytes.toString("latin1");
    isBetweenCharacters = isPlain;
    try {
      return decoder.decode(bytes, { stream });
    } catch {
      throw new ContentError(stream ? "is not UTF-8 or UTF-16 text" : "is cut off");
    }
  };
  for await (const chunk of chunks) {
    if (decoder) yield decode(chunk, true);
    else if ((head = Buffer.concat([head, chunk])).length >= 2) yield decode(head, true);
  }
  yield decode(decoder ? new Uint8Array() : head, false);
}

/** The same, for what is in memory already. Bytes that are no text become U+FFFD. */
export function decodeWhole(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}

export async function readText(chunks: Chunks): Promise<string> {
  let whole = "";
  for await (const text of decodeText(chunks, { lenient: true })) whole += text;
  return whole.replaceAll("\r\n", "\n");
}

const NOTICE = /^(Warning: |[IWEF]\d{4} \d\d:\d\d:|No resources found)/;

/** Blanks the warnings that `2>&1` puts above kubectl's output. Line numbers stay right. */
export function withoutNotices(text: string): string {
  const lines = text.split("\n");
  const start = lines.findIndex((line) => line.trim() !== "" && !NOTICE.test(line));
  return lines.fill("", 0, start === -1 ? lines.length : start).join("\n");
}
