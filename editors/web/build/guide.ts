// The French guide as HTML, in sections that fold.

import { Marked, type Tokens } from "marked";

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function code({ text, lang = "" }: Tokens.Code): string {
  const [kind, file] = lang.split(" ");
  const block = `<pre${file ? ` data-file="${escaped(file)}"` : ""}>${escaped(text)}</pre>`;
  return kind === "console"
    ? `<details><summary>Dans un terminal</summary>${block}</details>`
    : block;
}

export function guide(markdown: string): string {
  // The other pages are not in the file, so a link leads nowhere.
  const marked = new Marked({ renderer: { code, link: ({ text }) => escaped(text) } });
  const section = (whole: string): string => {
    const [title = "", ...lines] = whole.split("\n");
    return `<details><summary>${escaped(title)}</summary>${marked.parse(lines.join("\n"), { async: false })}</details>`;
  };
  return markdown.split(/^## /m).slice(1).map(section).join("");
}
