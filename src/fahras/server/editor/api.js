// Calls to the service, and the token that it may ask for.

import { ask, byId } from "./dom.js";
import { t } from "./i18n.js";
import { parse } from "./json.js";
import { recall, remember } from "./settings.js";

const PATIENCE = 120_000;
// Browsers finish a request after its page has closed only if it is this small.
const KEEPALIVE_BYTES = 60_000;

/** `status` is 0 when the service did not answer. */
export class Problem extends Error {
  constructor(status, { detail = "", revision } = {}) {
    super(detail);
    Object.assign(this, { status, revision });
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return [0, 429].includes(this.status) || this.status >= 500;
  }
}

export function explain(error) {
  if (!(error instanceof Problem)) throw error;
  const known = { 0: "unreachable", 401: "tokenNeeded", 404: "notFound", 409: "changedElsewhere", 503: "busy" };
  if (error.status in known) return t(known[error.status]);
  return t(error.status === 413 ? "tooLarge" : "refused", { detail: error.message || String(error.status) });
}

/** The service refuses NUL and half a surrogate pair. Each becomes one other character, so offsets hold. */
export const sendable = (text) => text.toWellFormed().replaceAll("\0", "\uFFFD");

let token = recall("token");
let asking = null;

export function useToken(value) {
  token = /^[ -~]+$/.test(value) ? value.trim() : null;
  remember("token", token);
}

async function askForToken() {
  const field = byId("token-value");
  byId("token-error").textContent = token ? t("tokenWrong") : "";
  const entered = await ask(byId("token"));
  if (entered) useToken(field.value);
  field.value = "";
  asking = null;
  return entered;
}

async function send(method, path, body) {
  const [used, json] = [token, body && !(body instanceof FormData)];
  const strings = (_, value) => (typeof value === "string" ? sendable(value) : value);
  const content = json ? new TextEncoder().encode(JSON.stringify(body, strings)) : body;
  const response = await fetch(`api/${path}`, {
    method,
    body: content,
    headers: { ...(json && { "Content-Type": "application/json" }), ...(used && { Authorization: `Bearer ${used}` }) },
    cache: "no-store",
    keepalive: method === "PUT" && document.hidden && content.length < KEEPALIVE_BYTES,
    signal: method === "GET" && path.startsWith("export") ? null : AbortSignal.timeout(PATIENCE),
  }).catch(noAnswer);
  if (response.ok) return response;
  if (response.status === 401 && (used !== token || (await (asking ??= askForToken()))))
    return send(method, path, body);
  throw new Problem(response.status, await response.json().catch(() => ({})));
}

function noAnswer() {
  throw new Problem(0);
}

/** A list repeats its name, and an empty value is left out. */
export function queryString(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const query = new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== "")).toString();
  return query && `?${query}`;
}

const json = async (...request) => (await send(...request)).text().then(parse).catch(noAnswer);

export const get = (path, parameters = {}) => json("GET", path + queryString(parameters));
export const post = (path, body) => json("POST", path, body);
export const put = (path, body) => json("PUT", path, body);
export const remove = (path, parameters) => send("DELETE", path + queryString(parameters));
export const file = async (path) => (await send("GET", path)).blob().catch(noAnswer);
export const documentPath = (id) => `documents/${encodeURIComponent(id)}`;
