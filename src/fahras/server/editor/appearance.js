// The theme, the text size and the language switch.

import { byId } from "./dom.js";
import { language, setLanguage } from "./i18n.js";
import { recall, remember } from "./settings.js";

const SIZES = [15, 17, 19, 21, 24, 28, 34];
const root = document.documentElement;
let size = recall("size", innerWidth < 600 ? 19 : 21);

function resize(steps) {
  size = SIZES[SIZES.indexOf(size) + steps] ?? size;
  root.style.setProperty("--text-size", `${size / 16}rem`);
  if (steps) remember("size", size);
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = theme === system ? "" : theme;
  remember("theme", root.dataset.theme);
}

export function startAppearance() {
  root.dataset.theme = recall("theme", "");
  resize(0);
  setLanguage(language);
  byId("smaller").addEventListener("click", () => resize(-1));
  byId("larger").addEventListener("click", () => resize(1));
  byId("theme").addEventListener("click", switchTheme);
  byId("language").addEventListener("click", () => setLanguage(language === "ar" ? "en" : "ar"));
}
