// The list of meetings.

import { getFirst } from "./api.js";
import { keptFresh } from "./changes.js";
import { fill, h } from "./dom.js";
import { filterBox, filterQuery, isFiltered, meetingFilters, orderChooser } from "./fields.js";
import { matches } from "./format.js";
import { moreButton, shownOf } from "./paging.js";
import { link, meetingLink, remember, route } from "./routes.js";
import { isIndexing, may } from "./service.js";
import { badges, heldAt, isLive, outline } from "./summary.js";
import { openUpload } from "./upload.js";
import { button, chips, empty, facts, heading } from "./widgets.js";

const AT_A_TIME = 25;
const ORDERS = [
  ["date", "Newest first"],
  ["name", "By name"],
];

const row = (meeting) =>
  h(
    "li.entry",
    h(
      "div",
      h("h2", h("a", { href: meetingLink(meeting.id) }, h("bdi", meeting.name)), badges(meeting)),
      facts(...outline(meeting, 3)),
    ),
    chips((meeting.keywords.length ? meeting.keywords : meeting.minutes).slice(0, 6)),
    h("time.muted.small", { datetime: meeting.held_at }, heldAt(meeting)),
  );

async function ask(signal) {
  const { filter, order } = route.params;
  const query = { ...filterQuery(), order: order === "name" ? "id" : "date" };
  const test = filter && ((one) => matches(filter, [one.name, ...one.speakers, ...one.keywords, ...one.minutes]));
  const found = await getFirst(shownOf(AT_A_TIME), "/meetings", query, "meetings", signal, test);
  const entries = found.entries.map((meeting) => ({ ...meeting, live: isLive(meeting) }));
  return { ...found, entries, indexing: found.indexing || (!entries.length && isIndexing()) };
}

export function show(main, signal) {
  const list = keptFresh(signal, {
    ask,
    draw,
    quoted: ({ entries }) => entries.map(({ id }) => id),
    // A live meeting stops being one with no change to the space.
    recheck: ({ entries }) => entries.some(({ live }) => live) && 60_000,
  });
  const narrow = () => {
    remember({ shown: null });
    list.reload(null);
  };
  const tools = h(
    "div.tools",
    filterBox("Filter by name, speaker or keyword", narrow),
    orderChooser(ORDERS, narrow),
    meetingFilters(narrow),
  );
  fill(
    main,
    heading("Meetings", "Every transcript and set of minutes, with what each was about."),
    tools,
    list.element,
  );
  list.reload();

  function draw({ entries, more, indexing }) {
    const isNarrowed = "filter" in route.params || isFiltered();
    tools.hidden = !entries.length && !isNarrowed;
    if (entries.length)
      return [h("ul.card.meetings", entries.map(row)), more && moreButton("More meetings", AT_A_TIME, list)];
    if (indexing) return empty("clock", "Still indexing", "Meetings appear here as their files are read.");
    if (isNarrowed) {
      const search = h("a.button", { href: link("/search", { q: route.params.filter }) }, "Search all that was said");
      return empty("search", "No meeting matches", "The filter looks at names, speakers and main keywords.", search);
    }
    if (!may("add")) return empty("meetings", "No meetings yet", "They appear here as they are added.");
    return empty(
      "upload",
      "No meetings yet",
      "Drop a transcript anywhere on this page to see its keywords minute by minute. Live meetings appear here as they start.",
      button("Upload a transcript", () => openUpload(), "primary"),
    );
  }
}
