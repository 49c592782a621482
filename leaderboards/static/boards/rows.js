// @ts-check
// Unpacks the rows that a board's feed sends (see `packed_rows`) into those of a page.

import { gettext } from "../lib/words.js";

/** @type {Record<string, () => [string, string]>} */
const MEDALS = {
  g: () => ["gold", gettext("Gold medal")],
  s: () => ["silver", gettext("Silver medal")],
  b: () => ["bronze", gettext("Bronze medal")],
};
const RUNNING = "+";

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {number} rank
 * @param {string[]} fields
 */
function row(rank, [ids, marked, name, ...notes]) {
  const [player, attempt] = ids.split(" ").map((id) => Number.parseInt(id, 36));
  const [, mark, figure] = marked.match(/^(\D?)(.*)/) ?? [];
  const shown = element("span", {}, figure);
  if (mark in MEDALS) {
    const [medal, title] = MEDALS[mark]();
    shown.prepend(element("i", { "data-medal": medal, role: "img", title }));
  }
  const small = notes.map((note) => element("small", {}, `${note} `));
  const score = element("a", { class: "score" }, ...small, shown);
  if (attempt) {
    Object.assign(score, {
      id: `r${attempt}`,
      href: `/replays/${attempt}/`,
      title: gettext("Replay"),
    });
  }
  const profile = { class: "name", dir: "auto", translate: "no", href: `/players/${player}/` };
  const parts = [element("b", {}, `${rank}`), element("a", profile, name), score];
  if (mark === RUNNING) {
    const [value, max] = figure.split("/");
    parts.push(element("progress", { max, value, "aria-hidden": "true" }));
  }
  return element("li", { "data-player": `${player}` }, ...parts);
}

/** @param {ParentNode} part */
export function unpackRows(part) {
  for (const list of part.querySelectorAll("[data-packed]")) {
    let rank = 0;
    const rows = (list.textContent ?? "").split("\n").map((line) => {
      const [, leap, rest] = line.match(/^(?:(\d+)\.)?(.*)/s) ?? [];
      rank = leap ? Number(leap) : rank + 1;
      return row(rank, rest.split("\t"));
    });
    list.replaceWith(element("ol", { class: "rows" }, ...rows));
  }
}
