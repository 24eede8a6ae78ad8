// The stored documents that are most like the open one.

import * as api from "./api.js";
import { byId, el, fill, latestOnly } from "./dom.js";
import { hitCard } from "./hits.js";
import { onLanguage, t } from "./i18n.js";

export function startSimilar(shelf) {
  const page = byId("similar");
  const note = (text) => fill(page, el("p", { class: "note" }, text));
  const load = latestOnly(
    async (story) => (story.revision ? (await api.get(`${api.documentPath(story.id)}/similar`, { top: 8 })).hits : []),
    (hits) => (hits.length ? fill(page, hits.map((hit) => hitCard(hit))) : note(t("no_similar"))),
    (error) => note(api.explain(error)),
  );
  const refresh = () => page.hidden || load(shelf.story);

  page.addEventListener("shown", refresh);
  shelf.addEventListener("open", () => {
    fill(page);
    refresh();
  });
  shelf.addEventListener("status", () => shelf.story.status === "saved" && refresh());
  onLanguage(refresh);
}
