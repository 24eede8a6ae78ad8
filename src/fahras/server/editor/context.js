// The bar under the text: what can be done with the selected words, or with the entity at the caret.

import { button, byId, el, fill } from "./dom.js";
import { entityActions } from "./entities.js";
import { onLanguage, t } from "./i18n.js";
import { icon } from "./icons.js";
import { announce } from "./notices.js";

const LONGEST_PHRASE = 80;

export function startContext(review, surface, dialogs) {
  const bar = byId("context");
  // It outlasts the selection, which moving to the bar's buttons by keyboard takes away.
  let span = null;
  let typed = null;

  function forWords(words) {
    const add = (kind) => () => {
      review.decide(kind, words, "accepted");
      announce(t("said_accepted", { label: words }));
    };
    const action = (name, picture, click) => button({ "data-key": name, click }, icon(picture), t(name));
    return [
      el("b", {}, el("bdi", {}, words)),
      action("asPhrase", "check", add("phrases")),
      action("asTag", "tag", add("tags")),
      action("toBase", "plus", () => dialogs.addConcept(words)),
    ];
  }

  function forEntity(entity) {
    const type = entity.dismissed ? "dismissed" : entity.type;
    return [
      el(
        "b",
        {},
        el("bdi", {}, entity.concept ?? entity.text),
        el("small", { class: `type ${type}` }, t(`type_${type}`)),
      ),
      ...entityActions(review, dialogs, [entity]),
    ];
  }

  function content() {
    if (!span) return [];
    const words = surface.text.slice(span.start, span.end).trim();
    if (words) return words.length <= LONGEST_PHRASE && !words.includes("\n") ? forWords(words) : [];
    const entity = review.entities.find(({ start, end }) => start <= span.start && span.start <= end);
    return entity ? forEntity(entity) : [];
  }

  function render() {
    const parts = content();
    if (!parts.length && bar.hidden) return;
    bar.hidden = !parts.length;
    fill(bar, parts);
    if (bar.hidden) return;
    // It must not cover the words that it is about.
    const view = surface.scroller.getBoundingClientRect();
    bar.classList.toggle("raised", surface.box(span).bottom > view.bottom - bar.offsetHeight - 24);
    bar.style.setProperty("--top", `${surface.scroller.offsetTop + 8}px`);
  }

  document.addEventListener("selectionchange", () => {
    const selection = surface.selection;
    if (!selection || document.activeElement !== surface.element) return;
    // The bar keeps out of the way of typing, until the caret is moved.
    span = selection.start === typed && selection.end === typed ? null : selection;
    render();
  });
  for (const change of ["edit", "load"]) {
    surface.addEventListener(change, () => {
      [span, typed] = [null, surface.selection?.end];
      render();
    });
  }
  byId("panel").addEventListener("focusin", () => {
    span = null;
    render();
  });
  bar.addEventListener("mousedown", (event) => event.preventDefault());
  review.addEventListener("change", render);
  onLanguage(render);
}
