import { Markup } from "./markup";

/** The dashboard's colours, with the reader's own fonts. */
export const STYLE = new Markup(`
:root { color-scheme: light dark; --canvas: #f5f4f0; --surface: #fff; --sunken: #f7f6f3; --line: #e2e0d9;
  --ink: #15222f; --muted: #525f6c; --healthy: #146c3c; --broken: #b3211f; --warning: #855100; }
@media (prefers-color-scheme: dark) {
  :root { --canvas: #0b131d; --surface: #111c29; --sunken: #162333; --line: #243447;
    --ink: #e4ebf3; --muted: #9dadbf; --healthy: #62d392; --broken: #ff928a; --warning: #f2c15c; }
}
body { margin: 0; background: var(--canvas); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 58rem; margin: auto; padding: 1.5rem 1rem 4rem; }
h1 { margin: 0 0 .5rem; font-size: 1.6rem; line-height: 1.25; }
h2 { margin: 2rem 0 .5rem; font-size: 1.2rem; }
h3 { margin: 0; font-size: 1.05rem; }
h4 { margin: 1rem 0 .25rem; color: var(--muted); font-size: .75rem; letter-spacing: .05em; text-transform: uppercase; }
p { margin: .35rem 0; }
ul { margin: .25rem 0; padding-left: 1.25rem; }
li + li { margin-top: .3rem; }
code, pre { font: .85em/1.5 ui-monospace, monospace; }
pre { margin: .3rem 0; padding: .4rem .6rem; border: 1px solid var(--line); border-radius: 6px; background: var(--sunken); white-space: pre-wrap; }
article, details, .verdict, .impact { margin: .75rem 0; padding: .75rem 1rem; border: 1px solid var(--line); border-radius: 8px; background: var(--surface); }
summary { font-weight: 600; cursor: pointer; }
time, .quiet { color: var(--muted); font-variant-numeric: tabular-nums; }
b { color: var(--tone, inherit); }
.verdict { border-left: 4px solid var(--tone); font-size: 1.05rem; }
svg { display: block; max-width: 40rem; fill: var(--muted); font-size: 10px; }
path { fill: none; stroke: var(--muted); stroke-linecap: round; stroke-linejoin: round; }
path.axis { stroke: var(--line); }
path.usual { stroke-dasharray: 2 3; }
path.signal { stroke: var(--ink); stroke-width: 2; }
.impact { display: grid; grid-template-columns: max-content 1fr; gap: .25rem 1rem; font-size: 1.05rem; }
dt { font-weight: 600; }
dd { margin: 0; }
table { width: 100%; border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums; }
th, td { padding: .4rem .75rem .4rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; overflow-wrap: normal; }
td:first-child { width: 40%; font-weight: 600; overflow-wrap: anywhere; }
small { display: block; color: var(--muted); font-weight: 400; overflow-wrap: anywhere; }
@media (max-width: 40rem) {
  thead { display: none; }
  tr { display: block; padding: .5rem 0; border-bottom: 1px solid var(--line); }
  td, td:first-child { display: block; width: auto; padding: .1rem 0; border: 0; }
  td + td { position: relative; padding-left: 7.5rem; }
  td + td::before { content: attr(data-label); position: absolute; left: 0; color: var(--muted); }
}
.written { white-space: pre-wrap; }
.regressed, .critical { --tone: var(--broken); }
.warning { --tone: var(--warning); }
.healthy { --tone: var(--healthy); }
.inconclusive, .info { --tone: var(--muted); }
`);
