// Telling the writer how saving goes, and asking when two versions meet.

import { explain } from "./api.js";
import { ask, button, byId, el, fill } from "./dom.js";
import { onLanguage, t } from "./i18n.js";
import { announce, say } from "./notices.js";
import { difference } from "./offsets.js";
import { countWords } from "./spelling.js";

const AROUND = 70;
const LONGEST = 400;

/** A version's text around the place where it departs from the other. */
function excerpt(text, other) {
  const change = difference(text, other);
  // Whole words, since an element inside a word may break its joining.
  const start = change.start - text.slice(Math.max(0, change.start - AROUND), change.start).match(/\S*$/)[0].length;
  const limit = Math.min(change.end, start + LONGEST);
  const end = text === other ? start : limit + text.slice(limit, limit + AROUND).match(/^\S*/)[0].length;
  const before = start > AROUND ? `…${text.slice(start - AROUND, start).replace(/^\S*/, "")}` : text.slice(0, start);
  const after = end + AROUND < text.length ? `${text.slice(end, end + AROUND).replace(/\S*$/, "")}…` : text.slice(end);
  return el("p", { class: "excerpt", dir: "auto" }, before, el("mark", {}, text.slice(start, end)), after);
}

function version({ title, text, choices }, other) {
  const accepted = [...(choices?.accepted_tags ?? []), ...(choices?.accepted_phrases ?? [])];
  return [
    el("b", { dir: "auto" }, title || t("untitled")),
    excerpt(text, other.text),
    el(
      "ul",
      { class: "labels" },
      accepted.map((label) => el("li", { dir: "auto" }, label)),
    ),
    el("small", {}, t("words", { count: countWords(text) })),
  ];
}

export function startSaving(shelf) {
  const warned = new WeakSet();
  let shown = {};

  async function resolve() {
    const story = shelf.story;
    fill(byId("mine"), version(story, story.rival));
    fill(byId("theirs"), version(story.rival, story));
    const winner = await ask(byId("conflict"));
    if (!winner || !story.rival) return;
    const copy = shelf.copy(winner === "mine" ? story.rival : story);
    copy.keep();
    // The other version goes to the index before it is overwritten there. One that is only here has its draft.
    if (winner === "mine") await copy.save();
    await story.settle(winner);
    await copy.save();
    announce(t("copyKept", { title: copy.title }));
  }

  function alarm({ status, problem, kept }) {
    const action = (label, click) => button({ class: "primary", click }, t(label));
    const safety = t(kept ? "draftKept" : "draftNotKept");
    // A dialog that opened by itself would swallow what is being typed.
    if (status === "conflict") return [el("p", {}, t("conflictAlarm")), action("compare", resolve)];
    if (status === "waiting") return [el("p", {}, `${explain(problem)} ${safety} ${t("willRetry")}`)];
    if (status !== "failed") return [];
    return [el("p", {}, `${explain(problem)} ${safety}`), action("retry", () => shelf.story.save())];
  }

  function render() {
    const { status, kept } = shelf.story;
    const troubled = !byId("alarm").hidden;
    shown = { status, kept };
    byId("saved").dataset.status = status;
    byId("saved").textContent = t(`status_${status}`);
    const parts = alarm(shelf.story);
    byId("alarm").hidden = !parts.length;
    fill(byId("alarm"), parts);
    if (troubled && status === "saved") say(t("status_saved"));
  }

  function warnOfOthers() {
    const stuck = (story) =>
      story !== shelf.story && ["conflict", "failed"].includes(story.status) && !warned.has(story);
    for (const story of shelf.unsaved.filter(stuck)) {
      warned.add(story);
      announce(t("leftUnsaved", { title: story.title || t("untitled") }), { lasting: true });
    }
  }

  const changed = () => ["status", "kept"].some((name) => shown[name] !== shelf.story[name]);
  shelf.addEventListener("status", () => changed() && render());
  shelf.addEventListener("open", render);
  shelf.addEventListener("unsaved", warnOfOthers);
  shelf.addEventListener("revived", () => announce(t("revived"), { lasting: true }));
  onLanguage(render);
  render();
}
