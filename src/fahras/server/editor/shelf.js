// The open story, and any others that are still on their way to the index.

import * as api from "./api.js";
import { adoptDrafts } from "./drafts.js";
import { t } from "./i18n.js";
import { Story } from "./story.js";

/** Sends "open" when `story` is another one or was replaced, "unsaved" when that list may have changed, and the open
 * story's own events. */
export class Shelf extends EventTarget {
  #unsaved = new Map();

  constructor() {
    super();
    this.story = this.#watch(new Story());
    const putAway = () => {
      for (const story of this.unsaved) {
        story.keep();
        story.save();
      }
    };
    addEventListener("pagehide", putAway);
    document.addEventListener("visibilitychange", () => document.hidden && putAway());
    addEventListener("beforeunload", (event) => this.unsaved.every((story) => story.keep()) || event.preventDefault());
    addEventListener("focus", () => this.story.refresh());
  }

  get unsaved() {
    return [...this.#unsaved.values()];
  }

  /** Go on saving what closed pages left unsaved. */
  recover() {
    return adoptDrafts((draft) => (this.#unsaved.has(draft.id) ? this.copy(draft) : this.add(draft)).keep());
  }

  /** A story that starts out unsaved. */
  add(fields) {
    const story = this.#watch(new Story(fields));
    story.change();
    return story;
  }

  copy({ title, text, date, metadata, choices }) {
    return this.add({ title: `${title} ${t("copySuffix")}`.trim(), text, date, metadata, choices });
  }

  blank() {
    return this.#watch(new Story());
  }

  async fetch(id) {
    if (id === this.story.id) return this.story;
    return this.#unsaved.get(id) ?? this.#watch(new Story(await api.get(api.documentPath(id))));
  }

  show(story) {
    if (story === this.story) return;
    this.story.save();
    this.story = story;
    this.#tell("open");
  }

  saveAll() {
    return Promise.all(this.unsaved.map((story) => story.save()));
  }

  async remove(id, revision) {
    await api.remove(api.documentPath(id), { revision });
    this.#unsaved.get(id)?.abandon();
    if (this.story.id === id) this.show(this.blank());
  }

  #watch(story) {
    story.addEventListener("status", () => {
      if (story.unsaved) this.#unsaved.set(story.id, story);
      else this.#unsaved.delete(story.id);
      this.#tell("unsaved");
    });
    for (const name of ["status", "choices", "revived", "replaced"]) {
      story.addEventListener(name, () => story === this.story && this.#tell(name === "replaced" ? "open" : name));
    }
    return story;
  }

  #tell(name) {
    this.dispatchEvent(new Event(name));
  }
}
