// One document being written, and its way to the index: a local draft first, then a save at a known revision.

import * as api from "./api.js";
import { NO_CHOICES } from "./choices.js";
import { debounced } from "./dom.js";
import { dropDraft, keepDraft, randomId } from "./drafts.js";

const RETRY_AFTER = 2500;

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Equal for two versions with the same title, text and choices. */
function fingerprint({ title, text, choices }) {
  const { senses, ...lists } = { ...NO_CHOICES, ...choices };
  const content = JSON.stringify([
    api.sendable(title).trim(),
    api.sendable(text),
    lists,
    Object.entries(senses).sort(),
  ]);
  let hash = 0x811c9dc5;
  for (let at = 0; at < content.length; at++) hash = Math.imul(hash ^ content.charCodeAt(at), 0x01000193);
  return `${content.length}:${hash}`;
}

/** Sends "status" as saving goes on, "choices" when those change, and "replaced" when it takes the stored version. */
export class Story extends EventTarget {
  /** The stored version, while it conflicts with this one. */
  rival = null;
  /** Why the last save failed. */
  problem = null;
  /** Whether the last attempt to keep a draft worked. */
  kept = true;
  #edits = 0;
  #savedEdits = 0;
  // Versions that were sent without a reply. If one of them turns out to be stored, that is no conflict.
  #unanswered;
  #queue = Promise.resolve();
  #keepSoon = debounced(() => this.keep(), 300, 1000);
  #saveSoon = debounced(() => this.save(), 900, 10_000);

  constructor(fields = {}) {
    super();
    this.id = fields.id ?? randomId();
    this.#unanswered = new Set(fields.unanswered);
    this.#take({ title: "", text: "", date: today(), metadata: {}, revision: 0, ...fields });
  }

  get unsaved() {
    return this.#edits !== this.#savedEdits;
  }

  get status() {
    if (this.rival) return "conflict";
    if (!this.unsaved) return this.revision ? "saved" : "new";
    if (!this.problem) return "saving";
    return this.problem.passing ? "waiting" : "failed";
  }

  get fields() {
    const { title, text, date, metadata, choices, revision } = this;
    return { title, text, date, metadata, choices, revision };
  }

  change(fields = {}) {
    Object.assign(this, fields);
    this.#edits++;
    this.#keepSoon();
    this.#saveSoon();
    if (fields.choices) this.#tell("choices");
    this.#tell("status");
  }

  keep() {
    this.#keepSoon.cancel();
    if (this.unsaved) this.kept = keepDraft({ id: this.id, ...this.fields, unanswered: [...this.#unanswered] });
    else dropDraft(this.id);
    return this.kept;
  }

  /** Resolves when the attempt is over; `status` says how it went. */
  save() {
    this.#saveSoon.cancel();
    this.#queue = this.#queue.then(() => this.#attempt());
    return this.#queue;
  }

  /** Take a newer stored version, unless there is work here to lose. */
  async refresh() {
    if (this.status !== "saved") return;
    const stored = await api.get(api.documentPath(this.id)).catch(() => null);
    if (this.status === "saved" && stored?.revision > this.revision) this.#become(stored);
  }

  /** End a conflict in favour of "mine" or "theirs". The caller has copied the other version. */
  settle(winner) {
    const stored = this.rival;
    this.rival = null;
    if (winner === "theirs") return this.#become(stored);
    this.#follow(stored);
    return this.save();
  }

  /** Stop saving a document that has been deleted. */
  abandon() {
    this.#savedEdits = this.#edits;
    this.rival = null;
    this.keep();
    this.#tell("status");
  }

  async #attempt() {
    if (!this.unsaved || this.rival) return;
    try {
      await this.#write();
      this.problem = null;
    } catch (error) {
      this.problem = error;
      if (error.passing || error.status === 409) this.#saveSoon(RETRY_AFTER);
    }
    this.keep();
    this.#tell("status");
  }

  async #write() {
    const [edits, fields] = [this.#edits, this.fields];
    const blank =
      !fields.revision && !this.#unanswered.size && fingerprint(fields) === fingerprint({ title: "", text: "" });
    if (!blank) {
      this.#unanswered.add(fingerprint(fields));
      this.keep();
      try {
        this.#follow(await api.put(api.documentPath(this.id), fields));
      } catch (error) {
        if (error.status !== 409) throw error;
        return (await this.#catchUp(error.revision)) ? this.#write() : undefined;
      }
    }
    this.#savedEdits = Math.max(this.#savedEdits, edits);
  }

  /** Whether saving can go on from the stored revision without overwriting anybody's work. */
  async #catchUp(revision) {
    if (revision === 0) {
      this.revision = 0;
      this.#tell("revived");
      return true;
    }
    const stored = await api.get(api.documentPath(this.id));
    if (this.#unanswered.has(fingerprint(stored))) this.#follow(stored);
    else this.rival = stored;
    return !this.rival;
  }

  #follow({ revision, date, metadata, suggestions }) {
    Object.assign(this, { revision, date, metadata, suggestions });
    this.#unanswered.clear();
  }

  #take({ title, text, date, metadata, choices, revision, suggestions }) {
    Object.assign(this, { title, text, date, metadata, revision, suggestions, choices: { ...NO_CHOICES, ...choices } });
  }

  #become(stored) {
    this.#take(stored);
    this.#unanswered.clear();
    this.#savedEdits = this.#edits;
    this.keep();
    this.#tell("replaced");
    this.#tell("status");
  }

  #tell(name) {
    this.dispatchEvent(new Event(name));
  }
}
