import type { Command, Option } from "commander";
import type { z } from "zod";
import type { Route } from "@/app/api/_lib/define-route";
import { EXIT_STATUS } from "@/lib/cli/exit-status";
import { createProgram } from "@/lib/cli/program";
import { problemSchema } from "@/lib/contracts/common";
import { configSchema } from "@/lib/contracts/config";
import { SETTING_PURPOSES, sourcesOf } from "@/lib/contracts/setting-sources";
import { alertMessageSchema } from "@/lib/core/alerts/message";
import { reportSchema } from "@/lib/core/report/model";
import { RULES } from "@/lib/core/rules";
import { readinessReportSchema } from "@/lib/core/preflight/model";
import { renderMetrics } from "@/lib/services/metrics/metrics";
import type { Runtime } from "@/lib/services/runtime";
import { listEndpoints } from "../app-tree";
import { ABSENT, type Fields, type Surface } from "./file";
import { fieldsOf } from "./schema";

type Section = [name: string, fields: Fields];

/** What the command line prints or a receiver gets, and some routes answer with. */
const SHARED: Record<string, z.ZodType> = {
  report: reportSchema,
  "readiness report": readinessReportSchema,
  problem: problemSchema,
  "alert message": alertMessageSchema,
};

/** The surface of this checkout, from the definitions that the program runs on. */
export async function collectSurface(runtime: Runtime): Promise<Surface> {
  const metrics = (await renderMetrics(runtime)).matchAll(/^# TYPE (\S+) (\S+)$/gm);
  const settings = Object.keys(SETTING_PURPOSES).map(sourcesOf);
  return new Map([
    ...(await endpoints()),
    ...commands(createProgram(), "command shakedown"),
    ...Object.entries(SHARED).map(([name, schema]): Section => [
      `json ${name}`,
      fieldsOf(schema, "$"),
    ]),
    ["configuration file", fieldsOf(configSchema, "> $")],
    [
      "exit statuses",
      new Map(Object.entries(EXIT_STATUS).map(([name, code]) => [name, [`${code}`]])),
    ],
    ["metrics", new Map([...metrics].map(([, name = "", type = ""]) => [name, [type]]))],
    ["rules", new Map(RULES.map(({ id }) => [id, ["rule"]]))],
    ["settings", new Map(settings.map(({ variable }) => [`> ${variable}`, ["string", ABSENT]]))],
  ]);
}

async function endpoints(): Promise<Section[]> {
  return (await listEndpoints()).map(({ method, path, kind, route }) =>
    kind === "page"
      ? [`page ${path}`, new Map()]
      : [`route ${path} ${method}`, route?.definition ? routeFields(route.definition) : new Map()],
  );
}

function routeFields(definition: Route["definition"]): Fields {
  const { query, body, upload, response, download, status = 200 } = definition;
  const quoted = (types: string[]): string[] => types.map((type) => JSON.stringify(type));
  const shared = Object.keys(SHARED).find((name) => SHARED[name] === response);
  const fields: Fields = new Map([
    ["status", [`${status}`]],
    ...fieldsOf(query, "> query"),
    ...fieldsOf(body, "> body"),
    ...(shared ? new Map([["$", [shared]]]) : fieldsOf(response, "$")),
  ]);
  // Every request has a query, if only an empty one.
  fields.delete("> query");
  if (upload) fields.set("> file", quoted([upload]));
  if (download) fields.set("file", quoted(download));
  return fields;
}

function commands(command: Command, name: string): Section[] {
  const fields: Fields = new Map();
  for (const [index, { required }] of command.registeredArguments.entries()) {
    fields.set(`> argument ${index + 1}`, required ? ["string"] : ["string", ABSENT]);
  }
  for (const option of command.options) {
    for (const flag of [option.long, option.short])
      if (flag) fields.set(`> ${flag}`, formsOf(option));
  }
  const below = command.commands.flatMap((one) => commands(one, `${name} ${one.name()}`));
  return [[name, fields], ...below];
}

function formsOf({ argChoices, required, mandatory }: Option): string[] {
  const values = argChoices?.map((choice) => JSON.stringify(choice));
  return [...(values ?? [required ? "string" : "flag"]), ...(mandatory ? [] : [ABSENT])];
}
