import { z } from "zod";
import { SETTING_PURPOSES, sourcesOf } from "@/lib/contracts/setting-sources";
import { settingsSchema } from "@/lib/contracts/settings";

const code = (text: unknown): string => (text === undefined || text === "" ? "" : `\`${text}\``);

/** As it would be written, before it is turned into a number or a list. */
function defaultOf(schema: z.core.$ZodType): unknown {
  if (schema instanceof z.ZodPipe) return defaultOf(schema.in);
  const hasDefault = schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault;
  return hasDefault ? schema.def.defaultValue : undefined;
}

export function settingsPage(): string {
  const rows = settingsSchema.keyof().options.map((name) => {
    const [{ variable, flag }, sets] = [sourcesOf(name), SETTING_PURPOSES[name]];
    return `| ${code(variable)} | ${code(flag)} | ${code(defaultOf(settingsSchema.shape[name]))} | ${sets} |`;
  });
  return `# Settings

<!-- Generated from lib/contracts/settings.ts by \`npm run docs\`. -->

These are for \`serve\` and \`worker\`. A flag wins over its variable, and an empty variable is not set.
A bad value ends the start with one sentence and exit status 2.

| Variable | Flag | Default | Sets |
| --- | --- | --- | --- |
${rows.join("\n")}

\`KUBECONFIG\`, or else \`~/.kube/config\`, is the server's own kubeconfig, whose contexts can be registered.
Commands that talk to a server read \`SHAKEDOWN_TOKEN\`.
`;
}
