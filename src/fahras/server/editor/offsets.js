// The service counts code points; the browser counts UTF-16 units. Everything past the API is in units.

/** A function from an offset in code points of `text` to one in units. */
export function unitsOf(text) {
  const wide = [...text.matchAll(/[\u{10000}-\u{10FFFF}]/gu)].map((match, before) => match.index - before);
  return (point) => point + firstWhere(wide.length, (at) => wide[at] >= point);
}

export const pointsIn = (text) => text.length - (text.match(/[\u{10000}-\u{10FFFF}]/gu)?.length ?? 0);

/** The least number below `count` that passes a test which stays true once it is, or else `count`. */
export function firstWhere(count, passes) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The one replacement that turns `before` into `after`: the slice from `start` to `end` grew by `growth`. */
export function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shorter && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  const same = (back) => before.charCodeAt(before.length - back) === after.charCodeAt(after.length - back);
  while (tail < shorter - start && same(tail + 1)) tail++;
  return { start, end: before.length - tail, growth: after.length - before.length };
}

/** The spans that an edit left whole, moved with their text. */
export function afterEdit(spans, { start, end, growth }) {
  return spans
    .filter((span) => span.end <= start || span.start >= end)
    .map((span) => (span.end <= start ? span : { ...span, start: span.start + growth, end: span.end + growth }));
}
