// A meeting's keywords, interval by interval. Updates leave the reader's focus and place alone.

import { getAll } from "./api.js";
import { poll } from "./changes.js";
import { fill, h } from "./dom.js";
import { clock, count } from "./format.js";
import { intervalPane } from "./interval.js";
import { meetingPath, remember, route } from "./routes.js";
import { intervalRows } from "./rows.js";
import { NO_PLACE, intervalAt, jumpForm, placeIn, resolved } from "./speech.js";
import { isLive } from "./summary.js";
import { announce, button, failure, skeleton } from "./widgets.js";

const NARROW = matchMedia("(max-width: 860px)");

export function showTimeline(panel, meeting, signal) {
  let [intervals, selected, mark, version] = [[], null, null, null];
  const rows = intervalRows(choose, (step, from) => pick(neighbour(step, from), {}, true));
  const [state, side, fresh] = [h("div", skeleton(8)), h("div.side"), h("div.fresh")];
  // Firefox would make it a stop for the Tab key, as it scrolls.
  const scroller = h("div.scroller", { tabindex: -1 }, state, rows.element, rows.hint);
  const follow = h("input", { type: "checkbox", checked: "follow" in route.params, onchange: onFollow });
  const following = h("label.check", { hidden: !isLive(meeting) && !follow.checked }, follow, "Follow live");
  const pane = intervalPane(meeting, signal, {
    step: (by) => pick(neighbour(by, selected)),
    onLine: (line) => remember({ ...NO_PLACE, ...line }),
    isFollowing: () => follow.checked,
  });
  const jump = meeting.intervals > 20 && jumpForm((at) => pick(numbered(intervalAt(at)), { at }, true));
  fill(
    panel,
    h(
      "div.timeline",
      h("section.card.keywords", h("header", h("h2", "Keywords"), following, jump), scroller, fresh),
      side,
    ),
  );
  NARROW.addEventListener("change", placePane, { signal });

  const numbered = (wanted) => intervals.find(({ index }) => index >= wanted) ?? intervals.at(-1);
  const neighbour = (step, from) =>
    intervals[Math.max(0, Math.min(intervals.length - 1, intervals.findIndex(({ index }) => index === from) + step))];

  function choose(interval, phrase) {
    if (phrase) return pick(interval, { at: phrase.start, mark: phrase.text });
    if (!NARROW.matches || selected !== interval.index) return pick(interval);
    [selected, follow.checked] = [null, false];
    remember({ ...NO_PLACE, follow: null });
    placePane();
  }

  function onFollow() {
    remember({ ...NO_PLACE, follow: follow.checked && 1, interval: !follow.checked && selected });
    if (follow.checked) open(intervals.at(-1));
  }

  /** On a phone the pane unfolds under its row. */
  function placePane() {
    rows.choose(selected, mark);
    const current = rows.buttonOf(selected);
    if (!current) return pane.element.remove();
    const home = NARROW.matches ? current.parentElement : side;
    if (pane.element.parentElement !== home) {
      const focused = pane.element.contains(document.activeElement) && document.activeElement;
      home.append(pane.element);
      if (focused) focused.focus({ preventScroll: true });
    }
  }

  function open(interval, place = {}) {
    if (!interval) return;
    [selected, mark] = [interval.index, place.mark];
    fill(fresh);
    placePane();
    pane.open(interval, place);
    if (NARROW.matches) rows.buttonOf(selected).scrollIntoView({ block: "start" });
    else revealRow();
  }

  function revealRow() {
    const current = rows.buttonOf(selected);
    const [inner, outer] = [current.getBoundingClientRect(), scroller.getBoundingClientRect()];
    const bottom = Math.min(outer.bottom, innerHeight);
    const beyond = Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - bottom);
    // A step brings the row just into view, and a jump puts it in the middle.
    scroller.scrollTop +=
      Math.abs(beyond) > 2 * inner.height ? (inner.top + inner.bottom - outer.top - bottom) / 2 : beyond;
  }

  /** Open what the reader has chosen. */
  function pick(interval, place = {}, focus = false) {
    if (!interval) return;
    follow.checked = false;
    remember({ ...NO_PLACE, follow: null, interval: interval.index, mark: place.mark });
    open(interval, place);
    if (focus) rows.buttonOf(selected).focus({ preventScroll: true });
  }

  /** The row that the reader is looking at stays where it is on the screen. */
  function render(found) {
    const frame = scroller.getBoundingClientRect();
    const inView = (control) => {
      const { top, bottom } = control.parentElement.getBoundingClientRect();
      return bottom > Math.max(0, frame.top) && top < Math.min(innerHeight, frame.bottom);
    };
    const anchor = [rows.buttonOf(selected) ?? [], ...scroller.querySelectorAll("[data-index]")].flat().find(inView);
    const before = anchor?.getBoundingClientRect().top;
    intervals = found;
    rows.show(intervals, meeting.live);
    placePane();
    const after = rows.buttonOf(anchor?.dataset.index)?.getBoundingClientRect().top;
    if (after !== undefined) (NARROW.matches ? window : scroller).scrollBy(0, after - before);
  }

  const offer = (label, { index, start, times_estimated: estimated }) =>
    fill(
      fresh,
      button(`${label} at ${clock(start, estimated)}`, () => pick(numbered(index), {}, true), "primary small"),
    );

  /** A phone stays at the top, where the tabs are, unless the address names a place. */
  function openFirst(place) {
    if (follow.checked) open(intervals.at(-1));
    else if (place.interval !== undefined) open(numbered(place.interval), place);
    else if (!NARROW.matches) open(intervals.at(isLive(meeting) ? -1 : 0));
    else if (isLive(meeting) && intervals.length) offer("Latest keywords", intervals.at(-1));
  }

  function tellOfNews(known) {
    const added = intervals.filter(({ index }) => !known.has(index));
    const current = intervals.find(({ index }) => index === selected);
    if (current) pane.refresh(current);
    else if (selected !== null) open(numbered(selected));
    // The open interval of a stream grows.
    if (current && follow.checked && !NARROW.matches) revealRow();
    if (!added.length) return;
    const words = added
      .at(-1)
      .keywords.slice(0, 3)
      .map(({ word }) => word);
    announce(`${count(added.length, "new interval")}: ${words.join(", ")}`);
    if (follow.checked) open(intervals.at(-1));
    else offer("New keywords", added.at(-1));
  }

  async function step() {
    const [asked, place, known] = [
      meeting.version,
      placeIn(route.params),
      new Set(intervals.map(({ index }) => index)),
    ];
    if (asked === version) return;
    const [found, first] = await Promise.all([
      getAll(meetingPath(meeting.id, "keywords"), "intervals", signal),
      !version && place.at !== undefined ? resolved(meeting.id, place, signal) : place,
    ]);
    fill(state);
    render(found);
    if (version) tellOfNews(known);
    else openFirst(first);
    version = asked;
  }

  const check = poll(signal, step, (error) => fill(state, failure(error, check)));
  return (summary) => {
    meeting = summary;
    following.hidden = !isLive(meeting) && !follow.checked;
    check();
  };
}
