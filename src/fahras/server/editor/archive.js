// The list of documents, and search. The address holds the query and the filters.

import * as api from "./api.js";
import { ask, button, byId, debounced, el, fill, latestOnly } from "./dom.js";
import { hitCard } from "./hits.js";
import { number, onLanguage, t } from "./i18n.js";
import { icon } from "./icons.js";
import { announce, complain } from "./notices.js";
import { address, rewrite, route } from "./routes.js";

const PAGE = 20;
const FACETS = 14;
const TAGS_OF_A_HIT = 6;
const FIELDS = ["query", "since", "until", "sort"];

/** Without a query or a filter, the latest changed come first. */
async function find(request, offset) {
  const searching = Boolean(request.query.trim() || request.tag.length || request.since || request.until);
  const search = (top) => api.get("search", { ...request, top, offset, count: "tags", revisions: searching });
  if (searching) {
    const { hits, revisions, ...rest } = await search(PAGE);
    return { searching, hits: hits.map((hit) => ({ ...hit, revision: revisions[hit.id] })), ...rest };
  }
  const [{ documents, total }, { counts }] = await Promise.all([
    api.get("documents", { top: PAGE, offset }),
    search(1),
  ]);
  return { searching, hits: documents, total, counts };
}

export function startArchive(shelf) {
  let tags = [];
  let found = null;

  const request = () => ({ ...Object.fromEntries(FIELDS.map((name) => [name, byId(name).value])), tag: tags });

  const load = latestOnly(
    (offset) => find(request(), offset),
    (page, offset) => {
      const earlier = offset ? found.hits : [];
      const seen = new Set(earlier.map((hit) => hit.id));
      const hits = [...earlier, ...page.hits.filter((hit) => !seen.has(hit.id))];
      found = { ...page, hits, next: offset + PAGE };
      render();
      if (offset) byId("hits").querySelectorAll("h3 a")[earlier.length]?.focus();
    },
    (error) => {
      byId("hits").removeAttribute("aria-busy");
      complain(error);
    },
  );

  function search() {
    searchSoon.cancel();
    if (route().view !== "archive") return;
    const { sort, ...rest } = request();
    rewrite(address("archive", { ...rest, sort: sort === "date" ? sort : "" }));
    byId("to-archive").href = location.hash;
    byId("hits").setAttribute("aria-busy", true);
    load(0);
  }

  const searchSoon = debounced(search, 200);

  function tagButton(label, key, count) {
    const on = tags.includes(label);
    const click = () => {
      tags = on ? tags.filter((tag) => tag !== label) : [...tags, label];
      search();
    };
    const attributes = { class: "facet", "aria-pressed": on, "data-key": `${key} ${label}`, click };
    return button(attributes, el("bdi", {}, label), count !== undefined && el("small", {}, number(count)));
  }

  async function remove(hit) {
    const title = hit.title || t("untitled");
    byId("removal-title").textContent = t("removeTitle", { title });
    if (!(await ask(byId("removal")))) return;
    await shelf.remove(hit.id, hit.revision).then(() => announce(t("removed", { title })), complain);
    search();
  }

  function card(hit) {
    const label = `${t("remove")}: ${hit.title || t("untitled")}`;
    const attributes = { class: "tool", title: t("remove"), "aria-label": label, "data-key": `remove ${hit.id}` };
    const labels = hit.tags.slice(0, TAGS_OF_A_HIT).map((tag) => tagButton(tag, hit.id));
    return hitCard(hit, el("div", {}, labels), button({ ...attributes, click: () => remove(hit) }, icon("remove")));
  }

  function render() {
    if (!found) return;
    const { hits, total, counts, searching, next } = found;
    const commonest = Object.entries(counts.tags ?? {}).sort((one, other) => other[1] - one[1]);
    const facets = new Map([...tags.map((tag) => [tag, total]), ...commonest.slice(0, FACETS)]);
    const none = el("p", { class: "note" }, t("no_facets"));
    fill(byId("facets"), facets.size ? [...facets].map(([tag, count]) => tagButton(tag, "facet", count)) : none);
    byId("total").textContent = t(searching ? "results" : "documents", { count: total });
    byId("sort").hidden = !searching;
    byId("more").hidden = next >= total;
    byId("hits").removeAttribute("aria-busy");
    fill(
      byId("hits"),
      hits.length ? hits.map(card) : el("p", { class: "note empty" }, t(searching ? "no_hits" : "no_documents")),
    );
  }

  function renderDrafts() {
    if (byId("archive").hidden) return;
    const link = (story) =>
      el("a", { href: address("write", { id: story.id }) }, el("bdi", {}, story.title || t("untitled")));
    const stuck = shelf.unsaved.filter((story) => story.status !== "saving");
    fill(
      byId("drafts"),
      stuck.map((story) => el("p", { class: "alarm" }, link(story), t(`status_${story.status}`))),
    );
  }

  byId("query").addEventListener("input", () => searchSoon());
  for (const name of FIELDS.slice(1)) byId(name).addEventListener("change", search);
  byId("search").addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
  byId("more").addEventListener("click", () => load(found.next));
  shelf.addEventListener("unsaved", renderDrafts);
  onLanguage(render);
  onLanguage(renderDrafts);

  return async function show() {
    const { parameters } = route();
    for (const name of FIELDS) byId(name).value = parameters.get(name) ?? "";
    byId("sort").value ||= "relevance";
    tags = parameters.getAll("tag");
    byId("hits").setAttribute("aria-busy", true);
    await shelf.saveAll();
    renderDrafts();
    search();
  };
}
