/** Markup of HTML, Markdown and Slack, a terminal's escapes, and a shell's signs. Fit for a name. */
export const HOSTILE =
  "<img src=x id=injected> [go](injected) <!channel> \u001b[2J\u009b2J\u202e $(echo run) `echo run` ';echo run'";

/** What a terminal would obey. */
export const TERMINAL_ESCAPE = /(?!\n)[\p{Cc}\p{Bidi_Control}]/u;
