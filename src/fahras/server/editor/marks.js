// Marks over the text. They are highlights, not elements, so they cannot break the joining of letters or the caret.

import { debounced } from "./dom.js";
import { firstWhere } from "./offsets.js";

export const TYPES = ["person", "place", "organization", "work", "event", "concept"];
// Later layers paint over earlier ones.
const LAYERS = [...TYPES, "evidence", "spot", "match", "current"];
// With more marks than this, only those near the screen are painted.
const MANY = 300;

export class Marks {
  #surface;
  #spans = new Map(LAYERS.map((layer) => [layer, []]));
  #waiting = false;

  constructor(surface) {
    this.#surface = surface;
    LAYERS.forEach((layer, priority) => CSS.highlights.set(layer, Object.assign(new Highlight(), { priority })));
    const moved = debounced(() => this.#repaint(), 60, 120);
    surface.scroller.addEventListener("scroll", () => moved(), { passive: true });
    new ResizeObserver(() => moved()).observe(surface.element.parentElement);
  }

  set(layer, spans) {
    this.#spans.set(layer, spans);
    this.#repaint();
  }

  #repaint() {
    if (this.#waiting) return;
    this.#waiting = true;
    requestAnimationFrame(() => {
      this.#waiting = false;
      this.#paint();
    });
  }

  #paint() {
    const count = [...this.#spans.values()].reduce((sum, spans) => sum + spans.length, 0);
    const [from, to] = count > MANY ? this.#nearScreen() : [0, Infinity];
    for (const [layer, spans] of this.#spans) {
      const highlight = CSS.highlights.get(layer);
      highlight.clear();
      for (const span of spans) if (span.end > from && span.start < to) highlight.add(this.#surface.range(span));
    }
  }

  #nearScreen() {
    const { text, scroller } = this.#surface;
    const view = scroller.getBoundingClientRect();
    const step = 256;
    const top = (offset) => {
      // White space may have no box, so measure the next visible character.
      const start = offset + Math.max(0, text.slice(offset, offset + step).search(/\S/));
      return this.#surface.box({ start, end: start + 1 }).top;
    };
    const firstBelow = (height) => step * firstWhere(Math.ceil(text.length / step), (at) => top(at * step) > height);
    return [firstBelow(view.top - view.height / 2) - step, firstBelow(view.bottom + view.height / 2)];
  }
}
