// A meeting's minutes and the passages of its transcript, each beside what relates to it.

import { getAll } from "./api.js";
import { keptFresh } from "./changes.js";
import { fill, h } from "./dom.js";
import { span } from "./format.js";
import { holds, marker, wordsOf } from "./marks.js";
import { pager } from "./paging.js";
import { relationList, titleOf } from "./reasons.js";
import { marksIn, meetingPath, route, textLink } from "./routes.js";
import { runBar } from "./runs.js";
import { may } from "./service.js";
import { openUpload } from "./upload.js";
import { button, empty } from "./widgets.js";

const PER_PAGE = 10;

const isWanted = ({ name, text }) => text !== undefined && name === route.params.name;

function written(minute) {
  const asked = isWanted(minute) ? marksIn(route.params) : [];
  const phrases = asked.flatMap((phrase) => (holds(minute.text, phrase) ? phrase : wordsOf(phrase)));
  const mark = marker(phrases.length ? phrases : minute.keywords);
  return h(
    "div.text",
    minute.text
      .split("\n")
      .filter(Boolean)
      .map((line) => h("p", { dir: "auto" }, mark(line))),
  );
}

const spoken = (passage) =>
  h(
    "p.muted",
    "A passage of the transcript, ",
    h("a", { href: textLink(passage) }, span(passage, passage.times_estimated)),
  );

const card = (minute) =>
  h(
    minute.text === undefined ? "article.card.minute.passage" : "article.card.minute",
    { tabindex: -1, class: isWanted(minute) && "spot" },
    h("div", h("h2", h("bdi", titleOf(minute))), minute.text === undefined ? spoken(minute) : written(minute)),
    h(
      "div",
      h("h3", "Related"),
      minute.related?.length
        ? relationList(minute.related)
        : h("p.muted", minute.related ? "Nothing related was found." : "Not analysed yet."),
    ),
  );

export function showMinutes(panel, { id, name }, signal) {
  async function ask(stop) {
    const [texts, analysed] = await Promise.all(
      ["minutes", "related"].map((rest) => getAll(meetingPath(id, rest), "minutes", stop)),
    );
    const related = new Map(analysed.filter(({ start }) => start === null).map((one) => [one.name, one.related]));
    const passages = analysed.filter(({ start }) => start !== null).sort((a, b) => a.start - b.start);
    return [...texts.map((text) => ({ ...text, related: related.get(text.name) })), ...passages];
  }

  function draw(minutes) {
    if (!minutes.length) {
      const add = may("add") && button("Add minutes", () => openUpload([], name), "", "plus");
      return empty("words", "No minutes yet", "The next analysis will relate passages of the transcript instead.", add);
    }
    const list = h("div.stack");
    const paged = pager("page", PER_PAGE, (shown) => fill(list, shown.map(card)));
    paged.show(minutes, minutes.findIndex(isWanted));
    return [paged.element, list];
  }

  const quoted = (minutes) =>
    minutes.flatMap((one) => [one.text ?? [], ...(one.related ?? []).map(({ meeting }) => meeting)].flat());
  const body = keptFresh(signal, { ask, draw, quoted });
  fill(panel, runBar(signal), body.element);
  body.reload().then(() => panel.querySelector(".spot")?.focus());
  return body.check;
}
