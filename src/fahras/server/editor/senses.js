// The dialog for picking what a mention means in this document.

import * as api from "./api.js";
import { complete, conceptSummary } from "./completion.js";
import { ask, button, byId, el, fill } from "./dom.js";
import { t } from "./i18n.js";
import { complain, say } from "./notices.js";

export function startSenses(review, addConcept) {
  const dialog = byId("senses");
  let wordings = [];

  function pick(concept) {
    review.pickSense(wordings, concept);
    dialog.close();
    if (concept) say(t("said_sense", { label: concept.title }));
  }

  complete(byId("sense-search"), { pick });

  return async function pickSense(mentions) {
    const [{ text, type, concept: current, picked, dismissed }] = mentions;
    const found = await api.get("senses", { name: text }).catch(complain);
    if (!found || dialog.open) return;
    wordings = [...new Set(mentions.map((mention) => mention.text))];
    const option = (concept, now, content) => button({ "aria-pressed": now, click: () => pick(concept) }, content);
    const worded = (name) => [el("b", {}, t(name)), el("span", {}, t(`${name}Help`))];
    byId("senses-title").textContent = t("sensesTitle", { text });
    byId("sense-search").value = "";
    fill(
      byId("sense-list"),
      found.concepts.map((concept) => option(concept, concept.title === current, conceptSummary(concept))),
      option(null, Boolean(dismissed), worded("noSense")),
      picked && option(undefined, false, worded("automaticSense")),
    );
    if ((await ask(dialog)) !== "add") return;
    const added = await addConcept(text, type);
    if (added) pick(added);
  };
}
