// The view of a document's semantic graph, weighted index and term groups.

import * as api from "./api.js";
import { button, byId, debounced, el, fill, latestOnly, meter } from "./dom.js";
import { drawGraph } from "./graph.js";
import { decimal, number, onLanguage, percent, t } from "./i18n.js";
import { unitsOf } from "./offsets.js";

const ROWS = 15;
const MORE_ROWS = 100;
const MEMBERS = 8;

const note = (text) => el("p", { class: "note" }, text);

/** A table that shows its first rows, and more on request. */
function table(container, headings, items, row, shown = ROWS) {
  if (!items.length) return fill(container, note(t("no_terms")));
  const more = () => table(container, headings, items, row, shown + MORE_ROWS);
  return fill(
    container,
    el(
      "table",
      {},
      el(
        "thead",
        {},
        el(
          "tr",
          {},
          headings.map((heading) => el("th", { scope: "col" }, t(heading))),
        ),
      ),
      el(
        "tbody",
        {},
        items.slice(0, shown).map((item) =>
          el(
            "tr",
            {},
            row(item).map((cell) => el("td", {}, cell)),
          ),
        ),
      ),
    ),
    items.length > shown && button({ class: "wide", "data-key": "more", click: more }, t("more")),
  );
}

function drawTerms({ initial, final }) {
  const before = new Map(initial.map(({ term, weight }) => [term, weight]));
  table(
    byId("terms"),
    ["term", "count", "initialWeight", "finalWeight"],
    final,
    ({ term, count, weight, raised_by: by }) => [
      [el("b", {}, el("bdi", {}, term)), by && el("small", { class: `badge ${by}` }, t(`raised_${by}`))],
      number(count),
      decimal(before.get(term) ?? 0),
      el("span", { class: "score" }, meter(weight / final[0].weight), decimal(weight)),
    ],
  );
}

export function startStructure(shelf, surface, showInText) {
  const show = (spans) => {
    const units = unitsOf(surface.text);
    showInText(spans.map(([start, end]) => ({ start: units(start), end: units(end) })));
  };

  function drawGroups({ groups, words, ratio }) {
    const member = ({ text, spans }) =>
      button({ class: "clue", title: t("showInText"), click: () => show(spans) }, el("bdi", {}, text));
    const list = el("div");
    // Groups that join different wordings are the ones worth reading.
    const ordered = groups.toSorted((one, other) => (other.members.length > 1) - (one.members.length > 1));
    table(list, ["group", "members", "count"], ordered, ({ label, kind, members, weight }) => [
      [el("b", {}, el("bdi", {}, label)), el("small", { class: "badge" }, t(`group_${kind}`))],
      el("div", { class: "members" }, members.slice(0, MEMBERS).map(member), members.length > MEMBERS && "…"),
      number(weight),
    ]);
    const figure = (label, value) => el("div", {}, el("dt", {}, t(label)), el("dd", {}, value));
    const figures = [
      figure("contentWords", number(words)),
      figure("groupCount", number(groups.length)),
      figure("ratio", percent(ratio)),
    ];
    fill(byId("groups"), el("dl", { class: "figures" }, figures), list);
  }

  async function storedTerms() {
    const { story } = shelf;
    await story.save();
    return story.unsaved ? null : api.get(`${api.documentPath(story.id)}/terms`, { by: byId("terms-by").value });
  }

  /** Loads a card, and keeps its answer to draw it again. */
  function card(id, request, draw) {
    let answer;
    const redraw = () => answer && !byId("structure").hidden && draw(answer);
    const done = (reply) => {
      answer = reply;
      if (reply) redraw();
      else fill(byId(id), note(t("saveFirst")));
    };
    const load = latestOnly(request, done, (error) => fill(byId(id), note(api.explain(error))));
    onLanguage(redraw);
    const reload = () => {
      answer = null;
      fill(byId(id), note(t("loading")));
      load();
    };
    return { reload, redraw };
  }

  const graph = card(
    "graph",
    () => api.post("descriptors", { text: surface.text, top: 40 }),
    (description) => drawGraph(byId("graph"), description, (descriptor) => show(descriptor.spans)),
  );
  const terms = card("terms", storedTerms, drawTerms);
  const groups = card("groups", () => api.post("reduce", { text: surface.text }), drawGroups);

  function renderHeading() {
    fill(byId("structure-title"), el("bdi", {}, shelf.story.title || t("untitled")));
    byId("structure-note").textContent = t("no_structure");
  }

  function open() {
    if (byId("structure").hidden) return;
    const blank = !surface.text.trim();
    renderHeading();
    byId("structure-note").hidden = !blank;
    byId("structure-cards").hidden = blank;
    if (!blank) for (const each of [graph, terms, groups]) each.reload();
  }

  const resized = debounced(graph.redraw, 150);
  addEventListener("resize", () => resized());
  byId("terms-by").addEventListener("change", terms.reload);
  shelf.addEventListener("open", open);
  onLanguage(renderHeading);
  return open;
}
