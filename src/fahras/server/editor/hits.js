// A document in a list.

import { el } from "./dom.js";
import { day, moment, t } from "./i18n.js";
import { unitsOf } from "./offsets.js";
import { address } from "./routes.js";
import { directionOf } from "./spelling.js";

const OPENING = 180;

/** Highlights are whole words, so elements around them leave the joining of letters alone. */
function snippet({ snippet: slice, highlights = [], snippet_start: start }) {
  const text = highlights.length || slice.length <= OPENING ? slice : slice.slice(0, OPENING).replace(/\s\S*$/, "…");
  const units = unitsOf(text);
  const edges = [0, ...highlights.flat().map(units), text.length];
  const parts = edges.slice(1).map((end, at) => text.slice(edges[at], end));
  const marked = parts.map((part, at) => (at % 2 ? el("mark", {}, part) : part));
  return el("p", { class: "snippet", dir: directionOf(text) }, start > 0 && "… ", marked);
}

export function hitCard(hit, ...footer) {
  const when = hit.updated ? moment(hit.updated) : hit.date && day(hit.date);
  const link = el(
    "a",
    { href: address("write", { id: hit.id }), "data-key": `open ${hit.id}` },
    hit.title || t("untitled"),
  );
  return el(
    "article",
    { class: "hit" },
    el("h3", { dir: hit.title ? directionOf(hit.title + hit.snippet) : null }, link),
    snippet(hit),
    el("footer", {}, when && el("time", {}, when), ...footer),
  );
}
