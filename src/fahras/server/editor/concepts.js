// The dialog for teaching the base a concept, or another name for one.

import * as api from "./api.js";
import { complete } from "./completion.js";
import { ask, byId, el, fill } from "./dom.js";
import { t } from "./i18n.js";
import { TYPES } from "./marks.js";
import { announce } from "./notices.js";

export function startConcepts(onAdded) {
  const [dialog, form, error] = ["concept", "concept-form", "concept-error"].map(byId);
  const fields = form.elements;
  let added = null;

  function showMode() {
    for (const mode of ["new", "alias"]) {
      const other = fields.mode.value !== mode;
      Object.assign(byId(`concept-${mode}`), { hidden: other, disabled: other });
    }
    error.textContent = "";
  }

  /** What to send, or null for an alias of a title that the base lacks, which would make a concept unasked. */
  async function entry() {
    const name = fields.label.value.trim();
    if (fields.mode.value === "new") {
      const aliases = fields.aliases.value.split(/[,،;؛]/).map((alias) => alias.trim());
      return {
        title: name,
        aliases: aliases.filter(Boolean),
        type: fields.type.value,
        description: fields.description.value,
      };
    }
    const title = fields.of.value.trim();
    const { concepts } = await api.get("concepts", { prefix: title });
    return concepts.some((concept) => concept.title === title) ? { title, aliases: [name] } : null;
  }

  async function submit(event) {
    event.preventDefault();
    byId("concept-add").disabled = true;
    try {
      const body = await entry();
      if (body) finish(await api.post("concepts", body));
      else error.textContent = t("pickFromList");
    } catch (problem) {
      error.textContent = api.explain(problem);
    }
    byId("concept-add").disabled = false;
  }

  function finish(concept) {
    added = concept;
    dialog.close();
    announce(t("conceptAdded", { label: fields.label.value.trim() }));
    onAdded();
  }

  complete(fields.of, { pick: (concept) => (fields.of.value = concept.title) });
  form.addEventListener("change", (event) => event.target.name === "mode" && showMode());
  form.addEventListener("submit", submit);
  byId("concept-cancel").addEventListener("click", () => dialog.close());

  /** Resolves with the concept, or with null if none was added. */
  return async function addConcept(name = "", type = "concept") {
    added = null;
    form.reset();
    fill(
      fields.type,
      TYPES.map((value) => el("option", { value }, t(`type_${value}`))),
    );
    fields.label.value = name;
    fields.type.value = type;
    showMode();
    await ask(dialog);
    return added;
  };
}
