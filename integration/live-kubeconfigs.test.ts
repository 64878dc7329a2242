import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { parse, stringify } from "yaml";
import { startLab } from "@/lab";
import { createCertificates } from "@/lab/certificates";
import { freePort, LOOPBACK } from "@/lab/ports";
import { kubectlProgram } from "@/lab/tools";
import { readCluster } from "@/lib/sources/live";
import { kubeconfigOf } from "@/lib/sources/testing/kubeconfig";
import { scratch } from "@/lib/sources/testing/scratch";
import { startFront } from "./support/front";
import { accessOf } from "./support/poll";
import { startHttpProxy, startSocksProxy } from "./support/proxies";

let lab, labCluster, token, kubectl;

beforeAll(async () => {
  [lab, kubectl] = await Promise.all([startLab({ version: "1.34" }), kubectlProgram()]);
  ({
    cluster: labCluster,
    user: { token },
  } = accessOf(lab));
});
afterAll(() => lab?.stop());
afterEach(() => vi.unstubAllEnvs());

/** Points this process at a kubeconfig, and gives its folder. */
function use({ cluster = labCluster, user = { token }, files = {}, name = "test" }) {
  const folder = scratch({ ...files, config: kubeconfigOf({ name, cluster, user }) });
  vi.stubEnv("KUBECONFIG", join(folder, "config"));
  return folder;
}

const poll = (options = {}) => readCluster({ type: "context" }, { logs: false, ...options });
const expectWhole = async () => expect((await poll()).snapshot.gaps).toEqual([]);

/** kubectl is the oracle: what it can read, Shakedown must. */
async function expectBothWork() {
  const { PATH, KUBECONFIG, HTTPS_PROXY, NO_PROXY } = process.env;
  const env = { PATH, KUBECONFIG, HTTPS_PROXY, NO_PROXY, HOME: scratch() };
  const { stdout } = await promisify(execFile)(kubectl, ["version", "--output=json"], { env });
  expect(JSON.parse(stdout).serverVersion.minor).toBe("34");
  await expectWhole();
}

const plugin = (script, fields = {}) => ({
  exec: {
    apiVersion: "client.authentication.k8s.io/v1",
    interactiveMode: "Never",
    command: "sh",
    args: ["-c", script],
    ...fields,
  },
});
const printing = (status) =>
  `echo '${JSON.stringify({ apiVersion: "client.authentication.k8s.io/v1", kind: "ExecCredential", status })}'`;

describe("files", () => {
  test("several in KUBECONFIG, with relative paths and an ARN as the context", async () => {
    const { clusters, users, ...contexts } = parse(
      kubeconfigOf({
        name: "arn:aws:eks:eu-west-1:123456789012:cluster/prod",
        cluster: { server: lab.url, "certificate-authority": "../pki/ca.crt" },
        user: { tokenFile: "token" },
      }),
    );
    const folder = scratch({
      "a/config": stringify({ clusters }),
      "b/config": stringify({ users }),
      "b/token": `${token}\n`,
      "pki/ca.crt": atob(labCluster["certificate-authority-data"]),
      config: stringify(contexts),
    });
    const files = ["missing", "a/config", "b/config", "config"].map((name) => join(folder, name));
    vi.stubEnv("KUBECONFIG", files.join(delimiter));
    await expectBothWork();
  });

  test("a token beside a token file that is not there", async () => {
    use({ user: { token, tokenFile: "gone" } });
    await expectWhole();
  });

  test("impersonation", async () => {
    use({ user: { token, as: "nobody" } });
    await expect(poll()).rejects.toMatchObject({ code: "forbidden" });
  });
});

describe("credentials that rotate", () => {
  test.each([
    ["a token file", () => ({ tokenFile: "token" })],
    ["a plugin's token", (file) => plugin(`printf '{"status":{"token":"%s"}}' "$(cat ${file})"`)],
  ])("%s, in the middle of a poll and between two", async (_, userOf) => {
    const folder = scratch();
    const file = join(folder, "token");
    let valid;
    const rotate = (next) => writeFileSync(file, (valid = next));
    const { cluster } = await startFront(lab, {
      fault(url, response, { headers }) {
        if (url.pathname === "/api/v1/services" && valid === "first") rotate("second");
        return headers.authorization !== `Bearer ${valid}` && response.writeHead(401).end();
      },
    });
    writeFileSync(join(folder, "config"), kubeconfigOf({ cluster, user: userOf(file) }));
    vi.stubEnv("KUBECONFIG", join(folder, "config"));
    rotate("first");
    await expectWhole();
    expect(valid).toBe("second");
    rotate("third");
    await expectWhole();
  });

  test("an oidc auth-provider works until its id-token expires, and then says why not", async () => {
    const oidc = (idToken) => ({
      "auth-provider": { name: "oidc", config: { "id-token": idToken } },
    });
    use({ user: oidc(token) });
    await expectWhole();
    use({ user: oidc("expired") });
    await expect(poll()).rejects.toThrow(/have expired.*does not refresh.*run kubectl once/);
  });
});

describe("an exec plugin", () => {
  test("that is slow runs once, and is told of the cluster", async () => {
    const log = join(scratch(), "runs");
    const script = `sleep 0.3; echo "$KUBERNETES_EXEC_INFO" >> "$LOG"; ${printing({ token })}`;
    use({ user: plugin(script, { provideClusterInfo: true, env: [{ name: "LOG", value: log }] }) });
    await expectWhole();
    expect(JSON.parse(readFileSync(log, "utf8"))).toMatchObject({
      spec: { interactive: false, cluster: { server: lab.url } },
    });
  });

  test("may leave a helper running that holds its stderr", async () => {
    const folder = scratch();
    const helper = `(while [ -d ${folder} ]; do sleep 0.2; done) > /dev/null &`;
    use({ user: plugin(`${helper} ${printing({ token })}`) });
    await expectWhole();
  });

  test.each([
    [/exit status 1: please log in/, plugin("echo please log in >&2; exit 1")],
    [/no ExecCredential/, plugin("echo {}")],
    [/not installed.*: Get it/, { exec: { command: "./gone", installHint: "Get it." } }],
    [/needs a terminal/, plugin("true", { interactiveMode: "Always" })],
    [/no answer in time/, plugin("exec sleep 600"), 500],
  ])("that fails says why: %s", async (cause, user, deadlineMs?) => {
    use({ user });
    await expect(poll({ deadlineMs })).rejects.toMatchObject({
      code: "credential-plugin",
      cause: expect.stringMatching(cause),
    });
  });
});

describe("addresses and certificates", () => {
  test("a client certificate, a path prefix and tls-server-name", async () => {
    const { cert, key } = await createCertificates(["client.test"]);
    const names = new Set();
    const front = await startFront(lab, {
      prefix: "/k8s/clusters/c-1",
      hosts: ["api.test"],
      tls: { requestCert: true, rejectUnauthorized: false },
      fault: (_url, _response, { socket }) =>
        void names.add(`${socket.getPeerCertificate().subjectaltname} to ${socket.servername}`),
    });
    use({
      cluster: { ...front.cluster, "tls-server-name": "api.test" },
      user: { "client-certificate": "cert", "client-key": "key" },
      files: { cert, key },
    });
    await expectBothWork();
    expect([...names]).toEqual(["DNS:client.test to api.test"]);
  });

  test("IPv6", async ({ skip }) => {
    const front = await startFront(lab, { address: "::1" }).catch((error) =>
      error.code === "EADDRNOTAVAIL" ? skip("Loopback has no IPv6 here.") : Promise.reject(error),
    );
    use(front);
    await expectBothWork();
  });

  test("an authority that is not a root", async () => {
    const { cert, key } = await createCertificates([LOOPBACK]);
    const { cluster } = await startFront(lab, { tls: { cert, key } });
    use({ cluster: { ...cluster, "certificate-authority-data": btoa(cert) } });
    await expectBothWork();
  });

  test("insecure-skip-tls-verify", async () => {
    use({ cluster: { server: lab.url, "insecure-skip-tls-verify": true } });
    await expectBothWork();
  });
});

describe("a proxy", () => {
  /** The front's certificate is for an address that is never dialled: only the proxy leads there. */
  async function behind(startProxy, host, certified = host) {
    const front = await startFront(lab, { hosts: [certified.replace(/[[\]]/g, "")] });
    const proxy = await startProxy(Number(new URL(front.cluster.server).port));
    return { proxy, cluster: { ...front.cluster, server: `https://${host}:6443` } };
  }

  test.each([
    ["HTTP", "api.test", startHttpProxy],
    ["HTTP", "127.0.0.9", startHttpProxy],
    ["HTTP", "[::1]", startHttpProxy],
    ["SOCKS", "api.test", startSocksProxy],
    ["SOCKS", "127.0.0.9", startSocksProxy],
  ])("in proxy-url, by %s to %s, with connections kept alive", async (_, host, startProxy) => {
    const { proxy, cluster } = await behind(startProxy, host);
    use({ cluster: { ...cluster, "proxy-url": proxy.url } });
    await expectBothWork();
    expect(new Set(proxy.asked)).toEqual(new Set([`${host}:6443`]));
    expect(proxy.asked.length).toBeLessThan(10);
  });

  test("in HTTPS_PROXY, with a password, for all but loopback and NO_PROXY", async () => {
    const { proxy, cluster } = await behind((port) => startHttpProxy(port, "me:p@ss"), "api.test");
    vi.stubEnv("HTTPS_PROXY", proxy.url.replace("//", "//me:p%40ss@"));
    vi.stubEnv("NO_PROXY", "other.test");
    use({ cluster });
    await expectBothWork();
    vi.stubEnv("HTTPS_PROXY", proxy.url);
    await expect(poll()).rejects.toThrow("the proxy refused a tunnel with HTTP status 403");
    use({});
    await expectBothWork();
  });

  test("with an https URL is checked as the server is, and named if that fails", async () => {
    const { ca, ...tls } = await createCertificates([LOOPBACK, "api.test"]);
    const { port } = new URL((await startFront(lab, { tls })).cluster.server);
    const proxy = await startHttpProxy(Number(port), undefined, tls);
    const cluster = { server: "https://api.test:6443", "proxy-url": proxy.url };
    use({ cluster });
    await expect(poll()).rejects.toThrow(`the proxy at ${new URL(proxy.url).host} is not signed`);
    expect(proxy.asked).toEqual([]);
    use({ cluster: { ...cluster, "certificate-authority-data": btoa(ca) } });
    await expectBothWork();
    use({ cluster: { ...cluster, "insecure-skip-tls-verify": true } });
    await expectBothWork();
  });

  test.each([startHttpProxy, startSocksProxy])(
    "lends the server no name: %o",
    async (startProxy) => {
      const { proxy, cluster } = await behind(startProxy, "127.0.0.9", "localhost");
      use({ cluster: { ...cluster, "proxy-url": proxy.url } });
      await expect(poll()).rejects.toThrow("is for another name");
    },
  );

  test.each(["http", "socks5"])("that is not there is named: %s", async (scheme) => {
    const address = `${LOOPBACK}:${await freePort()}`;
    use({ cluster: { ...labCluster, "proxy-url": `${scheme}://${address}` } });
    await expect(poll()).rejects.toThrow(address);
  });
});
