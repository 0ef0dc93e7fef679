// One interval: what was said, what was said before, and its graph of words.

import { get } from "./api.js";
import { keptFresh, sleep } from "./changes.js";
import { action } from "./dialogs.js";
import { fill, h } from "./dom.js";
import { deleteInterval } from "./editing.js";
import { clock, span } from "./format.js";
import { wordGraph } from "./graph.js";
import { marker } from "./marks.js";
import { relationList } from "./reasons.js";
import { meetingPath } from "./routes.js";
import { may } from "./service.js";
import { fetchLines, lineAt, phrasesAt, utterance } from "./speech.js";
import { iconButton, load, notice } from "./widgets.js";

// Someone who holds an arrow key should not set off three requests for each row passed.
const SETTLE_MILLISECONDS = 120;
const RELATIONS_AT_FIRST = 2;

/** `step` moves by a number of intervals, and `onLine` is told which line a place has turned out to name. */
export function intervalPane({ id, live }, signal, { step, onLine, isFollowing }) {
  let [shown, place, lines, visit] = [null, {}, null, new AbortController()];
  const [title, warning, graph] = [h("h2"), h("div"), h("div")];
  const speech = h("div.speech", { tabindex: 0, role: "group", "aria-label": "Transcript" });
  const ask = (rest, stop) =>
    sleep(SETTLE_MILLISECONDS).then(() => get(meetingPath(id, `intervals/${shown.index}/${rest}`), {}, stop));
  const earlier = keptFresh(signal, {
    ask: async (stop) => (await ask("said-before", stop)).related,
    draw: (related) =>
      related.length
        ? relationList(related, RELATIONS_AT_FIRST)
        : h("p.muted", "Nothing like this was found in an earlier meeting."),
    quoted: (related) => related.map(({ meeting }) => meeting),
  });
  const element = h(
    "section.interval",
    { "aria-label": "Selected interval" },
    h(
      "div.card.said",
      h(
        "header",
        title,
        live &&
          may("edit") &&
          iconButton(
            "Delete this interval",
            action(() => deleteInterval(id, shown)),
            "trash",
          ),
        iconButton("Previous interval", () => step(-1), "back"),
        iconButton("Next interval", () => step(1), "on"),
      ),
      warning,
      speech,
    ),
    h("div.card.earlier", h("h3", "Said before"), earlier.element),
    h("div.card.drawn", h("h3", "Graph of words"), graph),
  );

  const linesOf = async (index, stop) =>
    (await fetchLines(id, index, 1, stop)).lines.filter(({ interval }) => interval === index);

  function spoken(scroll) {
    const target = lineAt(lines, place);
    const mark = marker(place.mark ? phrasesAt(target, place) : shown.keywords.map(({ word }) => word));
    const items = lines.map((one) => utterance(one, h("span.time", clock(one.start, one.estimated)), mark));
    if (target) {
      items[target.line].classList.add("spot");
      if (scroll) requestAnimationFrame(() => items[target.line].scrollIntoView({ block: "nearest" }));
      if (place.line === undefined) onLine({ interval: target.interval, line: target.line, mark: place.mark });
    }
    if (isFollowing()) requestAnimationFrame(() => (speech.scrollTop = speech.scrollHeight));
    return h("ol.utterances", items);
  }

  /** `placeholder` is null when what is shown should stay until its replacement has come. */
  function render(placeholder) {
    visit.abort();
    visit = new AbortController();
    const [{ index }, stop] = [shown, AbortSignal.any([signal, visit.signal])];
    fill(title, span(shown, shown.times_estimated));
    fill(warning, shown.warning && notice("warning", shown.warning));
    lines = null;
    load(
      speech,
      async () => {
        await sleep(SETTLE_MILLISECONDS);
        lines = await linesOf(index, stop);
        return spoken(placeholder !== null);
      },
      placeholder,
    );
    load(graph, async () => wordGraph(await ask("graph", stop), graph.clientWidth), placeholder);
    earlier.reload(placeholder);
  }

  return {
    element,
    open(interval, spot) {
      const same = JSON.stringify(interval) === JSON.stringify(shown);
      [shown, place] = [interval, spot];
      if (same && lines) fill(speech, spoken(true));
      else render();
    },
    /** An interval can be replaced and keep its keywords, so its speech is compared too. */
    async refresh(interval) {
      const before = shown;
      if (JSON.stringify(interval) === JSON.stringify(shown)) {
        const now = await linesOf(interval.index, signal).catch(() => lines);
        if (shown !== before || !lines || JSON.stringify(now) === JSON.stringify(lines)) return;
      }
      shown = interval;
      render(null);
    },
  };
}
