// Search over all meetings and minutes.

import { getFirst } from "./api.js";
import { keptFresh } from "./changes.js";
import { fill, h } from "./dom.js";
import { checkBox, filterQuery, isFiltered, meetingFilters, orderChooser } from "./fields.js";
import { clock, count, day } from "./format.js";
import { marked } from "./marks.js";
import { moreButton, shownOf } from "./paging.js";
import { heardAs } from "./reasons.js";
import { meetingLink, nameOf, remember, route } from "./routes.js";
import { isIndexing, spacesFor } from "./service.js";
import { searchForm } from "./shell.js";
import { announce, button, empty, facts, heading, notice } from "./widgets.js";

const AT_A_TIME = 20;
const ORDERS = [
  ["relevance", "Best first"],
  ["date", "Newest first"],
];

function hitRow(hit) {
  const { meeting, space, minute, heard: mark, times_estimated: estimated } = hit;
  const href =
    minute === null
      ? meetingLink(meeting, "", { interval: hit.interval, line: hit.utterance, mark, space })
      : meetingLink(meeting, "minutes", { name: minute, mark, space });
  return h(
    "li.entry",
    h(
      "header",
      h("h2", h("a", { href }, h("bdi", nameOf(meeting)))),
      facts(
        hit.held_at && day(hit.held_at),
        minute === null ? clock(hit.start, estimated) + (estimated ? " (estimated)" : "") : `Minutes: ${minute}`,
        hit.speaker,
        hit.count > 1 && count(hit.count, "mention"),
      ),
      "everywhere" in route.params && h("span.badge", space),
      hit.keyword && h("span.badge.accent", "Keyword"),
      !hit.exact && h("span.badge.warning", heardAs([mark])),
    ),
    h("p", { dir: "auto" }, marked(hit.snippet, hit.marks)),
  );
}

async function ask(signal) {
  const { q, order, everywhere } = route.params;
  if (!q) return { entries: [] };
  const query = { q, ...filterQuery(), order: order === "date" && order, ...(everywhere && { space: "*" }) };
  const found = await getFirst(shownOf(AT_A_TIME), "/search", query, "hits", signal);
  // Scores move with every change to the space, and are not shown.
  const entries = found.entries.map((hit) => ({ ...hit, score: null }));
  return { q, ...found, entries, indexing: found.indexing || (!entries.length && isIndexing()) };
}

function nothing({ q, indexing }) {
  if (!q) {
    const text =
      "Search forgives other forms of a word, slips of the keyboard and mishearings. Put “quotes” around words to match them exactly.";
    return empty("search", "Type it as it should be spelt", text);
  }
  if (indexing)
    return empty(
      "clock",
      `Nothing found for “${q}” so far`,
      "The stack is still indexing. Results appear here as files are read.",
    );
  const advice = isFiltered() ? "Try it without the filters." : "Try fewer words, or another word for the same thing.";
  return empty("search", `Nothing found for “${q}”`, advice);
}

export function show(main, signal) {
  const [form, tools] = [searchForm("A word or a phrase"), h("div.tools")];
  const input = form.querySelector("input");
  const results = keptFresh(signal, {
    ask,
    draw,
    quoted: ({ entries }) => entries.map(({ space, meeting }) => `${space}/${meeting}`),
    // Changes to other spaces are not watched.
    recheck: () => "everywhere" in route.params && 15_000,
  });
  fill(
    main,
    h(
      "div.reading",
      heading("Search", "All that was said or minuted, even where the recogniser misheard it."),
      h(
        "div.tools.large",
        form,
        button("Search", () => form.requestSubmit(), "primary"),
      ),
      tools,
      results.element,
    ),
  );

  function draw(found) {
    const { q, entries, more, indexing } = found;
    if (q) announce(`${count(entries.length, "result")}${more ? ", and more to load" : ""}`);
    if (!entries.length) return nothing(found);
    const onlyNear = !more && !indexing && !entries.some(({ exact }) => exact);
    return [
      h(
        "div.notices",
        indexing && notice("info", "The stack is still indexing, so results may be missing."),
        onlyNear && notice("info", `“${q}” has no exact match. These look or sound like it.`),
      ),
      h("ol.card.hits", { "aria-label": "Results" }, entries.map(hitRow)),
      more && moreButton("More results", AT_A_TIME, results),
    ];
  }

  function narrow() {
    remember({ shown: null });
    results.reload();
  }

  function search() {
    if (route.parts[0] !== "search") return false;
    const [opener, fields] = meetingFilters(narrow);
    const everywhere = spacesFor("read").length > 1 && checkBox("All my spaces", "everywhere", narrow);
    fill(tools, orderChooser(ORDERS, narrow), opener, everywhere, fields);
    input.value = route.params.q ?? "";
    if (!input.value) input.focus();
    results.reload();
    return true;
  }
  search();
  return search;
}
