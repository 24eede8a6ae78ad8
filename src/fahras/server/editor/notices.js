// Short messages that come and go.

import { explain } from "./api.js";
import { button, byId, el } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";

const SHOWN_FOR = 5000;

/** A `lasting` notice stays until it is closed or replaced. */
export function announce(message, { lasting = false } = {}) {
  const close = button({ class: "tool", "aria-label": t("close"), click: () => notice.remove() }, icon("cross"));
  const notice = el("div", { class: "notice" }, el("p", {}, message), close);
  byId("notices").replaceChildren(notice);
  if (!lasting) setTimeout(() => notice.remove(), SHOWN_FOR);
}

export const complain = (error) => announce(explain(error), { lasting: true });

/** For screen readers only. */
export function say(message) {
  byId("spoken").textContent = message;
}
