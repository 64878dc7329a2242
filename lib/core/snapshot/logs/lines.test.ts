import { describe, expect, it } from "vitest";
import { errorIn } from "./lines";

describe("errorIn", () => {
  it.each([
    ["E0301 12:00:00.000001       1 sync.go:12] disk full", "disk full"],
    [
      'E0301 12:00:00.000001 1 a.go:1] "Sync failed" id="7" err="disk full"',
      "Sync failed: disk full",
    ],
    [
      "W0301 12:00:00.000001 1 reflector.go:1] failed to list *v1.Pod: no",
      "failed to list *v1.Pod: no",
    ],
    ['time="12:00" level=error msg="say \\"no\\"" user=7', 'say "no"'],
    ['{"level":"error","msg":"Sync failed","error":"disk full"}', "Sync failed: disk full"],
    ['{"level":50,"err":{"message":"disk full"}}', "disk full"],
    ['{"ts":1,"msg":"Sync failed","err":"disk full"}', "Sync failed: disk full"],
    [
      '2026-03-01T12:00:00Z\tERROR\tSync failed\t{"id": "7", "error": "disk full"}',
      "Sync failed: disk full",
    ],
    ["2026/03/01 12:00:00 [error] 7#7: upstream timed out", "7#7: upstream timed out"],
    ["12:00:00.123 [pool thread 1] ERROR a.b.Job - disk full", "a.b.Job - disk full"],
    ["ERROR:root:disk full", "root:disk full"],
    ["ERRO[0012] disk full", "disk full"],
    ["fail: Shop.Orders[0]", "Shop.Orders[0]"],
    ["java.io.IOException: disk full", "java.io.IOException: disk full"],
    ["KeyError: 'size'", "KeyError: 'size'"],
    ["panic: nil map", "panic: nil map"],
  ])("reads %s", (line, message) => {
    expect(errorIn(line)?.message).toBe(message);
  });

  it.each([
    "I0301 12:00:00.000001 1 sync.go:12] error count is 0",
    "W0301 12:00:00.000001 1 sync.go:12] retrying after an error",
    'level=info msg="ERROR budget" errors=0',
    '{"level":"info","error":"none"}',
    '{"v":2,"msg":"retrying","err":"busy"}',
    "INFO mapped ERROR to 500",
    "Setting log level to ERROR",
    '10.0.0.1 - - "GET /error HTTP/1.1" 200',
    "\tat a.b.Errors.raise(Errors.java:1) ERROR ",
  ])("passes over %s", (line) => {
    expect(errorIn(line)).toBeUndefined();
  });
});

it.each([
  'msg="was at level=info before" level=error',
  '{"settings":{"level":"info"},"level":"error","msg":"cannot reload"}',
  '{"level":"info","msg":"Ignoring ingress because of its class"}',
])("a quiet level in %s does not hide the error", (line) => {
  expect(errorIn(line)).toBeDefined();
});
