import { expect, test } from "vitest";
import { compileCel, testCel } from "./cel";

const self = {
  replicas: 3,
  ratio: 0.5,
  name: "web-1",
  ports: [{ port: 80, tls: {} }, { port: 443 }],
  labels: { app: "web" },
  at: new Date("2026-01-01T00:00:00Z"),
  many: Array.from({ length: 2000 }, (_, index) => index),
};

test.each([
  ["self.replicas - (2 - 1) == 2 && self.replicas % 2 == 1 && -self.replicas < 0", true],
  ["self.ratio < 1 && self.ratio > 0.0000000000001 && self.replicas <= 3.0", true],
  ["self.ports.all(a, self.ports.exists_one(b, a.port == b.port))", true],
  ["self.ports.filter(p, has(p.tls)).map(p, p.port) == [80]", true],
  ["has(self.ports[1].tls) || has(self.constructor)", false],
  ["self.labels.all(key, size(key) < 3) ? true : 'app' in self.labels", true],
  [String.raw`self.name.matches(r'(?i)^WEB-\d\z') && self.name.matches('^[[:alpha:]]+')`, true],
  ["self.?missing.orValue('none') == 'none' && !self.?missing.hasValue()", true],
  ["self.missing == 1 || self.name.replace('-', '').startsWith('web1')", true],
  ["self.at + duration('1h') > timestamp('2026-01-01T00:30:00Z')", true],
  ["type(self.name) == string && cel.bind(n, self.replicas, n * n == 9)", true],
  [`'${"a".repeat(40)}!'.matches('^(a+)+$')`, false],
])("evaluates %s", (source, answer) => {
  expect(testCel(source, { self })).toBe(answer);
});

test("returns values of any type", () => {
  expect(compileCel("self.name + '!'")({ self })).toEqual({ value: "web-1!" });
});

test.each([
  ["a missing field", "self.missing == 1", /No such key/],
  ["an answer that is no boolean", "self.name", /neither true nor false/],
  ["nested loops", "self.many.all(a, self.many.all(b, self.many.all(c, true)))", /costs too much/],
  ["text that doubles", `['a']${".map(s, s + s)".repeat(40)}.size() == 1`, /costs too much/],
  ["a pattern that Go refuses", "self.name.matches('(?=a)')", /pattern is invalid/],
])("cannot evaluate %s", (_, source, reason) => {
  expect(testCel(source, { self })).toEqual({ cannotEvaluate: expect.stringMatching(reason) });
});

test.each(["self.replicas >", "quantity(self.name).isInteger()"])("cannot compile %s", (source) => {
  expect(compileCel(source)).toHaveProperty("cannotEvaluate");
});
