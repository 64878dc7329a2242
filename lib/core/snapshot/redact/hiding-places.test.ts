import { describe, expect, it } from "vitest";
import { object } from "../../testing/objects";
import { snapshotOf } from "../../testing/snapshots";
import { widget, widgetCrd, widgetRelease } from "../../testing/widgets";
import { matchesSelector } from "../selectors";
import { redactObject } from "./json";
import { redactText } from "./text";

const SECRET = "hunter-4b1d0c77";
const file = (text) => object("v1", "ConfigMap", "shop/settings", { data: { file: text } });
const withDefault = (name, value) => widgetCrd({ fields: { [name]: { default: value } } });

describe("places where a credential hides", () => {
  it.each([
    ["a CRD's default", withDefault("password", SECRET)],
    ["an object that is a default", withDefault("admin", { password: SECRET })],
    ["a URL that is a default", withDefault("url", `https://me:${SECRET}@example.com`)],
    ["a default in a chart's CRD", widgetRelease("1.0.0", [withDefault("token", SECRET)])],
    ["a wrapped value", widget("shop/one", { auth: { value: SECRET } })],
    ["a name of one word", widget("shop/one", { restuserkey: SECRET })],
    ["a YAML map", file(`credentials:\n  prod: ${SECRET}\n`)],
    ["a YAML list", file(`tokens:\n- ${SECRET}\n`)],
    ["a JSON list", file(JSON.stringify({ apiKeys: [SECRET] }, null, 2))],
    ["a JSON map", file(JSON.stringify({ secrets: { prod: SECRET } }))],
    ["SQL", file(`CREATE USER me IDENTIFIED BY '${SECRET}';`)],
    [".netrc", file(`machine example.com login me password ${SECRET}`)],
    ["a header", file(`proxy_set_header X-Api-Key ${SECRET};`)],
    [".pgpass", file(`# prod\ndb.example.com:5432:shop:me:${SECRET}\n`)],
    [".pgpass in a command", file(`echo "db:*:*:me:${SECRET}" > ~/.pgpass`)],
    ["a field named key", widget("shop/one", { maps: { key: SECRET } })],
    ["a line named key", file(`maps:\n  key: ${SECRET}\n`)],
    ["a parameter named key", file(`https://example.com/?key=${SECRET}&page=2`)],
    ["a CRD's enum", widgetCrd({ fields: { token: { enum: [SECRET] } } })],
    [
      "a default beneath credentials",
      widgetCrd({ fields: { credentials: { properties: { prod: { default: SECRET } } } } }),
    ],
    ["a selector", widget("shop/one", { selector: { matchLabels: { token: SECRET } } })],
    ["text among labels", widget("shop/one", { labels: { db: `redis://:${SECRET}@cache` } })],
    ["a sentence", file(`login failed with token ${SECRET}`)],
  ])("stores none from %s", (_, holder) => {
    const snapshot = snapshotOf(holder);
    expect(snapshot.objects).toHaveLength(1);
    expect(JSON.stringify(snapshot)).not.toContain(SECRET);
  });

  it.each([
    'secret "shop-tls-2026" not found',
    "password authentication failed for user shop",
    "the token expired 120 seconds ago",
    'volume "default-token-x2x7k" is not mounted',
    'key="shop/web-5d9c7b8f4-x2x7k" is queued',
    "key: ca-bundle-2026",
    "2001:4860:abcd:ef01:aa:0:0:8888",
    "app.py:1234:main:ERROR:cannot reach it",
  ])("keeps %s", (message) => {
    expect(redactText(message)).toBe(message);
  });

  it.each([
    { secretKeyRef: { name: "db", key: "a1b2c3d4e5" } },
    { labels: { "kubernetes.io/legacy-token-last-used": "2026-01-31", auth: "enabled" } },
  ])("keeps %j", (value) => {
    expect(redactObject(value)).toBe(value);
  });

  it("keeps the plain choices of a field named like a credential", () => {
    const crd = widgetCrd({ fields: { auth: { enum: ["none", "oauth2", "x509"] } } });
    expect(JSON.stringify(snapshotOf(crd).schemas)).toContain('["none","oauth2","x509"]');
  });

  it.each([
    ["token", SECRET, "hunter-5c2e1d88"],
    ["build", "ghp_0123456789abcdefghij", "ghp_0123456789abcdefghik"],
  ])("masks the label %s=%s, with no digest, and selectors still find it", (key, value, other) => {
    const matches = (selector) => {
      const { labels, podSelector } = redactObject({
        labels: { [key]: value },
        podSelector: selector,
      });
      expect(JSON.stringify([labels, podSelector])).not.toContain(value);
      return matchesSelector(podSelector, labels);
    };
    const among = (...values) => ({ matchExpressions: [{ key, operator: "In", values }] });
    expect(matches({ matchLabels: { [key]: value } })).toBe(true);
    expect(matches({ matchLabels: { [key]: "blue" } })).toBe(false);
    expect(matches(among(other, value))).toBe(true);
    expect(matches(among("blue"))).toBe(false);
    expect(redactObject({ labels: { [key]: value } })).toEqual({ labels: { [key]: "[redacted]" } });
  });

  it("goes on after a masked block", () => {
    expect(redactText(`tokens:\n- ${SECRET}\nport: 80`)).toBe("tokens: [redacted]\nport: 80");
  });
});
