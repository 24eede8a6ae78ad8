// Addresses: #write?id=…, #structure?id=… and #archive?query=…&tag=….

import { queryString } from "./api.js";

export const VIEWS = ["write", "structure", "archive"];

export const address = (view, parameters = {}) => `#${view}${queryString(parameters)}`;

export function route() {
  const [, view, query] = location.hash.match(/^#?([^?]*)\??(.*)/s);
  return { view: VIEWS.includes(view) ? view : "write", parameters: new URLSearchParams(query) };
}

/** Change the address without going anywhere. */
export function rewrite(hash) {
  if (location.hash !== hash) history.replaceState(null, "", hash);
}
