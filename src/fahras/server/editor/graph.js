// Draws a text's strongest terms and the edges among them.

import { el, fill, svg } from "./dom.js";
import { t } from "./i18n.js";
import { layOut } from "./layout.js";

const LONGEST_LABEL = 26;
const LEADING = 5;
// A term that is joined to everything would hide the rest.
const EDGES_OF_A_TERM = 3;

/** The heaviest few edges of each node, one for each pair. Those from a dictionary say more than word order. */
function strongest(edges, count) {
  const rank = (edge) => edge.weight + (edge.kind === "order" ? 0 : 1);
  const among = edges.filter(({ source, target }) => source < count && target < count && source !== target);
  const ranked = among.sort((one, other) => rank(other) - rank(one));
  const byPair = Map.groupBy(ranked, ({ source, target }) => [source, target].sort().join());
  const degrees = Array(count).fill(0);
  return [...byPair.values()]
    .map(([edge]) => edge)
    .filter(({ source, target }) => Math.min(degrees[source]++, degrees[target]++) < EDGES_OF_A_TERM);
}

function boxes(descriptors, family) {
  const ruler = el("canvas").getContext("2d");
  return descriptors.map(({ label, weight }) => {
    const size = Math.round(13 + 6 * (weight / descriptors[0].weight || 0) ** 2);
    const text = label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL)}…` : label;
    ruler.font = `600 ${size}px ${family}`;
    return { text, size, width: ruler.measureText(text).width + size * 1.5, height: size * 2.1 };
  });
}

/** `choose` gets the descriptor that was clicked. */
export function drawGraph(container, description, choose) {
  const width = container.clientWidth;
  const descriptors = description.descriptors.slice(0, width < 600 ? 16 : 28);
  if (!descriptors.length) return fill(container, el("p", { class: "note" }, t("no_terms")));
  const height = Math.min(80 + descriptors.length * 32, 540);
  const edges = strongest(description.edges, descriptors.length);
  const places = layOut(boxes(descriptors, getComputedStyle(container).fontFamily), edges, width, height);

  const lines = edges.map(({ source, target, weight, kind }) => {
    const [from, to] = [places[source], places[target]];
    return svg("line", {
      class: `edge ${kind}`,
      x1: from.x,
      y1: from.y,
      x2: to.x,
      y2: to.y,
      "stroke-width": 1.2 + 1.6 * weight,
    });
  });
  const touches = (edge, at) => edge.source === at || edge.target === at;
  const neighbours = (at) => edges.filter((edge) => touches(edge, at)).map((edge) => edge.source + edge.target - at);

  function light(at) {
    const near = [at, ...neighbours(at)];
    nodes.forEach((node, other) => node.classList.toggle("dim", at !== null && !near.includes(other)));
    lines.forEach((line, edge) => line.classList.toggle("dim", at !== null && !touches(edges[edge], at)));
  }

  const nodes = places.map(({ x, y, width: wide, height: high, size, text }, at) => {
    const joined = neighbours(at).map((other) => descriptors[other].label);
    const { label } = descriptors[at];
    const name = joined.length ? t("joinedTo", { label, others: joined.join("، ") }) : label;
    const [on, off] = [() => light(at), () => light(null)];
    const events = { pointerenter: on, pointerleave: off, focus: on, blur: off, click: () => choose(descriptors[at]) };
    const keydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), events.click());
    return svg(
      "g",
      { class: at < LEADING ? "node leading" : "node", role: "button", tabindex: 0, ...events, keydown },
      svg("title", {}, name),
      svg("rect", { x: x - wide / 2, y: y - high / 2, width: wide, height: high, rx: high / 2 }),
      svg("text", { x, y, "font-size": size, direction: "rtl" }, text),
    );
  });

  const key = (kind) =>
    el(
      "li",
      {},
      svg(
        "svg",
        { width: 26, height: 8 },
        svg("line", { class: `edge ${kind}`, x2: 26, y1: 4, y2: 4, "stroke-width": 2 }),
      ),
      t(`edge_${kind}`),
    );
  return fill(
    container,
    svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": t("graph") }, lines, nodes),
    el("ul", { class: "legend" }, [...new Set(edges.map((edge) => edge.kind))].sort().map(key)),
  );
}
