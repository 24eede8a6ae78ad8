// Building the page. Strings always become text nodes or attribute values, never markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat().filter(Boolean);

/** An attribute whose value is a function is an event listener. Falsy children are left out. */
export const el = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);

export const button = (attributes, ...children) => el("button", { type: "button", ...attributes }, ...children);

// A control that is replaced between the press and the release loses its click, so such fills wait.
let pressed = null;
const postponed = new Map();

function release() {
  pressed = null;
  for (const [container, children] of postponed) fill(container, ...children);
}

addEventListener("pointerdown", (event) => (pressed = event.button ? null : event.target), true);
addEventListener("click", release, true);
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(release), true);

/** Replace the children. Focus returns to the control with the same `data-key`, or else to the one now in its place. */
export function fill(container, ...children) {
  if (container.contains(pressed)) {
    postponed.set(container, children);
    return;
  }
  postponed.delete(container);
  const controls = () => [...container.querySelectorAll("[data-key]")];
  const focused = document.activeElement;
  const place = controls().indexOf(focused);
  container.replaceChildren(...present(children));
  if (place < 0) return;
  const now = controls();
  const heir = now.find((control) => control.dataset.key === focused.dataset.key) ?? now[place] ?? now.at(-1);
  heir?.focus({ preventScroll: true });
}

export function meter(share) {
  const bar = el("span", { class: "meter", "aria-hidden": "true" });
  bar.style.setProperty("--share", Math.max(0, Math.min(1, share)));
  return bar;
}

/** `call()` runs `action` once calls have paused for `delay` ms, but no later than `longest` ms after the first. */
export function debounced(action, delay, longest = Infinity) {
  let timer;
  let first;
  const cancel = () => {
    clearTimeout(timer);
    first = undefined;
  };
  const run = () => {
    cancel();
    action();
  };
  const call = (wait = delay) => {
    clearTimeout(timer);
    first ??= performance.now();
    timer = setTimeout(run, Math.min(wait, first + longest - performance.now()));
  };
  return Object.assign(call, { cancel });
}

/** Wrap an async `ask` so that `show` gets only the outcome of its latest call. */
export function latestOnly(ask, show, fail) {
  let calls = 0;
  return async (...values) => {
    const call = ++calls;
    try {
      const answer = await ask(...values);
      if (call === calls) show(answer, ...values);
    } catch (error) {
      if (call === calls) fail(error);
    }
  };
}

/** Show a modal dialog, and resolve with the value of the button that closed it, or "" for Escape. */
export function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}
