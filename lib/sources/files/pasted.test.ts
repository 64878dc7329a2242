import { expect, test } from "vitest";
import { parseKubeconfig } from "../kubeconfig/parse";
import { scratchFile } from "../testing/scratch";
import { readYamlFile } from "./yaml-file";

const TEXT = "kind: Config\ncurrent-context: prod\n";

test.each([
  ["a kubeconfig", async (text) => parseKubeconfig(text, "It").currentContext],
  [
    "a configuration or catalogue file",
    async (text) => (await readYamlFile(scratchFile(text), "file")).content["current-context"],
  ],
])("%s may have any line break, and what a web page left in it is named", async (_, read) => {
  expect(await read(TEXT.replaceAll("\n", "\r"))).toBe("prod");
  await expect(read(`\`\`\`yaml\n${TEXT}\`\`\`\n`)).rejects.toThrow("a Markdown fence at line 1");
  await expect(read(TEXT.replace(" prod", "\u00a0prod"))).rejects.toThrow(
    "no-break space at line 2",
  );
});
