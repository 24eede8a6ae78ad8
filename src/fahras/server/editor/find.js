// Find and replace.

import { byId } from "./dom.js";
import { onLanguage, t } from "./i18n.js";
import { announce } from "./notices.js";
import { occurrences } from "./spelling.js";

export function startFind(surface, marks) {
  const [bar, query, replacement, exact] = ["find", "find-query", "find-replacement", "find-exact"].map(byId);
  let matches = [];
  let current = 0;
  // The current match is the first at or after this offset.
  let from = 0;

  function search() {
    matches = bar.hidden ? [] : occurrences(surface.text, query.value, exact.checked);
    current = Math.max(
      0,
      matches.findIndex((match) => match.start >= from),
    );
    marks.set("match", matches);
    marks.set("current", matches.slice(current, current + 1));
    const place = { place: current + 1, count: matches.length };
    byId("find-count").textContent = query.value && (matches.length ? t("matchOf", place) : t("noMatch"));
  }

  function goTo(offset) {
    from = offset;
    search();
    if (matches.length) surface.reveal(matches[current]);
  }

  const step = (by) => matches.length && goTo(matches.at((current + by) % matches.length).start);

  function show(shown) {
    bar.hidden = !shown;
    byId("find-toggle").setAttribute("aria-expanded", shown);
  }

  function open() {
    const selection = surface.selection;
    const selected = selection ? surface.text.slice(selection.start, selection.end) : "";
    if (selected && selected.length <= query.maxLength && !selected.includes("\n")) query.value = selected;
    show(true);
    query.select();
    query.focus();
    goTo(selection?.start ?? 0);
  }

  function close() {
    show(false);
    if (matches.length && document.activeElement !== surface.element) surface.select(matches[current]);
    else surface.focus();
    search();
  }

  function replaceOne() {
    const [match, control] = [matches[current], document.activeElement];
    if (!match) return;
    surface.replace(match, replacement.value);
    control.focus();
    goTo(match.start + replacement.value.length);
  }

  function replaceAll() {
    const count = matches.length;
    if (!count) return;
    const between = (match, at) => surface.text.slice(match.end, matches[at + 1]?.start ?? match.end);
    const text = matches.map((match, at) => replacement.value + between(match, at)).join("");
    const top = surface.scroller.scrollTop;
    surface.replace({ start: matches[0].start, end: matches.at(-1).end }, text);
    surface.scroller.scrollTop = top;
    announce(t("replaced", { count }));
  }

  const onEnter = (action) => (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    action(event);
  };
  query.addEventListener(
    "keydown",
    onEnter((event) => step(event.shiftKey ? -1 : 1)),
  );
  replacement.addEventListener("keydown", onEnter(replaceOne));
  for (const control of [query, exact]) control.addEventListener("input", () => goTo(from));
  for (const change of ["edit", "load"]) surface.addEventListener(change, search);
  byId("find-toggle").addEventListener("click", () => (bar.hidden ? open() : close()));
  byId("find-next").addEventListener("click", () => step(1));
  byId("find-previous").addEventListener("click", () => step(-1));
  byId("find-close").addEventListener("click", close);
  byId("replace-one").addEventListener("click", replaceOne);
  byId("replace-all").addEventListener("click", replaceAll);
  byId("desk").addEventListener("keydown", (event) => event.key === "Escape" && !bar.hidden && close());
  onLanguage(search);
  return open;
}
