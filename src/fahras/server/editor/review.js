// The analysis as the writer's choices amend it, and the one item whose evidence is on show.

import * as api from "./api.js";
import { labelKey, verdictOn, withSense, withVerdict } from "./choices.js";
import { TYPES } from "./marks.js";
import { occurrences } from "./spelling.js";

/** Sends "change" when its lists should be drawn again. */
export class Review extends EventTarget {
  /** The `kind` and `label` of the item on show. */
  chosen = null;
  /** Entities with the picked senses. `picked` marks those, and `dismissed` those said to name nothing. */
  entities = [];
  #parts;
  #pickedConcepts = new Map();
  #visited = -1;

  constructor(shelf, analysis, surface, marks) {
    super();
    this.#parts = { shelf, analysis, surface, marks };
    analysis.addEventListener("moved", () => this.#mark());
    analysis.addEventListener("result", () => this.#changed());
    shelf.addEventListener("choices", () => this.#changed());
    shelf.addEventListener("status", () => shelf.story.status === "saved" && this.#changed());
    surface.addEventListener("load", () => this.choose(null));
    surface.addEventListener("edit", () => marks.set("spot", []));
  }

  get choices() {
    return this.#parts.shelf.story.choices;
  }

  /** Suggestions in their order, then what the writer added. Each has its `verdict`. */
  items(kind) {
    const { result } = this.#parts.analysis;
    if (kind === "classes") return result.classes;
    const standing = new Set(this.entities.map((entity) => entity.concept));
    const overruled = new Set(result.entities.map((entity) => entity.concept).filter((title) => !standing.has(title)));
    const suggested = (kind === "tags" ? this.#withIndexed(result.tags) : result[kind]).filter(
      (item) => kind !== "tags" || !overruled.has(item.label),
    );
    const keys = new Set(suggested.map((item) => labelKey(item.label)));
    const decided = [...this.choices[`accepted_${kind}`], ...this.choices[`rejected_${kind}`]];
    const own = decided.filter((label) => !keys.has(labelKey(label))).map((label) => ({ label, own: true, clues: [] }));
    return [...suggested, ...own].map((item) => ({ ...item, verdict: verdictOn(this.choices, kind, item.label) }));
  }

  /** Entities by what they name, the most mentioned first. */
  get named() {
    const groups = Map.groupBy(this.entities, nameOf);
    const entry = ([label, mentions]) => ({ ...mentions[0], label, mentions, score: undefined, clues: [] });
    return [...groups].map(entry).sort((one, other) => other.mentions.length - one.mentions.length);
  }

  decide(kind, label, verdict) {
    this.#parts.shelf.story.change({ choices: withVerdict(this.choices, kind, label, verdict) });
  }

  /** `concept` is one of the base's, null for none, or undefined to leave it to Fahras. */
  pickSense(mentions, concept) {
    if (concept) this.#pickedConcepts.set(concept.title, concept);
    this.#parts.shelf.story.change({ choices: withSense(this.choices, mentions, concept && concept.title) });
  }

  isChosen(kind, label) {
    return this.chosen?.kind === kind && this.chosen.label === label;
  }

  /** Show an item's evidence in the text, or with null none. */
  choose(chosen) {
    this.chosen = chosen;
    this.#visited = -1;
    this.#parts.marks.set("spot", []);
    this.#changed();
    const [first] = this.clues.flatMap((clue) => clue.spans).sort((one, other) => one.start - other.start);
    if (first) this.#parts.surface.reveal(first);
  }

  /** Point at a clue's next place in the text. */
  visit({ kind, text }) {
    const spans = this.clues.find((clue) => clue.kind === kind && clue.text === text)?.spans ?? [];
    const next = spans.find((span) => span.start > this.#visited) ?? spans[0];
    if (!next) return;
    this.#visited = next.start;
    this.#parts.marks.set("spot", [next]);
    this.#parts.surface.reveal(next);
  }

  /** The evidence for the chosen item, with one clue for each wording. */
  get clues() {
    if (!this.chosen) return [];
    const { kind, label } = this.chosen;
    const asClue = (entity) => ({ kind: "mention", text: entity.text, spans: [entity] });
    const mentionsOf = (name) => this.entities.filter((entity) => nameOf(entity) === name);
    let clues = kind === "entities" ? [] : (this.items(kind).find((item) => item.label === label)?.clues ?? []);
    clues = clues.map((clue) => (clue.kind === "member" ? { ...clue, spans: mentionsOf(clue.text) } : clue));
    if (kind === "entities" || kind === "tags") clues = [...mentionsOf(label).map(asClue), ...clues];
    if (!clues.length && kind !== "classes") {
      const spans = occurrences(this.#parts.surface.text, label);
      if (spans.length) clues = [{ kind: "mention", text: label, spans }];
    }
    return [...Map.groupBy(clues, (clue) => `${clue.kind} ${clue.text}`).values()].map((same) => {
      const spans = new Map(same.flatMap((clue) => clue.spans).map((span) => [span.start, span]));
      return { ...same[0], spans: [...spans.values()].sort((one, other) => one.start - other.start) };
    });
  }

  /** The index picks its own few tags. Those are offered too, or they could not be rejected. */
  #withIndexed(tags) {
    const keys = new Set(tags.map((tag) => labelKey(tag.label)));
    const indexed = this.#parts.shelf.story.suggestions?.tags ?? [];
    return [...tags, ...indexed.filter((label) => !keys.has(labelKey(label))).map((label) => ({ label, clues: [] }))];
  }

  #changed() {
    this.#mark();
    this.dispatchEvent(new Event("change"));
  }

  #mark() {
    const { analysis, marks } = this.#parts;
    this.entities = this.#withSenses(analysis.result.entities);
    const byType = Map.groupBy(this.entities, (entity) => (entity.dismissed ? null : entity.type));
    for (const type of TYPES) marks.set(type, byType.get(type) ?? []);
    marks.set(
      "evidence",
      this.clues.flatMap((clue) => clue.spans),
    );
  }

  #withSenses(entities) {
    // As written, since a diacritic may be all that tells two names apart.
    const senses = new Map(Object.entries(this.choices.senses));
    if (!senses.size) return entities;
    return entities.map((entity) => {
      const title = senses.get(entity.text);
      if (title === undefined) return entity;
      const { type = entity.type, uri = null } = (title && this.#conceptTitled(title)) ?? {};
      return { ...entity, concept: title, type, uri, picked: true, dismissed: title === null };
    });
  }

  /** A stored choice holds only the title, so the rest is fetched once. */
  #conceptTitled(title) {
    if (!this.#pickedConcepts.has(title)) {
      this.#pickedConcepts.set(title, null);
      const learn = ({ concepts }) => {
        this.#pickedConcepts.set(
          title,
          concepts.find((concept) => concept.title === title),
        );
        this.#changed();
      };
      api.get("concepts", { prefix: title }).then(learn, () => {});
    }
    return this.#pickedConcepts.get(title);
  }
}

const nameOf = (entity) => entity.concept ?? entity.text;
