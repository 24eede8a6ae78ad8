// The class, tags and keyphrases beside the text.

import { complete } from "./completion.js";
import { button, byId, el, fill } from "./dom.js";
import { choosing, evidenceCard } from "./evidence.js";
import { onLanguage, percent, t } from "./i18n.js";
import { icon } from "./icons.js";
import { announce, say } from "./notices.js";
import { hashtag } from "./spelling.js";

export function startSuggestions(review, addConcept) {
  const showRejected = { tags: false, phrases: false };

  function decide(kind, label, verdict) {
    review.decide(kind, label, verdict);
    say(t(`said_${verdict ?? "undecided"}`, { label }));
  }

  function chip(kind, { label, verdict, kind: sort }) {
    const action = (name, picture, next, pressed) => {
      const attributes = { class: name, title: t(name), "aria-label": `${t(name)}: ${label}`, "aria-pressed": pressed };
      return button(
        { ...attributes, "data-key": `${name} ${label}`, click: () => decide(kind, label, next) },
        icon(picture),
      );
    };
    const text = el("bdi", {}, label);
    if (verdict === "rejected")
      return el("li", { class: "chip rejected" }, el("s", {}, text), action("restore", "undo", null));
    const category = sort === "category";
    const accepted = verdict === "accepted";
    return el(
      "li",
      { class: `chip ${verdict ?? "suggested"}` },
      button(
        { class: "label", title: t(category ? "categoryHint" : "showEvidence"), ...choosing(review, kind, label) },
        category && icon("folder"),
        text,
      ),
      action("accept", "check", accepted ? null : "accepted", accepted),
      action("reject", "cross", "rejected"),
    );
  }

  function renderList(kind) {
    const items = review.items(kind);
    const { standing = [], rejected = [] } = Object.groupBy(items, (item) =>
      item.verdict === "rejected" ? "rejected" : "standing",
    );
    const chosen = standing.find((item) => review.isChosen(kind, item.label));
    if (!chosen && rejected.some((item) => review.isChosen(kind, item.label))) return review.choose(null);
    const chips = (some) =>
      el(
        "ul",
        { class: "chips" },
        some.map((item) => chip(kind, item)),
      );
    const toggle = () => {
      showRejected[kind] = !showRejected[kind];
      renderList(kind);
    };
    const disclosure = {
      class: "quiet rejections",
      "aria-expanded": showRejected[kind],
      "data-key": "rejected",
      click: toggle,
    };
    return fill(
      byId(kind),
      standing.length ? chips(standing) : el("p", { class: "note" }, t(`no_${kind}`)),
      chosen && evidenceCard(review, chosen),
      rejected.length > 0 && button(disclosure, icon("down"), t("rejectedCount", { count: rejected.length })),
      rejected.length > 0 && showRejected[kind] && chips(rejected),
    );
  }

  function renderClass() {
    const [item] = review.items("classes");
    byId("class-section").hidden = !item;
    if (!item) return;
    const share = (label, score) => [el("bdi", {}, label), el("small", {}, percent(score))];
    fill(
      byId("class"),
      el(
        "div",
        { class: "classes" },
        button({ title: t("showEvidence"), ...choosing(review, "classes", item.label) }, share(item.label, item.score)),
        item.others.slice(0, 2).map((other) => el("span", {}, share(...other))),
      ),
      review.isChosen("classes", item.label) && evidenceCard(review, item),
    );
  }

  /** The accepted tags or, until there are any, the suggested ones. */
  function hashtags() {
    const { accepted, null: suggested = [] } = Object.groupBy(review.items("tags"), (item) => item.verdict);
    return [...new Set((accepted ?? suggested).map((item) => hashtag(item.label)))].filter(Boolean);
  }

  async function copyHashtags() {
    const tags = hashtags();
    try {
      await navigator.clipboard.writeText(tags.join(" "));
      announce(t("copied", { count: tags.length }));
    } catch {
      // There is no clipboard over plain HTTP from another machine.
      announce(t("copyThese", { tags: tags.join(" ") }), { lasting: true });
    }
  }

  function render() {
    renderClass();
    renderList("tags");
    renderList("phrases");
    byId("hashtags").disabled = !hashtags().length;
  }

  for (const [kind, field] of [
    ["tags", byId("add-tag")],
    ["phrases", byId("add-phrase")],
  ]) {
    const add = (label) => {
      field.value = "";
      decide(kind, label, "accepted");
    };
    const create = async (name) => {
      const concept = await addConcept(name);
      if (concept) add(concept.title);
    };
    complete(field, { pick: (concept) => add(concept.title), enter: add, create: kind === "tags" && create });
  }
  byId("hashtags").addEventListener("click", copyHashtags);
  review.addEventListener("change", render);
  onLanguage(render);
  render();
}
