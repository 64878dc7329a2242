import type { Check } from "./check";
import { CHECKS } from "./preflight";

const HEAD = `# Preflight's checks

<!-- Generated from lib/core/preflight by \`npm run docs\`. -->

[Planning an upgrade](planning.md#preflight) explains the verdict.
`;

function describeCheck({ id, detects, severity, limits }: Check): string {
  return `## ${id}

${detects}

- **Usually:** ${severity === "critical" ? "blocks" : "warns"}
- **Limits:** ${limits}
`;
}

/** The page that lists every check, as Markdown. */
export function checkCatalogue(): string {
  return [HEAD, ...CHECKS.map(describeCheck)].join("\n");
}
