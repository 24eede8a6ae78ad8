// What the writer decided. `kind` is "tags" or "phrases"; a verdict is "accepted", "rejected" or null.

import { fold } from "./spelling.js";

export const NO_CHOICES = {
  accepted_phrases: [],
  rejected_phrases: [],
  accepted_tags: [],
  rejected_tags: [],
  senses: {},
};

/** Labels that differ only in spelling or the article are one, as they are to the index. */
export const labelKey = (label) =>
  fold(label)
    .split(/\s+/)
    .map((word) => word.replace(/^ال(?=..)/, ""))
    .join(" ");

export function verdictOn(choices, kind, label) {
  const key = labelKey(label);
  const given = (verdict) => choices[`${verdict}_${kind}`].some((other) => labelKey(other) === key);
  return ["accepted", "rejected"].find(given) ?? null;
}

export function withVerdict(choices, kind, label, verdict) {
  const key = labelKey(label);
  const list = (name) => [
    ...choices[`${name}_${kind}`].filter((other) => labelKey(other) !== key),
    ...(name === verdict ? [label.trim()] : []),
  ];
  return { ...choices, [`accepted_${kind}`]: list("accepted"), [`rejected_${kind}`]: list("rejected") };
}

/** `title` is a concept's, null for a mention that names nothing, or undefined to leave it to Fahras. */
export function withSense(choices, mentions, title) {
  const others = Object.entries(choices.senses).filter(([mention]) => !mentions.includes(mention));
  const picked = title === undefined ? [] : mentions.map((mention) => [mention, title]);
  return { ...choices, senses: Object.fromEntries([...others, ...picked]) };
}
