// Unsaved work, kept in this browser. Each page writes its own drafts, and takes over those whose page is gone.

import { namesStarting, recall, remember } from "./settings.js";

export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");

const PAGE = randomId();
let left = false;

// The lock is released when this page ends, even in a crash. Plain HTTP from another machine has no locks.
navigator.locks?.request(PAGE, () => new Promise(() => {})).catch(() => {});
// A reloaded page may start before the lock is released, so drafts also say that their page has left.
addEventListener("pagehide", () => (left = true));
addEventListener("pageshow", () => (left = false));

const nameOf = (id) => `draft.${PAGE}.${id}`;

/** Returns whether it was stored. */
export const keepDraft = (draft) => remember(nameOf(draft.id), { ...draft, page: PAGE, left, time: Date.now() });

export const dropDraft = (id) => remember(nameOf(id), null);

/** Give `adopt` each abandoned draft, newest first. One is forgotten once `adopt` says that it has been kept anew. */
export async function adoptDrafts(adopt) {
  const locks = await navigator.locks?.query().catch(() => null);
  const alive = new Set(locks?.held.map((lock) => lock.name));
  const abandoned = namesStarting("draft.")
    .map((name) => ({ name, draft: recall(name) }))
    .filter(({ draft }) => draft && draft.page !== PAGE && (draft.left || !alive.has(draft.page)))
    .sort((one, other) => other.draft.time - one.draft.time);
  for (const { name, draft } of abandoned) {
    // Storage may have room for only one copy.
    remember(name, null);
    if (!adopt(draft)) remember(name, draft);
  }
}
