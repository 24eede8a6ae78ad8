// The card that says why the chosen item was suggested.

import { button, el, meter } from "./dom.js";
import { number, percent, t } from "./i18n.js";
import { icon } from "./icons.js";

function clueControl(review, clue) {
  const text = el("bdi", {}, clue.text);
  if (!clue.spans.length) return el("span", { class: "clue" }, text);
  const attributes = { class: "clue", title: t("showInText"), "data-key": `clue ${clue.kind} ${clue.text}` };
  const count = clue.spans.length > 1 && el("small", {}, number(clue.spans.length));
  return button({ ...attributes, click: () => review.visit(clue) }, text, count);
}

function source(uri) {
  if (!/^https?:\/\//i.test(uri ?? "")) return null;
  const attributes = { href: uri, target: "_blank", rel: "noopener noreferrer", class: "tool" };
  return el("a", { ...attributes, title: t("source"), "aria-label": t("source") }, icon("link"));
}

export function evidenceCard(review, item, ...actions) {
  const kinds = [...Map.groupBy(review.clues, (clue) => clue.kind)];
  const row = ([kind, clues]) => [
    el("dt", {}, t(`clue_${kind}`)),
    el(
      "dd",
      {},
      clues.map((clue) => clueControl(review, clue)),
    ),
  ];
  const score =
    item.score !== undefined &&
    el("span", { class: "score", title: t("score") }, meter(item.score), percent(item.score));
  return el(
    "div",
    { class: "evidence", role: "group", "aria-label": t("evidenceFor", { label: item.label }) },
    el(
      "header",
      {},
      el("b", {}, el("bdi", {}, item.label)),
      item.own ? el("small", {}, t("yourChoice")) : score,
      source(item.uri),
    ),
    kinds.length ? el("dl", {}, kinds.flatMap(row)) : el("p", {}, t("noEvidence")),
    actions.length > 0 && el("footer", {}, actions),
  );
}

/** The attributes of a button that shows and hides an item's evidence. */
export function choosing(review, kind, label) {
  const chosen = review.isChosen(kind, label);
  const click = () => {
    review.choose(chosen ? null : { kind, label });
    document.querySelector(`#panel [role=tabpanel]:not([hidden]) .evidence`)?.scrollIntoView({ block: "nearest" });
  };
  return { "aria-expanded": chosen, "data-key": `choose ${label}`, click };
}
