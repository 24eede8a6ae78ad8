// The page's own words, in Arabic or English.

import { recall, remember } from "./settings.js";
import ar from "./strings-ar.js";
import en from "./strings-en.js";

const STRINGS = { ar, en };
const listeners = [];
let formats;

export let language = recall("language") === "en" ? "en" : "ar";

/** A string with plural forms is chosen by `values.count`. Inserted text is isolated, to keep its own direction. */
export function t(key, values = {}) {
  const entry = STRINGS[language][key];
  const string = typeof entry === "object" ? (entry[formats.plurals.select(values.count)] ?? entry.other) : entry;
  return string.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? number(values[name]) : `\u2068${values[name]}\u2069`,
  );
}

export const number = (value) => formats.number.format(value);
export const decimal = (value) => formats.decimal.format(value);
export const percent = (value) => formats.percent.format(value);
export const moment = (time) => formats.moment.format(new Date(time));
export const day = (date) => formats.day.format(new Date(date));

export const onLanguage = (listener) => listeners.push(listener);

export function setLanguage(code) {
  language = code;
  remember("language", code);
  const locale = code === "ar" ? "ar-u-nu-latn" : "en-GB";
  formats = {
    plurals: new Intl.PluralRules(locale),
    number: new Intl.NumberFormat(locale),
    decimal: new Intl.NumberFormat(locale, { minimumFractionDigits: 1, maximumFractionDigits: 1 }),
    percent: new Intl.NumberFormat("en", { style: "percent" }),
    moment: new Intl.DateTimeFormat(locale, { dateStyle: "long", timeStyle: "short" }),
    day: new Intl.DateTimeFormat(locale, { dateStyle: "long", timeZone: "UTC" }),
  };
  Object.assign(document.documentElement, { lang: code, dir: code === "ar" ? "rtl" : "ltr" });
  translatePage();
  for (const listener of listeners) listener();
}

function translatePage() {
  for (const element of document.querySelectorAll("[data-text], [data-label], [data-hint], [data-tip]")) {
    const { text, label, hint, tip } = element.dataset;
    if (text) element.textContent = t(text);
    if (label || tip) element.setAttribute("aria-label", t(label || tip));
    if (tip) element.title = t(tip);
    if (hint) element.setAttribute("placeholder", t(hint));
  }
}
