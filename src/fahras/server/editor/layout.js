// Places a graph's labels: joined ones near each other, and none over another.

const ROUNDS = 300;
const GAP = 24;
const MARGIN = 8;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

const pairsOf = (nodes) => nodes.flatMap((one, at) => nodes.slice(at + 1).map((other) => [one, other]));

/** How many edges apart each two nodes are. Those with no path between them count as a little past the farthest. */
function hops(count, edges) {
  const apart = Array.from({ length: count }, (_, from) =>
    Array.from({ length: count }, (_, to) => (from === to ? 0 : Infinity)),
  );
  for (const { source, target } of edges) apart[source][target] = apart[target][source] = 1;
  for (const [via, onward] of apart.entries()) {
    for (const row of apart) row.forEach((length, to) => (row[to] = Math.min(length, row[via] + onward[to])));
  }
  const far = Math.min(4, Math.max(...apart.flat().filter(Number.isFinite)) + 1);
  return apart.map((row) => row.map((length) => (Number.isFinite(length) ? length : far)));
}

/** Move each pair toward its distance in the graph, near pairs most firmly. */
function relax(nodes, edges) {
  const apart = hops(nodes.length, edges);
  const pairs = pairsOf(nodes);
  for (let round = 0; round < ROUNDS; round++) {
    const pace = 20 * 0.002 ** (round / ROUNDS);
    for (const [one, other] of pairs) {
      const wanted = apart[one.at][other.at];
      const [across, down] = [one.x - other.x, one.y - other.y];
      const length = Math.hypot(across, down) || 1e-6;
      const move = (Math.min(1, pace / wanted ** 2) * (length - wanted)) / 2 / length;
      shift(one, other, -move * across, -move * down);
    }
  }
}

function shift(one, other, across, down) {
  one.x += across;
  one.y += down;
  other.x -= across;
  other.y -= down;
}

/** Turn the drawing so that its longest extent lies along the frame's. */
function turn(nodes, upright) {
  const mean = (of) => nodes.reduce((sum, node) => sum + of(node), 0) / nodes.length;
  const [x, y] = [mean((node) => node.x), mean((node) => node.y)];
  const lean = Math.atan2(
    2 * mean((node) => (node.x - x) * (node.y - y)),
    mean((node) => (node.x - x) ** 2 - (node.y - y) ** 2),
  );
  const angle = (upright ? Math.PI / 2 : 0) - lean / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  for (const node of nodes) [node.x, node.y] = [node.x * cos - node.y * sin, node.x * sin + node.y * cos];
}

function stretch(nodes, axis, extent, room) {
  const values = nodes.map((node) => node[axis]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  for (const node of nodes) {
    const share = high - low > 1e-3 ? (node[axis] - low) / (high - low) : 0.5;
    node[axis] = node[extent] / 2 + MARGIN + share * (room - node[extent] - 2 * MARGIN);
  }
}

function separate(nodes, width, height) {
  const within = (value, half, room) => Math.max(half + 2, Math.min(room - half - 2, value));
  const pairs = pairsOf(nodes);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [one, other] of pairs) {
      const across = (one.width + other.width) / 2 + GAP - Math.abs(one.x - other.x);
      const down = (one.height + other.height) / 2 + GAP - Math.abs(one.y - other.y);
      if (across <= 0 || down <= 0) continue;
      if (across < down) shift(one, other, (one.x < other.x ? -across : across) / 2, 0);
      else shift(one, other, 0, (one.y < other.y ? -down : down) / 2);
    }
    for (const node of nodes)
      [node.x, node.y] = [within(node.x, node.width / 2, width), within(node.y, node.height / 2, height)];
  }
}

/** The centre `{x, y}` of each of the `boxes`, which have a `width` and a `height`. */
export function layOut(boxes, edges, width, height) {
  const spiral = (at) => ({
    x: Math.sqrt(at) * Math.cos(at * GOLDEN_ANGLE),
    y: Math.sqrt(at) * Math.sin(at * GOLDEN_ANGLE),
  });
  const nodes = boxes.map((box, at) => ({ ...box, at, ...spiral(at) }));
  relax(nodes, edges);
  turn(nodes, height > width);
  stretch(nodes, "x", "width", width);
  stretch(nodes, "y", "height", height);
  separate(nodes, width, height);
  return nodes;
}
