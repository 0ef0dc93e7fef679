// The tab that shows all of a meeting's speech. The address follows the line at the top of the window.

import { poll } from "./changes.js";
import { fill, h, keyedList } from "./dom.js";
import { clock } from "./format.js";
import { marker } from "./marks.js";
import { go, meetingLink, remember, route } from "./routes.js";
import { onScrolled } from "./scrolling.js";
import { NO_PLACE, fetchLines, intervalAt, jumpForm, lineAt, phrasesAt, placeIn, utterance } from "./speech.js";
import { failure, skeleton } from "./widgets.js";

const INTERVALS_PER_PAGE = 120;

export function showTranscript(panel, meeting, signal) {
  const [{ id }, place] = [meeting, placeIn(route.params)];
  const wanted = place.interval ?? intervalAt(Math.min(place.at ?? 0, meeting.duration));
  const from = Math.floor(wanted / INTERVALS_PER_PAGE) * INTERVALS_PER_PAGE;
  const [list, state, later] = [h("ol.card.padded.utterances"), h("div.notices", skeleton()), h("div.more")];
  const pageLink = (label, interval) => h("a.button", { href: meetingLink(id, "transcript", { interval }) }, label);
  const bar = h(
    "div.tools",
    jumpForm((at) => go(meetingLink(id, "transcript", { at }))),
    from > 0 && pageLink("Earlier", from - INTERVALS_PER_PAGE),
  );
  let [lines, version, mark] = [[], null, null];
  const row = (one) => {
    const href = meetingLink(id, "", { interval: one.interval, line: one.line });
    return utterance(one, h("a.time", { href }, clock(one.start, one.estimated)), mark);
  };
  const showLines = keyedList(list, ({ interval, line }) => `${interval}.${line}`, row);
  fill(panel, h("div.reading.transcript", bar, state, list, later));

  const topmost = () =>
    [...list.children].findIndex(
      (item) => item.getBoundingClientRect().bottom > bar.getBoundingClientRect().bottom + 12,
    );

  function showFirst() {
    const target = lineAt(lines, place) ?? (wanted > from && lines.find(({ interval }) => interval >= wanted));
    mark = marker(phrasesAt(target, place));
    showLines(lines);
    const item = list.children[lines.indexOf(target)];
    if (place.at !== undefined || place.mark) item?.classList.add("spot");
    item?.scrollIntoView();
  }

  async function step() {
    const asked = meeting.version;
    if (asked === version) return;
    const page = await fetchLines(id, from, INTERVALS_PER_PAGE, signal);
    const reading = list.children[topmost()];
    const before = reading?.getBoundingClientRect().top;
    lines = page.lines;
    fill(state);
    fill(later, page.next && pageLink("Read on", page.next));
    if (version) showLines(lines);
    else showFirst();
    if (scrollY > 0 && reading?.isConnected) scrollBy(0, reading.getBoundingClientRect().top - before);
    version = asked;
  }

  onScrolled(signal, () => {
    const { interval, line } = lines[topmost()] ?? {};
    if (version) remember({ ...NO_PLACE, ...(interval || line ? { interval, line } : {}) });
  });
  const check = poll(signal, step, (error) => fill(state, failure(error, check)));
  return (summary) => {
    meeting = summary;
    check();
  };
}
