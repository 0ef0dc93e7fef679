// Utterances: how they are shown, and which of them a place names.
//
// A line is an utterance with its identity: its `interval`, and its number there (`line`), from 0.
// A place is such a pair, or a time (`at`, perhaps with `until`). Its `mark` holds the words to pick out.

import { get } from "./api.js";
import { h } from "./dom.js";
import { holds, wordsOf } from "./marks.js";
import { marksIn, meetingPath, numberIn } from "./routes.js";
import { service } from "./service.js";
import { hue } from "./widgets.js";

const PLACE = ["interval", "line", "at", "until"];
const LONGEST_PASSAGE = 30;

/** For `remember`, to forget the place that the address had. */
export const NO_PLACE = Object.fromEntries([...PLACE, "mark"].map((name) => [name, null]));

export const placeIn = (params) => ({
  ...Object.fromEntries(PLACE.map((name) => [name, numberIn(params, name)])),
  mark: params.mark,
});

export const intervalAt = (seconds) => Math.floor(seconds / service.interval_seconds);

/** The lines of `limit` intervals from the one numbered `from`, and the number of the next interval. */
export async function fetchLines(id, from, limit, signal) {
  const { intervals, next } = await get(
    meetingPath(id, "transcript"),
    { next: Math.min(from, 999_999), limit },
    signal,
  );
  const lines = intervals.flatMap(({ index, utterances, corrections = [], times_estimated: estimated }) =>
    utterances.map((utterance, line) => {
      const pieces = piecesOf(
        utterance.text,
        corrections.filter((one) => one.utterance === line),
      );
      return { ...utterance, interval: index, line, estimated, pieces };
    }),
  );
  return { lines, next };
}

/** The text as strings, with a { name, heard } wherever a name was misheard. Spans count code points. */
function piecesOf(text, corrections) {
  const [points, pieces] = [[...text], []];
  let at = 0;
  for (const { name, heard, span } of corrections.toSorted((a, b) => a.span[0] - b.span[0])) {
    pieces.push(points.slice(at, span[0]).join(""), { name, heard });
    at = span[1];
  }
  return [...pieces, points.slice(at).join("")];
}

const says = ({ pieces }, phrase) =>
  pieces.some((piece) => (piece.name ? [piece.name, piece.heard] : [piece]).some((text) => holds(text, phrase)));

/** The line that says most of the place's words. Of equals, the last to start by its time, and then the longest. */
export function lineAt(lines, place) {
  const { interval, line, at } = place;
  if (line !== undefined) return lines.find((one) => one.interval === interval && one.line === line);
  if (at === undefined && !place.mark) return undefined;
  const phrases = marksIn(place).flatMap((phrase) => [phrase, ...wordsOf(phrase)]);
  const ranked = lines.map((one) => ({
    one,
    said: phrases.filter((phrase) => says(one, phrase)).length,
    late: one.start > at,
    away: Math.abs(one.start - (at ?? 0)),
  }));
  ranked.sort((a, b) => b.said - a.said || a.late - b.late || a.away - b.away || b.one.text.length - a.one.text.length);
  return ranked[0]?.one;
}

/** A place that is only a time, or a passage's times, as the line that it stands for. */
export async function resolved(id, place, signal) {
  const { at, until = at, mark } = place;
  const length = Math.max(1, Math.min(LONGEST_PASSAGE, intervalAt(until) - intervalAt(at) + 1));
  const { lines } = await fetchLines(id, intervalAt(at), length, signal);
  const during = lines.filter(({ start }) => start >= at && start < until);
  const { interval = intervalAt(at), line } = lineAt(during.length ? during : lines, place) ?? {};
  return { interval, line, mark };
}

/** A place's phrases. One that its line does not hold whole stands apart or runs on, so its words count singly. */
export const phrasesAt = (line, place) =>
  marksIn(place).flatMap((phrase) => (line && says(line, phrase) ? phrase : [phrase, ...wordsOf(phrase)]));

let hues = new Map();

/** Give the open meeting's speakers their colours, which stay the same in each of its tabs. */
export function colourSpeakers(speakers) {
  hues = new Map(speakers.map((speaker, n) => [speaker, hue(n)]));
}

const corrected = ({ name, heard }, mark) =>
  h(
    "span.corrected",
    h("bdi", mark(name)),
    " ",
    h("span.heard", "[", h("span.unseen", "heard as "), h("bdi", mark(heard)), "]"),
  );

/** `time` is the element for its time, and `mark` comes from `marker`. */
export const utterance = ({ speaker, text, pieces = [text] }, time, mark) =>
  h(
    "li",
    time,
    h(
      "div",
      speaker && h("bdi.speaker", { "data-hue": hues.get(speaker) }, speaker),
      h(
        "p",
        { dir: "auto" },
        pieces.map((piece) => (piece.name ? corrected(piece, mark) : mark(piece))),
      ),
    ),
  );

/** A field that takes "12", "12:30" or "1:02:30", and calls `go` with the seconds. */
export function jumpForm(go) {
  const input = h("input", {
    required: true,
    pattern: "\\s*\\d{1,4}(:\\d\\d){0,2}\\s*",
    title: "Minutes into the meeting, such as 12 or 12:30",
    "aria-label": "Go to a time",
    placeholder: "Go to 12:30",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const parts = input.value.split(":").map(Number);
    go(parts.length > 1 ? parts.reduce((sum, part) => sum * 60 + part) : parts[0] * 60);
  };
  return h("form.jump", { onsubmit }, input);
}
