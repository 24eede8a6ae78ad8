// The panel beside the text: its tabs, its folding on a phone, and word of the analysis and the base.

import * as api from "./api.js";
import { byId } from "./dom.js";
import { onLanguage, t } from "./i18n.js";

export function fold(folded) {
  byId("panel").classList.toggle("folded", folded);
  byId("fold").setAttribute("aria-expanded", !folded);
}

/** A tab's page gets a "shown" event. */
function startTabs(onSwitch) {
  const tabs = [...byId("tabs").children];
  const select = (chosen) => {
    for (const tab of tabs) {
      const page = byId(tab.getAttribute("aria-controls"));
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      page.hidden = tab !== chosen;
      if (!page.hidden) page.dispatchEvent(new Event("shown"));
    }
  };
  for (const [at, tab] of tabs.entries()) {
    tab.addEventListener("click", () => {
      fold(false);
      if (tab.ariaSelected === "true") return;
      onSwitch();
      select(tab);
      byId("panel-body").scrollTop = 0;
    });
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key] * (document.dir === "rtl" ? -1 : 1);
      if (!step) return;
      const next = tabs.at((at + step) % tabs.length);
      next.focus();
      next.click();
    });
  }
  select(tabs[0]);
}

/** Returns a function that reads the base's description again. */
export function startPanel(analysis, review) {
  let base = null;

  function render() {
    byId("panel").setAttribute("aria-busy", analysis.stale);
    const trouble = analysis.problem ? t("analysisFailed", { reason: api.explain(analysis.problem) }) : "";
    if (byId("trouble").textContent !== trouble)
      Object.assign(byId("trouble"), { hidden: !trouble, textContent: trouble });
  }

  function renderBase() {
    if (!base) return;
    const size = t("concepts", { count: base.concepts });
    byId("base").textContent = [
      t(base.starter ? "starterBase" : "ownBase", { name: base.name, size }),
      base.credit,
    ].join(" ");
  }

  async function describeBase() {
    base = (await api.get("info").catch(() => null))?.base ?? base;
    renderBase();
  }

  startTabs(() => review.choose(null));
  byId("fold").addEventListener("click", () => fold(!byId("panel").classList.contains("folded")));
  // A phone's keyboard needs the room.
  byId("scroller").addEventListener("click", (event) => event.target.closest("#text, #title") && fold(true));
  analysis.addEventListener("state", render);
  onLanguage(render);
  onLanguage(renderBase);
  describeBase();
  return describeBase;
}
