// The editable text. Only the browser's own editing changes it, so the caret, input methods and undo are native.

import { el } from "./dom.js";
import { difference, firstWhere } from "./offsets.js";
import { directionOf } from "./spelling.js";

/** An empty last line shows only if one more line break follows it. `read` leaves that one out. */
const heldOpen = (text) => (text.endsWith("\n") ? `${text}\n` : text);

/** The text under `root`, and where each text node and line break starts in it. */
function read(root) {
  const pieces = [];
  let text = "";
  const endLine = () => {
    if (text && !text.endsWith("\n")) text += "\n";
  };
  const visit = (parent) => {
    for (const node of parent.childNodes) {
      if (node.nodeType === Node.TEXT_NODE || node.nodeName === "BR") {
        pieces.push({ node, start: text.length });
        text += node.data ?? "\n";
        continue;
      }
      // Dictation and some keyboards make a block of each line.
      const block = node.nodeName === "DIV" || node.nodeName === "P";
      if (block) endLine();
      visit(node);
      if (block) endLine();
    }
  };
  visit(root);
  return { pieces, text: text.endsWith("\n") ? text.slice(0, -1) : text };
}

/** Sends "edit", with the `difference` as its detail, and "load". */
export class Surface extends EventTarget {
  text = "";
  #pieces = [];

  constructor(element, scroller) {
    super();
    this.element = element;
    this.scroller = scroller;
    element.parentElement.addEventListener("input", (event) => event.target === this.element && this.#edited());
  }

  /** Show another document. A new element leaves the last one's undo history behind. */
  load(text) {
    const focused = document.activeElement === this.element;
    const lines = text.replace(/\r\n?/g, "\n");
    const fresh = this.element.cloneNode(false);
    if (lines) fresh.append(heldOpen(lines));
    this.element.replaceWith(fresh);
    this.element = fresh;
    this.#read();
    if (focused) this.focus();
    this.dispatchEvent(new Event("load"));
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  select(span) {
    this.focus();
    getSelection().setBaseAndExtent(...this.#position(span.start), ...this.#position(span.end));
  }

  /** As one step that can be undone. */
  replace(span, text) {
    this.select(span);
    const run = span.end === this.text.length ? heldOpen(text) : text;
    // insertText would make a block of each line; escaped text stays one run.
    document.execCommand(run ? "insertHTML" : "delete", false, el("div", {}, run).getHTML());
  }

  /** The selected span, or null if the selection is elsewhere. */
  get selection() {
    const selection = getSelection();
    const range = selection.rangeCount ? selection.getRangeAt(0) : null;
    if (!range || !this.element.contains(range.commonAncestorContainer)) return null;
    return {
      start: this.#offset(range.startContainer, range.startOffset),
      end: this.#offset(range.endContainer, range.endOffset),
    };
  }

  range({ start, end }) {
    const [[startContainer, startOffset], [endContainer, endOffset]] = [this.#position(start), this.#position(end)];
    return new StaticRange({ startContainer, startOffset, endContainer, endOffset });
  }

  /** Where a span is on the screen. */
  box({ start, end }) {
    const range = new Range();
    range.setStart(...this.#position(start));
    range.setEnd(...this.#position(end));
    return range.getBoundingClientRect();
  }

  reveal(span) {
    const [box, view] = [this.box(span), this.scroller.getBoundingClientRect()];
    if (box.top < view.top + 16 || box.bottom > view.bottom - 64) {
      this.scroller.scrollBy({ top: box.top - view.top - view.height / 3 });
    }
  }

  #read() {
    ({ text: this.text, pieces: this.#pieces } = read(this.element));
    const direction = directionOf(this.text);
    if (this.element.dir !== direction) this.element.dir = direction;
    this.element.classList.toggle("blank", !this.text);
  }

  #edited() {
    const before = this.text;
    this.#read();
    this.dispatchEvent(new CustomEvent("edit", { detail: difference(before, this.text) }));
  }

  #position(offset) {
    const piece = this.#pieces[firstWhere(this.#pieces.length, (at) => this.#pieces[at].start > offset) - 1];
    if (!piece) return [this.element, 0];
    const { node, start } = piece;
    if (node.nodeType === Node.TEXT_NODE) return [node, Math.min(offset - start, node.length)];
    return [node.parentNode, [...node.parentNode.childNodes].indexOf(node)];
  }

  #offset(container, offset) {
    const own = this.#pieces.find((piece) => piece.node === container);
    if (own) return Math.min(own.start + offset, this.text.length);
    const point = new Range();
    point.setStart(container, offset);
    const next = this.#pieces.find((piece) => piece.node.isConnected && point.comparePoint(piece.node, 0) >= 0);
    return Math.min(next?.start ?? Infinity, this.text.length);
  }
}
