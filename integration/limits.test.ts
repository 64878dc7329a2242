import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { PROGRAM_FOLDER } from "@/lab/shakedown";
import { startWithSignIn } from "@/lab/sign-in";
import { object } from "@/lib/core/testing/objects";
import { snapshotOf } from "@/lib/core/testing/snapshots";
import { LIMITS } from "@/lib/sources/files/limits";
import { snapshotLines } from "@/lib/sources/files/snapshot-file";
import { MIB } from "@/lib/sources/streams";
import { tarOf, under, zipOf } from "@/lib/sources/testing/archives";
import { dumpOf } from "@/lib/sources/testing/dump";
import { scratch, scratchFile } from "@/lib/sources/testing/scratch";

const HEAP_CAP = "--max-old-space-size=256";
const DUMP = dumpOf([object("v1", "Service", "shop/web")]);

/** A small file that unpacks to `head` and then a gibibyte of `filler`. */
function bomb(head, filler) {
  const member = gzipSync(Buffer.alloc(Math.floor(MIB / filler.length) * filler.length, filler));
  return Buffer.concat([gzipSync(head), ...Array(1024).fill(member)]);
}

const laughs = Array.from(
  { length: 30 },
  (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]\n`,
).join("");

async function tarThatDeclares(size) {
  const tar = await tarOf({ "large.json": "" });
  tar.write(size.toString(8).padStart(12, "0"), 124);
  tar.fill(" ", 148, 156);
  const checksum = tar.subarray(0, 512).reduce((sum, byte) => sum + byte);
  tar.write(`${checksum.toString(8).padStart(6, "0")}\0`, 148);
  return gzipSync(tar);
}

/** Changes an eight-byte number in a record of a Zip64 file. */
async function zipThatDeclares(record, offset, value) {
  const zip = await zipOf({ "large.json": "{}" }, { forceZip64Format: true });
  zip.writeBigUInt64LE(BigInt(value), zip.lastIndexOf(record) + offset);
  return zip;
}

const OVERSIZED = {
  "an endless JSON object": [() => bomb('{"a":"', "x"), "an object larger than 32 MiB"],
  "endless nesting in JSON": [() => bomb("", "["), "nested more than 200 levels"],
  "endless items without a kind": [() => bomb("[", "{},"), "without a kind, of more than 256 MiB"],
  "endless YAML": [() => bomb("", "a: b\n"), "must be saved as JSON"],
  "deep YAML": [() => `a: ${"[".repeat(10 * MIB)}`, "nested more than 200 levels"],
  "aliases of aliases": [() => `a0: &a0 x\n${laughs}`, "aliases"],
  "aliases of a long text": [
    () => `a: &a ${"x".repeat(MIB)}\nb: [${"*a,".repeat(5000)}]\n`,
    "an object larger than 32 MiB",
  ],
  "an endless line in a snapshot file": [
    () => bomb('{"format":"shakedown-snapshot","a":"', "x"),
    "a line longer than 32 MiB",
  ],
  "a tar that unpacks too far": [
    () => tarThatDeclares(LIMITS.unpackedBytes + 1),
    "unpacks to more than 32 GiB",
  ],
  "a zip that unpacks too far": [
    () => zipThatDeclares("\x01\0\x18\0", 4, LIMITS.unpackedBytes + 1),
    "unpacks to more than 32 GiB",
  ],
  "a zip of too many entries": [
    () => zipThatDeclares("PK\x06\x06", 32, LIMITS.entries + 1),
    "more than 5000000 entries",
  ],
};

describe("with a small heap and a deadline, the command line", () => {
  const convert = (content, heap = HEAP_CAP) => {
    const args = ["snapshot", "--from", scratchFile(content), "--out", join(scratch(), "out")];
    return spawnSync(process.execPath, [heap, join(PROGRAM_FOLDER, "shakedown.js"), ...args], {
      encoding: "utf8",
      timeout: 120_000,
      killSignal: "SIGKILL",
    });
  };

  test.each(Object.entries(OVERSIZED))("refuses %s", async (_, [make, words]) => {
    const run = convert(await make());
    expect(run).toMatchObject({ status: 2, stderr: expect.stringMatching(/^shakedown: .+\n$/) });
    expect(run.stderr).toContain(words);
  });

  test("refuses a YAML object of too many tokens", () => {
    const run = convert(`a: [${"b,".repeat(10 * MIB)}]\n`, "--max-old-space-size=512");
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("2000000 tokens") });
  });

  test("reads a YAML list whose syntax tree would not fit", () => {
    const item = (_, n) =>
      `- apiVersion: v1\n  kind: Service\n  metadata: {name: s${n}}\n  spec: [${"1,".repeat(200)}]\n`;
    const list = `apiVersion: v1\nitems:\n${Array.from({ length: 1000 }, item).join("")}kind: List\n`;
    const run = convert(list, "--max-old-space-size=64");
    expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining("1000 objects") });
  });
});

describe("a server with a small heap", () => {
  const REQUESTS = 20;
  let app, token;
  beforeAll(async () => {
    const env = {
      NODE_OPTIONS: HEAP_CAP,
      SHAKEDOWN_REQUEST_LIMIT: String(REQUESTS),
      SHAKEDOWN_TRUSTED_PROXIES: "127.0.0.1",
    };
    ({ app, token } = await startWithSignIn({ env }));
    await app.api("POST", "/clusters", { name: "prod" });
  });
  afterAll(() => app?.stop());

  async function problemOf(response) {
    expect(response.headers.get("content-type")).toBe("application/problem+json");
    return response.json();
  }

  test("refuses oversized uploads, and then stores a zip", async () => {
    for (const name of Object.keys(OVERSIZED).slice(-4)) {
      const [make, words] = OVERSIZED[name];
      await expect(app.upload("prod", await make())).rejects.toThrow(new RegExp(`400.*${words}`));
    }
    const heavy = object("v1", "ConfigMap", "a/b", { data: { a: Array(2000).fill({}) } });
    const [header, record] = snapshotLines(snapshotOf(heavy));
    await expect(app.upload("prod", bomb(header, record))).rejects.toThrow(/413.*server's memory/);
    const stored = await app.upload("prod", await zipOf(under("My dump/", DUMP)));
    expect(stored.capturedAt).toBe(DUMP["captured-at.txt"].trim());
  });

  test.each(["/api/v1/clusters/%zz", "/api/v1/clusters/%E0%A4", "/clusters/100%"])(
    "names the malformed escape in %s",
    async (path) => {
      const response = await fetch(app.url + path, { headers: app.headers });
      expect(await problemOf(response)).toMatchObject({
        status: 400,
        detail: expect.stringContaining("%25"),
      });
    },
  );

  test("names the methods of a route that is called with another", async () => {
    const response = await fetch(`${app.url}/api/v1/clusters`, {
      method: "PUT",
      headers: app.headers,
    });
    expect(await problemOf(response)).toMatchObject({ status: 405 });
    expect(response.headers.get("allow")).toBe("GET, HEAD, POST");
  });

  /** All at once, so that they fall into one minute. */
  async function flood(headers, path = "/api/v1/clusters") {
    const ask = async () => {
      const response = await fetch(app.url + path, { headers });
      await response.clone().arrayBuffer();
      return response;
    };
    const responses = await Promise.all(Array.from({ length: REQUESTS + 3 }, ask));
    return responses.filter(({ status }) => status === 429);
  }

  test("limits the requests of each token, and says how long to wait", async () => {
    const headers = { authorization: `Bearer ${await token({ scope: "read" })}` };
    const refused = await flood(headers);
    expect(refused).toHaveLength(3);
    const seconds = Number(refused[0].headers.get("retry-after"));
    expect((await problemOf(refused[0])).detail).toContain(`wait ${seconds} s`);
    expect(await flood(headers, "/metrics")).toEqual([]);
    expect((await app.api("GET", "/clusters")).items).toHaveLength(1);
  });

  test("limits strangers by their address behind a proxy, and neither probes nor people", async () => {
    const from = (address) => ({ "x-forwarded-for": address });
    expect(await flood(from("192.0.2.1"))).toHaveLength(3);
    expect(await flood({ ...from("192.0.2.2"), authorization: "Bearer wrong" })).toHaveLength(3);
    expect(await flood(from("192.0.2.1"), "/readyz")).toEqual([]);
    const headers = { ...from("192.0.2.1"), ...app.headers };
    expect((await fetch(`${app.url}/api/v1/clusters`, { headers })).status).toBe(200);
  });
});
