// Opening files, and exporting.

import * as api from "./api.js";
import { ask, byId, el } from "./dom.js";
import { t } from "./i18n.js";
import { announce, complain } from "./notices.js";

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const fileName = (story) => (story.title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [story.id]).slice(0, 10).join("-");

/** `begin` opens a new document with a title and a text. Returns a function that asks for a file. */
export function startFiles(shelf, begin) {
  const picker = byId("file");

  async function open(file) {
    const form = new FormData();
    form.append("file", file);
    const read = await api.post("extract", form).catch(complain);
    if (!read) return;
    if (!read.text.trim() && !read.title) announce(t("emptyFile", { name: file.name }));
    else begin({ title: read.title || file.name.replace(/\.\w+$/, ""), text: read.text });
  }

  async function save(what) {
    const { story } = shelf;
    // Text needs no service, so work can be taken out while that is down.
    if (what === "text") {
      const text = [story.title, story.text].filter(Boolean).join("\n\n");
      return download(new Blob([text], { type: "text/plain;charset=utf-8" }), `${fileName(story)}.txt`);
    }
    await shelf.saveAll();
    if (what === "json" && story.unsaved) return announce(t("saveFirst"), { lasting: true });
    const [path, name] = {
      json: [`${api.documentPath(story.id)}/export`, `${fileName(story)}.json`],
      training: ["export/training", "fahras-training.jsonl"],
      archive: ["export", "fahras-archive.jsonl"],
    }[what];
    const blob = await api.file(path);
    return blob.size ? download(blob, name) : announce(t(what === "training" ? "noTraining" : "no_documents"));
  }

  async function offerExports(withDocument) {
    byId("export-document").hidden = !withDocument;
    const what = await ask(byId("exports"));
    if (what) await save(what).catch(complain);
  }

  picker.addEventListener("change", () => {
    const [file] = picker.files;
    picker.value = "";
    if (file) open(file);
  });
  const carriesFiles = (event) =>
    event.dataTransfer.types.includes("Files") && !event.dataTransfer.types.includes("text/html");
  addEventListener("dragover", (event) => carriesFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
  for (const id of ["open", "open-first"]) byId(id).addEventListener("click", () => picker.click());
  byId("export").addEventListener("click", () => offerExports(shelf.story.status !== "new"));
  byId("export-archive").addEventListener("click", () => offerExports(false));
  return () => picker.click();
}
