// Puts the editor together, and follows the address.

import { Analysis } from "./analysis.js";
import { useToken } from "./api.js";
import { startAppearance } from "./appearance.js";
import { startArchive } from "./archive.js";
import { startConcepts } from "./concepts.js";
import { startContext } from "./context.js";
import { startDesk } from "./desk.js";
import { byId, latestOnly } from "./dom.js";
import { startEntities } from "./entities.js";
import { EXAMPLE } from "./example.js";
import { startFiles } from "./files.js";
import { startFind } from "./find.js";
import { drawIcons } from "./icons.js";
import { Marks } from "./marks.js";
import { complain } from "./notices.js";
import { fold, startPanel } from "./panel.js";
import { Review } from "./review.js";
import { VIEWS, address, rewrite, route } from "./routes.js";
import { startSaving } from "./saving.js";
import { startSenses } from "./senses.js";
import { Shelf } from "./shelf.js";
import { startSimilar } from "./similar.js";
import { startStructure } from "./structure.js";
import { startSuggestions } from "./suggestions.js";
import { Surface } from "./surface.js";

function takeTokenFromAddress() {
  if (!location.hash.startsWith("#token=")) return;
  useToken(new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token"));
  rewrite("#write");
}

takeTokenFromAddress();
drawIcons();
startAppearance();

if (!CSS.highlights || !document.body.getHTML || !JSON.rawJSON) {
  byId("outdated").hidden = false;
  throw new Error("This browser is too old for the editor.");
}

const shelf = new Shelf();
const surface = new Surface(byId("text"), byId("scroller"));
const marks = new Marks(surface);
const analysis = new Analysis(surface, byId("title"));
const review = new Review(shelf, analysis, surface, marks);

startDesk(shelf, surface);
startSaving(shelf);
startSimilar(shelf);
const describeBase = startPanel(analysis, review);
const addConcept = startConcepts(() => {
  analysis.again(0);
  describeBase();
});
const dialogs = { addConcept, pickSense: startSenses(review, addConcept) };
startSuggestions(review, addConcept);
startEntities(review, dialogs);
startContext(review, surface, dialogs);
const openFind = startFind(surface, marks);
const openFile = startFiles(shelf, (fields) => begin(shelf.add(fields)));
const pages = { archive: startArchive(shelf), structure: startStructure(shelf, surface, showInText) };

/** A story has an address once there is something to come back to. */
const addressOf = (view) => address(view, { id: shelf.story.status === "new" ? "" : shelf.story.id });

function updateAddresses() {
  for (const view of ["write", "structure"]) byId(`to-${view}`).setAttribute("href", addressOf(view));
  const { view, parameters } = route();
  // An address that names something else is one that the page is on its way to.
  const ours = view !== "archive" && !byId(view).hidden && [null, shelf.story.id].includes(parameters.get("id"));
  if (ours) rewrite(addressOf(view));
}

function showView(shown) {
  for (const view of VIEWS) {
    byId(view).hidden = view !== shown;
    byId(`to-${view}`).ariaCurrent = view === shown ? "page" : null;
  }
  updateAddresses();
  pages[shown]?.();
}

function arrive(story, view) {
  const other = story !== shelf.story;
  shelf.show(story);
  showView(view);
  if (other) surface.scroller.scrollTop = 0;
  if (view === "write" && (other || !story.text) && matchMedia("(pointer: fine)").matches) surface.focus();
}

const travel = latestOnly(
  ({ view, parameters }) => {
    const id = parameters.get("id");
    if (view === "archive" || (!id && shelf.story.status === "new")) return shelf.story;
    return id ? shelf.fetch(id) : shelf.blank();
  },
  (story, { view }) => arrive(story, view),
  (error) => {
    complain(error);
    rewrite(addressOf("write"));
    arrive(shelf.story, "write");
  },
);

function follow() {
  takeTokenFromAddress();
  return travel(route());
}

function begin(story) {
  const replacing = shelf.story.status === "new" && route().view === "write";
  shelf.show(story);
  if (replacing) rewrite(addressOf("write"));
  else history.pushState(null, "", addressOf("write"));
  surface.scroller.scrollTop = 0;
  return follow();
}

function showInText(spans) {
  history.pushState(null, "", addressOf("write"));
  showView("write");
  marks.set("spot", spans);
  if (spans.length) surface.reveal(spans[0]);
  surface.scroller.focus();
}

byId("new").addEventListener("click", () => begin(shelf.blank()));
byId("example").addEventListener("click", () => {
  begin(shelf.add(EXAMPLE));
  fold(false);
});
shelf.addEventListener("status", updateAddresses);
addEventListener("hashchange", follow);
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || document.querySelector("dialog[open]"))
    return;
  const writing = !byId("write").hidden;
  const actions = { s: () => shelf.story.save(), o: openFile, f: writing && openFind };
  // On an Arabic layout the key's place says what it is.
  const action =
    actions[/^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});

await shelf.recover();
await follow();
