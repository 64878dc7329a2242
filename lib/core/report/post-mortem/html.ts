import { originLines } from "../../finding/deployed-by";
import { describeRef } from "../../snapshot/refs";
import { capitalise, listOf } from "../../text";
import { CHART_BOX, drawChart } from "../../finding/chart";
import { PURPOSE_LABELS } from "../../finding/commands";
import type { Chart, Command, Evidence, Finding } from "../../finding/model";
import type { ComponentChange } from "../model";
import {
  caveatsOf,
  componentName,
  describeGaps,
  describeLink,
  describeTime,
  describeVersions,
  explanationOfTree,
  furtherObjects,
  outlineOf,
  SHARED_CAUSE,
  titleWithExcuse,
  type CauseTree,
  type IncidentOutline,
  type Outline,
} from "../outline";
import { FAULT_COLUMNS, faultRow, impactOf, type Fault } from "./faults";
import { markup, type Content, type Markup } from "./markup";
import { factsOf, remarksOn, type PostMortem, type Remark } from "./model";
import { STYLE } from "./style";
import { writtenToHtml } from "./written";

function list(items: Content[]): Content {
  return items.length > 0 && markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`;
}

function section(title: string, content: Content): Content {
  return content && markup`\n<h2>${title}</h2>${content}`;
}

function labelled(label: string, content: Content): Content {
  return content && markup`<h4>${label}</h4>${content}`;
}

function time(at: string): Markup {
  return markup`<time datetime="${at}">${describeTime(at)}</time>`;
}

function subjectLine({ severity, subject }: Finding): Markup {
  return markup`<b class="${severity}">${capitalise(severity)}</b> <code>${describeRef(subject)}</code>`;
}

function figure(chart: Chart): Markup {
  const { description, paths, texts } = drawChart(chart);
  const lines = paths.map(({ role, d }) => markup`<path class="${role}" d="${d}"/>`);
  const labels = texts.map(
    ({ x, y, anchor, text }) =>
      markup`<text x="${String(x)}" y="${String(y)}" text-anchor="${anchor}">${text}</text>`,
  );
  return markup`<svg role="img" aria-label="${description}" viewBox="${CHART_BOX}">${lines}${labels}</svg>`;
}

function evidenceItem(evidence: Evidence): Markup {
  const { text, quote, chart } = evidence;
  const names = listOf(furtherObjects(evidence).map(describeRef));
  return markup`${text}${names && ` (${names})`}${chart && figure(chart)}${quote && markup`<pre>${quote}</pre>`}`;
}

function symptomItem({ finding, symptoms }: CauseTree): Markup {
  const details = [...finding.evidence.map(evidenceItem), ...symptoms.map(symptomItem)];
  return markup`<strong>${finding.title}</strong>
<p>${subjectLine(finding)} <span class="quiet">${describeLink(finding)}</span></p>${list(details)}`;
}

function commandBlock({ purpose, description, command, warning }: Command): Markup {
  const caution = warning && markup`<p><b class="warning">Warning:</b> ${warning}</p>`;
  return markup`<p><strong>${PURPOSE_LABELS[purpose]}:</strong> ${description}</p>${caution}<pre>${command}</pre>`;
}

function originBlocks(finding: Finding): Content {
  return originLines(finding).map(({ label, text, urls }) =>
    labelled(
      label,
      markup`<p>${text}${urls.map((url) => markup` <a href="${url}" rel="noreferrer">${url}</a>`)}</p>`,
    ),
  );
}

function remarkItem({ at, author, text }: Remark): Markup {
  return markup`${time(at)} ${author}${writtenToHtml(text)}`;
}

function impactList(faults: Fault[]): Content {
  const lines = impactOf(faults).map(([label, text]) => markup`<dt>${label}</dt><dd>${text}</dd>`);
  return lines.length > 0 && markup`<dl class="impact">${lines}</dl>`;
}

function faultTable(faults: Fault[]): Content {
  const rows = faults.map((fault) => {
    const cells = faultRow(fault).map(
      ([main, remark], index) =>
        markup`<td data-label="${FAULT_COLUMNS[index]}">${main}${remark && markup`<small>${remark}</small>`}</td>`,
    );
    return markup`\n<tr>${cells}</tr>`;
  });
  const head = FAULT_COLUMNS.map((name) => markup`<th scope="col">${name}</th>`);
  return (
    rows.length > 0 && markup`<table><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table>`
  );
}

function incidentArticle(item: IncidentOutline, remarks: Remark[]): Markup {
  const { finding, symptoms } = item.tree;
  const { affects, severity, status } = item.incident;
  const explanation = explanationOfTree(item.tree);
  const shared =
    item.siblings.length > 0 &&
    markup`<p><b class="${severity}">${capitalise(severity)}</b> <span class="quiet">· ${SHARED_CAUSE}</span></p><h4>${finding.title}</h4>`;
  return markup`
<article><h3>${item.title}</h3>${shared}
<p>${subjectLine(shared ? finding : { ...finding, severity })} <span class="quiet">· ${status}${finding.since && markup` since ${time(finding.since)}`} · rule <code>${finding.rule}</code></span></p>
${labelled("Evidence", list(finding.evidence.map(evidenceItem)))}
${labelled("It causes", list(symptoms.map(symptomItem)))}
${labelled("With the same cause", list(item.siblings.map(symptomItem)))}
${labelled("Likely to blame", list(finding.blame.map(({ text }) => text)))}
${explanation && labelled(explanation.label, markup`<p>${explanation.text}</p>`)}
${labelled("Affects", affects.length > 0 && markup`<p>${listOf(affects, 20)}</p>`)}
${originBlocks(finding)}
${labelled("Remedy", markup`<p>${finding.remedy}</p>${finding.commands.map(commandBlock)}`)}
${labelled("Comments", list(remarksOn(item.incident.findings, remarks).map(remarkItem)))}
</article>`;
}

function fold({ title, findings }: Outline["folded"][number], remarks: Remark[]): Markup {
  const items = findings.map(
    (finding) =>
      markup`${subjectLine(finding)}: ${titleWithExcuse(finding)}${list(remarksOn([finding.id], remarks).map(remarkItem))}`,
  );
  return markup`\n<details><summary>${title} (${String(items.length)})</summary>${list(items)}</details>`;
}

function componentItem(component: ComponentChange): Markup {
  const details = component.details.join("; ");
  return markup`<code>${componentName(component)}</code> ${describeVersions(component)} <span class="quiet">${details}</span>`;
}

/** One file that needs no script and fetches nothing, which its own policy also forbids. */
export function postMortemToHtml(postMortem: PostMortem): string {
  const { title, report, outcome, faults, notes, timeline, remarks, exportedAt } = postMortem;
  const { sections, folded } = outlineOf(report);
  const article = (item: IncidentOutline): Markup => incidentArticle(item, remarks);
  const gaps = describeGaps(report.gaps).map(({ text, detail }) => [
    text,
    detail && markup`<pre>${detail}</pre>`,
  ]);
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${title} · Shakedown</title>
<style>${STYLE}</style>
</head>
<body><main>
<h1>${title}</h1>
${impactList(faults)}
<p class="verdict ${report.verdict}"><b>${capitalise(report.verdict)}.</b> ${report.summary}</p>
${outcome && markup`<p>${outcome}</p>`}
<p class="quiet">${factsOf(postMortem).join(" · ")}</p>
${list(caveatsOf(report).map(capitalise))}
${section("Incidents", faultTable(faults))}
${section("Notes", notes.length > 0 && notes.map(writtenToHtml))}
${section("Timeline", list(timeline.map(({ at, text }) => markup`${time(at)} ${text}`)))}
${section("What was upgraded", list(report.components.map(componentItem)))}
${sections.map(({ title, incidents }) => section(title, incidents.map(article)))}
${section("Outside the verdict", folded.length > 0 && folded.map((each) => fold(each, remarks)))}
${section("What could not be read", list(gaps))}
<p class="quiet">Exported from Shakedown at ${time(exportedAt)}.</p>
</main></body>
</html>
`.source;
}
