import { symlink, writeFile } from "node:fs/promises";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { close, freePort, listen, LOOPBACK } from "./ports";
import { flags, Parts, scratchFolder, startDaemon, type Stoppable } from "./processes";
import { alertmanagerProgram, prometheusProgram } from "./tools";

export interface Server extends Stoppable {
  url: string;
}

interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

interface Answer {
  status: number;
  headers?: Record<string, string>;
  body?: string;
}

export interface Receiver extends Server {
  /** Every request so far, whatever it was answered. */
  received: Received[];
  /** Replace it to refuse requests. With null, a request is left hanging. */
  answer: (request: Received) => Answer | null;
  /** Listens again on the same port, after `stop()`. */
  resume(): Promise<void>;
}

/** Stands in for Slack or a webhook. */
export async function startReceiver(): Promise<Receiver> {
  const port = await freePort();
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const received = { path: request.url ?? "", headers: request.headers, body };
      receiver.received.push(received);
      const answer = receiver.answer(received);
      if (answer) response.writeHead(answer.status, answer.headers).end(answer.body);
    });
  });
  const receiver: Receiver = {
    url: `http://${LOOPBACK}:${port}`,
    received: [],
    answer: () => ({ status: 200, body: "ok" }),
    resume: async () => void (await listen(server, port)),
    stop: () => close(server),
  };
  await receiver.resume();
  return receiver;
}

/** A real Alertmanager without clustering, which passes every change on to a webhook. */
export async function startAlertmanager(webhookUrl: string): Promise<Server> {
  const program = await alertmanagerProgram();
  const config = {
    route: { receiver: "lab", group_by: ["..."], group_wait: "0s", group_interval: "1s" },
    receivers: [{ name: "lab", webhook_configs: [{ url: webhookUrl }] }],
  };
  return startConfigured(program, config, { "cluster.listen-address": "", "storage.path": "data" });
}

/** A real Prometheus that scrapes one target every second. */
export async function startPrometheus(
  target: { url: string; token?: string },
  ruleFile: string,
): Promise<Server> {
  const config = {
    global: { scrape_interval: "1s", evaluation_interval: "1s" },
    rule_files: [ruleFile],
    scrape_configs: [
      {
        job_name: "shakedown",
        static_configs: [{ targets: [new URL(target.url).host] }],
        authorization: target.token && { credentials: target.token },
      },
    ],
  };
  return startConfigured(await prometheusProgram("prometheus"), config, {
    "storage.tsdb.path": "data",
  });
}

function startConfigured(
  program: string,
  config: object,
  more: Record<string, string>,
): Promise<Server> {
  const parts = new Parts();
  return parts.stopOnFailure(async () => {
    const folder = parts.add(await scratchFolder("monitoring")).path;
    await writeFile(join(folder, "config.yaml"), JSON.stringify(config));
    await symlink(join(program, "../.."), join(folder, "usr"));
    const address = `${LOOPBACK}:${await freePort()}`;
    const url = `http://${address}`;
    const args = flags({ "config.file": "config.yaml", "web.listen-address": address, ...more });
    const isReady = async (): Promise<boolean> => (await fetch(`${url}/-/ready`)).ok;
    parts.add(await startDaemon({ program, args, folder, isReady }));
    return { url, stop: () => parts.stop() };
  });
}
