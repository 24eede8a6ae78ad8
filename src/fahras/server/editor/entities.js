// The list of what the text names.

import { verdictOn } from "./choices.js";
import { button, byId, el, fill } from "./dom.js";
import { choosing, evidenceCard } from "./evidence.js";
import { onLanguage, t } from "./i18n.js";
import { icon } from "./icons.js";
import { TYPES } from "./marks.js";

/** The buttons for one or more mentions of the same thing. */
export function entityActions(review, { pickSense, addConcept }, mentions) {
  const [{ concept, text, type, dismissed }] = mentions;
  const label = concept ?? text;
  const tagged = verdictOn(review.choices, "tags", label) === "accepted";
  const action = (name, picture, click, more) => button({ "data-key": name, click, ...more }, icon(picture), t(name));
  const tag = () => review.decide("tags", label, tagged ? null : "accepted");
  return [
    action("otherSense", "swap", () => pickSense(mentions)),
    !dismissed && action("asTag", tagged ? "check" : "tag", tag, { "aria-pressed": tagged }),
    !dismissed && !concept && action("toBase", "plus", () => addConcept(text, type)),
  ].filter(Boolean);
}

export function startEntities(review, dialogs) {
  function row(entry) {
    const { label, concept, mentions, picked, dismissed } = entry;
    const remark = !dismissed && ((picked && t("yourChoice")) || (!concept && t("notInBase")));
    return el(
      "li",
      {},
      button(
        { class: "entity", ...choosing(review, "entities", label) },
        el("bdi", {}, label),
        remark && el("small", {}, remark),
        mentions.length > 1 && el("span", { class: "count" }, t("mentions", { count: mentions.length })),
      ),
      review.isChosen("entities", label) && evidenceCard(review, entry, ...entityActions(review, dialogs, mentions)),
    );
  }

  function render() {
    if (byId("entities").hidden) return;
    const groups = Map.groupBy(review.named, (entry) => (entry.dismissed ? "dismissed" : entry.type));
    const section = (type) =>
      el(
        "section",
        {},
        el("h2", { class: `type ${type}` }, t(`types_${type}`)),
        el("ul", {}, groups.get(type).map(row)),
      );
    const sections = [...TYPES, "dismissed"].filter((type) => groups.has(type)).map(section);
    fill(byId("entity-list"), sections.length ? sections : el("p", { class: "note" }, t("no_entities")));
  }

  byId("add-concept").addEventListener("click", () => dialogs.addConcept());
  review.addEventListener("change", render);
  byId("entities").addEventListener("shown", render);
  onLanguage(render);
}
