// Line icons on a grid of 24.

import { svg } from "./dom.js";

const PATHS = {
  write: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  structure:
    "M9 6a3 3 0 1 0 6 0 3 3 0 1 0-6 0M3 18a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M16 18a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M10.5 8.7l-3.8 7M13.5 8.7l3.8 7M8 18h8",
  archive: "M3.5 5h17v4h-17zM5 9v10h14V9M10 13h4",
  plus: "M12 5v14M5 12h14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  undo: "M8.5 5L4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H10",
  redo: "M15.5 5L20 9.5 15.5 14M20 9.5H9.5a5 5 0 0 0 0 10H14",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.3 15.3L20 20",
  open: "M3.5 19V5.5h6l2 2.5h7v3M3.5 19l3-8h15l-3 8z",
  export: "M12 4v11M7.5 10.5L12 15l4.5-4.5M4.5 16v3.5h15V16",
  hash: "M10 4L8 20M16 4l-2 16M4.5 9H20M4 15h15.5",
  smaller: "M4 18l4-10 4 10M5.3 15h5.4M15 11h6",
  larger: "M2 19L7.5 5 13 19M3.8 14.5h7.4M15.5 9h7M19 5.5v7",
  theme: "M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0M12 4v16M12 8.5l3.5-3.5M12 13l6.2-6M12 17.5l7.8-7.5",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  remove: "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l1 12.5h9l1-12.5M10.3 11v5M13.7 11v5",
  swap: "M4 8h15M15.5 4.5L19 8l-3.5 3.5M20 16H5M8.5 12.5L5 16l3.5 3.5",
  tag: "M4 4h7.5l8.5 8.5-7.5 7.5L4 11.5zM8.3 8.3h.1",
  folder: "M3.5 19V5.5h6l2 2.5h9v11z",
  link: "M14 4.5h5.5V10M19.5 4.5L11 13M17.5 14v5.5h-13v-13H10",
};

export const icon = (name) =>
  svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );

export function drawIcons() {
  for (const element of document.querySelectorAll("[data-icon]")) element.prepend(icon(element.dataset.icon));
}
