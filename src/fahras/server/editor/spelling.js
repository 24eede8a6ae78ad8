// Comparing and counting words as they are typed.

const SILENT = "\\p{Mn}\\u0640";
const ALIKE = ["اأإآٱ", "يىی", "كک", "ةه"];

/** A key that ignores case, diacritics and the usual variants of a letter. */
export function fold(text) {
  const bare = text
    .normalize("NFC")
    .replace(new RegExp(`[${SILENT}]`, "gu"), "")
    .toLowerCase()
    .trim();
  return ALIKE.reduce((key, letters) => key.replace(new RegExp(`[${letters}]`, "g"), letters[0]), bare);
}

/** Where `query` occurs in `text`: as typed if `exact`, else as `fold` compares them. */
export function occurrences(text, query, exact = false) {
  const literal = (letter) => `\\u{${letter.codePointAt(0).toString(16)}}`;
  const loose = (letter) => `[${ALIKE.find((letters) => letters.includes(letter)) ?? literal(letter)}][${SILENT}]*`;
  const letters = [...(exact ? query : query.replace(new RegExp(`[${SILENT}]`, "gu"), "") || query)];
  if (!letters.length) return [];
  const pattern = new RegExp(letters.map(exact ? literal : loose).join(""), exact ? "gu" : "giu");
  return [...text.matchAll(pattern)].map((match) => ({ start: match.index, end: match.index + match[0].length }));
}

export const countWords = (text) => text.match(/[\p{L}\p{N}]\S*/gu)?.length ?? 0;

/** By most of the letters, since an Arabic story may well open with a Latin name. */
export function directionOf(text) {
  const sample = text.slice(0, 2000);
  const count = (letters) => sample.match(letters)?.length ?? 0;
  return count(/\p{Script=Latin}/gu) > 3 * count(/\p{Script=Arabic}/gu) + 20 ? "ltr" : "rtl";
}

/** "عمان (مدينة)" gives "#عمان", and "كأس العالم" "#كأس_العالم". */
export function hashtag(label) {
  const name = label
    .normalize("NFC")
    .replace(/\s+\([^()]*\)$/, "")
    .replace(new RegExp(`[${SILENT}]`, "gu"), "");
  const words = name.match(/[\p{L}\p{N}]+/gu);
  return words ? `#${words.join("_")}` : "";
}
