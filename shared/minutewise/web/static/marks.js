// Marks words in a text.

import { h } from "./dom.js";

/** The text with each range, in code points, inside a <mark>. */
export function marked(text, ranges) {
  const points = [...text];
  const pieces = [];
  let at = 0;
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0])) {
    if (to <= at) continue;
    pieces.push(points.slice(at, from).join(""), h("mark", points.slice(Math.max(at, from), to).join("")));
    at = to;
  }
  return [...pieces, points.slice(at).join("")];
}

const SPACED_LETTER = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{N}]";

export const wordsOf = (phrase) => phrase.match(/[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?[+#]*/gu) ?? [];

/** Matches a phrase as whole words or their plural, whatever punctuation is between them. "TV" also matches "t. v.". */
function patternOf(phrase) {
  const words = wordsOf(phrase).map((word) =>
    /^\p{Lu}{2,6}$/u.test(word) ? [...word].join("[._ ]{0,2}") : word.replaceAll("+", "\\+").replace(/['’]/, "['’]"),
  );
  const before = new RegExp(`^${SPACED_LETTER}`, "u").test(words[0]) ? `(?<!${SPACED_LETTER})` : "";
  const after = new RegExp(`${SPACED_LETTER}$`, "u").test(words.at(-1)) ? `(?:e?s)?(?!${SPACED_LETTER})` : "";
  return words.length ? before + words.join("[^\\p{L}\\p{N}]{0,3}") + after : "(?!)";
}

export const holds = (text, phrase) => new RegExp(patternOf(phrase), "iu").test(text);

/** Gives a function that marks each of the phrases in a text. */
export function marker(phrases) {
  if (!phrases.length) return (text) => text;
  const pattern = new RegExp(
    `(${phrases
      .toSorted((a, b) => b.length - a.length)
      .map(patternOf)
      .join("|")})`,
    "iu",
  );
  return (text) => text.split(pattern).map((part, n) => (n % 2 ? h("mark", part) : part));
}
