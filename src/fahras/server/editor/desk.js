// Ties the title and the text on the page to the open story.

import { byId, debounced } from "./dom.js";
import { onLanguage, t } from "./i18n.js";
import { countWords, directionOf } from "./spelling.js";

export function startDesk(shelf, surface) {
  const title = byId("title");

  function renderWords() {
    byId("words").textContent = t("words", { count: countWords(surface.text) });
  }

  const renderWordsSoon = debounced(renderWords, 200, 1000);

  function render() {
    const direction = directionOf(title.value + surface.text.slice(0, 2000));
    if (title.dir !== direction) title.dir = direction;
    byId("welcome").hidden = Boolean(surface.text || title.value);
    document.title = title.value ? `${title.value} · ${t("name")}` : t("name");
  }

  shelf.addEventListener("open", () => {
    title.value = shelf.story.title;
    surface.load(shelf.story.text);
    render();
    renderWords();
  });
  surface.addEventListener("edit", () => {
    shelf.story.change({ text: surface.text });
    render();
    renderWordsSoon();
  });
  title.addEventListener("input", () => {
    shelf.story.change({ title: title.value.replaceAll("\n", " ") });
    render();
  });
  title.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    surface.select({ start: 0, end: 0 });
  });
  for (const command of ["undo", "redo"]) {
    // The caret stays where it is.
    byId(command).addEventListener("mousedown", (event) => event.preventDefault());
    byId(command).addEventListener("click", () => document.execCommand(command));
  }
  for (const draw of [render, renderWords]) {
    onLanguage(draw);
    draw();
  }
}
