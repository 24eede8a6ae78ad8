// The stored documents that are most like the open one.

import * as api from "./api.js";
import { byId, el, fill, latestOnly } from "./dom.js";
import { hitCard } from "./hits.js";
import { onLanguage, t } from "./i18n.js";

// Of the best score. Below it, documents share only a stray word or two.
const LEAST_SHARE = 0.2;

export function startSimilar(shelf) {
  const page = byId("similar");
  const note = (text) => fill(page, el("p", { class: "note" }, text));
  const load = latestOnly(
    async (story) => (story.revision ? (await api.get(`${api.documentPath(story.id)}/similar`, { top: 8 })).hits : []),
    (hits) => {
      const close = hits.filter((hit) => hit.score >= LEAST_SHARE * hits[0].score);
      if (close.length)
        fill(
          page,
          close.map((hit) => hitCard(hit)),
        );
      else note(t("no_similar"));
    },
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
