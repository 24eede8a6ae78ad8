// Keeps an analysis in step with the text. A reply is used only if the text is still the one that was sent.

import * as api from "./api.js";
import { debounced } from "./dom.js";
import { afterEdit, unitsOf } from "./offsets.js";

const NOTHING = { tags: [], phrases: [], entities: [], classes: [] };
const SUGGESTIONS = 10;
const RETRY_AFTER = 3000;

/** The title is read with the text, as the index reads it. `place` gives a span in the text, or none in the title. */
function reading(title, text) {
  const lead = title ? `${title}\n` : "";
  const whole = lead + text;
  const units = unitsOf(whole);
  const place = (start, end) =>
    start === null || units(start) < lead.length
      ? []
      : [{ start: units(start) - lead.length, end: units(end) - lead.length }];
  return { whole, place };
}

/** Tags, phrases and the class get one shape: a `label`, a `score`, and `clues` of a `kind`, with `text` and `spans`. */
function fromReply({ tags, keyphrases, entities, classification }, place) {
  const clue = (kind, text, spans) => ({ kind, text, spans: spans.flatMap((span) => place(...span)) });
  return {
    entities: entities.flatMap((entity) => place(entity.start, entity.end).map((span) => ({ ...entity, ...span }))),
    tags: tags.map((tag) => ({
      ...tag,
      clues: tag.evidence.map(({ kind, text, start, end }) => clue(kind, text, [[start, end]])),
    })),
    phrases: keyphrases.map(({ text, score, spans }) => ({
      label: text,
      score,
      clues: [clue("mention", text, spans)],
    })),
    classes: classification?.label ? [classOf(classification, clue)] : [],
  };
}

const classOf = ({ label, scores, terms }, clue) => ({
  label,
  score: scores[label],
  others: Object.entries(scores)
    .filter(([other]) => other !== label)
    .sort((one, other) => other[1] - one[1]),
  clues: terms.map((term) => clue("term", term.text, [[term.start, term.end]])),
});

/** Sends "result" for a new analysis, "moved" when an edit has shifted its spans, and "state". */
export class Analysis extends EventTarget {
  result = NOTHING;
  problem = null;
  /** Whether the text has changed since `result`. */
  stale = false;
  #surface;
  #title;
  #running = false;
  #soon = debounced(() => this.#run(), 250);

  constructor(surface, title) {
    super();
    [this.#surface, this.#title] = [surface, title];
    surface.addEventListener("edit", (event) => this.#move(event.detail));
    title.addEventListener("input", () => this.again());
    surface.addEventListener("load", () => {
      [this.result, this.problem] = [NOTHING, null];
      this.again(0);
      this.#tell("result");
    });
  }

  again(delay) {
    this.stale = true;
    // A long text waits for a longer pause.
    this.#soon(delay ?? Math.min(250 + this.#surface.text.length / 150, 1500));
    this.#tell("state");
  }

  #move(edit) {
    const moved = (item) => ({
      ...item,
      clues: item.clues.map((clue) => ({ ...clue, spans: afterEdit(clue.spans, edit) })),
    });
    const { tags, phrases, classes, entities } = this.result;
    this.result = {
      tags: tags.map(moved),
      phrases: phrases.map(moved),
      classes: classes.map(moved),
      entities: afterEdit(entities, edit),
    };
    this.#tell("moved");
    this.again();
  }

  async #run() {
    if (this.#running) return this.#soon();
    const [title, text] = [this.#title.value, this.#surface.text];
    const { whole, place } = reading(title, text);
    let [result, problem] = [NOTHING, null];
    this.#running = true;
    try {
      if (whole.trim()) result = fromReply(await api.post("analyze", { text: whole, top: SUGGESTIONS }), place);
    } catch (error) {
      [result, problem] = [this.result, error];
    }
    this.#running = false;
    if (title !== this.#title.value || text !== this.#surface.text) return;
    Object.assign(this, { result, problem, stale: false });
    if (problem?.passing) this.#soon(RETRY_AFTER);
    if (!problem) this.#tell("result");
    this.#tell("state");
  }

  #tell(name) {
    this.dispatchEvent(new Event(name));
  }
}
