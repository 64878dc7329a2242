import { readFile } from "node:fs/promises";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { openSpool, writeSpool } from "./spool";
import { scratchFile } from "../testing/scratch";

test("an upload is never on disk as it was sent, and reads back from any place", async () => {
  const content = "password: hunter2\n".repeat(50_000);
  const spool = await writeSpool(scratchFile(""), Readable.from([Buffer.from(content)]));
  expect(await readFile(spool.path, "latin1")).not.toContain("hunter2");
  const { size, open } = openSpool(spool);
  expect([size, await text(open())]).toEqual([content.length, content]);
  expect(await text(open(300_007, 600_001))).toBe(content.slice(300_007, 600_001));
});
