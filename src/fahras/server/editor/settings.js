// What this browser remembers. Storage may be full or switched off, and the editor works without it.

import { parse } from "./json.js";

const PREFIX = "fahras.";

export function recall(name, otherwise = null) {
  try {
    return parse(localStorage.getItem(PREFIX + name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Returns whether it was stored. A value of null is forgotten. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function namesStarting(start) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX + start))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
