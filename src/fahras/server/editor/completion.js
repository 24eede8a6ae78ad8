// A field that completes the names of the base's concepts.

import * as api from "./api.js";
import { debounced, el, fill, latestOnly } from "./dom.js";
import { t } from "./i18n.js";

const SHOWN = 6;

export const conceptSummary = ({ title, type, description }) => [
  el("b", {}, el("bdi", {}, title), el("small", { class: `type ${type}` }, t(`type_${type}`))),
  description && el("span", { dir: "auto" }, description.slice(0, 200)),
];

/** `pick` gets a concept. If given, `enter` gets the text as typed, and `create` a name for a new concept. */
export function complete(field, { pick, enter, create }) {
  const list = el("ul", { id: `${field.id}-options`, class: "completions", role: "listbox", tabindex: -1, hidden: "" });
  let options = [];
  let active = -1;
  const typed = () => field.value.trim();

  function show(now) {
    options = now;
    const item = ({ content, run }, at) =>
      el("li", { id: `${list.id}-${at}`, role: "option", click: () => finish(run) }, content);
    fill(list, options.map(item));
    list.hidden = !options.length;
    list.setAttribute("aria-label", t("completions"));
    field.setAttribute("aria-expanded", !list.hidden);
    activate(-1);
    if (options.length) list.scrollIntoView({ block: "nearest" });
  }

  function activate(at) {
    active = at;
    [...list.children].forEach((item, place) => item.setAttribute("aria-selected", place === at));
    if (at < 0) return field.removeAttribute("aria-activedescendant");
    field.setAttribute("aria-activedescendant", list.children[at].id);
    return list.children[at].scrollIntoView({ block: "nearest" });
  }

  function offer({ concepts }, text) {
    if (text !== typed() || document.activeElement !== field) return;
    const known = concepts.some((concept) => concept.title === text);
    const extra = (action, label) =>
      action && !known ? [{ content: t(label, { text }), run: () => action(text) }] : [];
    show([
      ...concepts.map((concept) => ({ content: conceptSummary(concept), run: () => pick(concept) })),
      ...extra(enter, "addAsTyped"),
      ...extra(create, "createConcept"),
    ]);
  }

  function finish(action) {
    lookSoon.cancel();
    show([]);
    action?.();
  }

  const look = latestOnly(
    (prefix) => api.get("concepts", { prefix, top: SHOWN }),
    offer,
    () => show([]),
  );
  const lookSoon = debounced(() => typed() && look(typed()), 120);

  field.addEventListener("input", () => {
    if (!typed()) show([]);
    activate(-1);
    lookSoon();
  });
  field.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const count = options.length;
    if (event.key === "ArrowDown" && count) activate((active + 1) % count);
    else if (event.key === "ArrowUp" && count) activate((Math.max(active, 0) + count - 1) % count);
    else if (event.key === "Escape" && count) finish();
    else if (event.key === "Enter" && active >= 0) finish(options[active].run);
    else if (event.key === "Enter" && enter && typed()) finish(() => enter(typed()));
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  field.addEventListener("blur", () => finish());
  // The field keeps the focus while an option is clicked.
  list.addEventListener("mousedown", (event) => event.preventDefault());

  const roles = {
    role: "combobox",
    autocomplete: "off",
    "aria-autocomplete": "list",
    "aria-expanded": false,
    "aria-controls": list.id,
  };
  for (const [name, value] of Object.entries(roles)) field.setAttribute(name, value);
  field.after(list);
}
