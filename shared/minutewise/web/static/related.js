// The map of related minutes: threads, the minutes in them, and the reasons for the one chosen.

import { get, getAll, orNull, pages } from "./api.js";
import { keptFresh } from "./changes.js";
import { fill, h, setCurrent } from "./dom.js";
import { filterBox } from "./fields.js";
import { count, day, matches, span } from "./format.js";
import { minuteMap } from "./map.js";
import { pager } from "./paging.js";
import { keyOf, relationList, titleOf, whereabouts } from "./reasons.js";
import { meetingPath, nameOf, remember, route, textLink } from "./routes.js";
import { runBar } from "./runs.js";
import { empty, facts, heading, hue, load } from "./widgets.js";

const [THREADS_PER_PAGE, MINUTES_PER_MAP] = [8, 20];

async function ask(signal) {
  const [first, threads] = await Promise.all([get("/related", {}, signal), getAll("/threads", "threads", signal)]);
  return { run: first.run, minutes: first.minutes, isWhole: !first.next, threads };
}

const quoted = ({ minutes, threads }) =>
  [minutes, ...threads.map((thread) => thread.minutes)].flat().map(({ meeting }) => meeting);

export function show(main, signal) {
  const body = keptFresh(signal, { ask, draw, quoted });
  fill(
    main,
    heading("Related minutes", "The subjects that run through your meetings, and the words that tie them together."),
    runBar(signal),
    body.element,
  );
  body.reload();

  function draw({ run, minutes, isWhole, threads }) {
    if (!run)
      return empty(
        "related",
        "No map yet",
        "An analysis will show which meetings speak of the same things, even where names were misheard.",
      );
    if (!minutes.length && isWhole)
      return empty("related", "Nothing to relate", "It takes a few meetings to see which of them belong together.");
    // A thread has no id that outlasts an analysis, so its address is its title, numbered if others share it.
    const titles = Map.groupBy(threads, ({ title }) => title);
    const groups = threads.map((thread, n) => {
      const [title, repeat] = [thread.title || "Untitled thread", titles.get(thread.title).indexOf(thread)];
      return { ...thread, title: repeat ? `${title} (${repeat + 1})` : title, hue: hue(n) };
    });
    const threaded = new Set(threads.flatMap((thread) => thread.minutes.map(keyOf)));
    const alone = isWhole ? minutes.filter((minute) => !threaded.has(keyOf(minute))) : [];
    if (alone.length) groups.push({ title: "In no thread", entities: [], minutes: alone });
    return explorer(groups, relationsFrom(minutes, signal), signal);
  }
}

/** Finds a label's minute with its relations. A large archive is fetched a meeting at a time, as it is looked at. */
function relationsFrom(minutes, signal) {
  const [known, meetings] = [new Map(minutes.map((minute) => [keyOf(minute), minute])), new Map()];
  return async (label) => {
    const { meeting } = label;
    if (!meetings.has(meeting)) meetings.set(meeting, pages(meetingPath(meeting, "related"), {}, signal));
    const unread = meetings.get(meeting);
    while (!known.has(keyOf(label))) {
      const page = await unread.next().catch((error) => {
        meetings.delete(meeting);
        return orNull(error);
      });
      if (!page?.value) break;
      for (const minute of page.value.minutes) known.set(keyOf(minute), minute);
    }
    return known.get(keyOf(label)) ?? { ...label, related: [] };
  };
}

/** A thread's texts, which the service gives in date order. */
const story = (labels) =>
  h(
    "ol.story",
    { "aria-label": "The thread in date order" },
    labels.map((label) =>
      h(
        "li",
        { "data-hue": label.hue },
        h("time.time", { datetime: label.held_at }, label.held_at && day(label.held_at)),
        h(
          "div",
          h("a", { href: textLink(label) }, h("bdi", titleOf(label))),
          facts(nameOf(label.meeting), label.start !== null && span(label, label.times_estimated)),
        ),
      ),
    ),
  );

function explorer(groups, minuteOf, signal) {
  const [list, drawing, reasons, title] = [h("ul"), h("div"), h("div"), h("h2")];
  const aside = h("section.card.padded.reasons", { "aria-label": "Reasons", tabindex: -1 }, reasons);
  let [found, map] = [groups, null];
  const chosen = () => found.find((group) => group.title === route.params.thread) ?? null;
  const threadPages = pager("page", THREADS_PER_PAGE, (shown) => fill(list, [null, ...shown].map(threadRow)));
  const mapPages = pager("map", MINUTES_PER_MAP, drawMap);
  const filter = filterBox("Filter threads", () => {
    remember({ page: null, thread: null, map: null, text: null });
    showThreads();
  });

  function showThreads() {
    found = groups.filter(({ title: name, entities, minutes }) =>
      matches(route.params.filter, [name, ...entities, ...minutes.flatMap((one) => [one.name, nameOf(one.meeting)])]),
    );
    threadPages.show(found, found.indexOf(chosen()));
    showChosen();
  }

  function threadRow(group) {
    const onclick = () => {
      list.querySelectorAll("button").forEach((other) => setCurrent(other, other === control));
      remember({ thread: group?.title, map: null, text: null });
      showChosen();
    };
    const minutes = (group ? [group] : found).flatMap((one) => one.minutes);
    const meetings = new Set(minutes.map(({ meeting }) => meeting));
    const control = h(
      "button",
      {
        type: "button",
        class: group && "dotted",
        "data-hue": group?.hue,
        "aria-current": group === chosen() && "true",
        onclick,
      },
      h("strong", h("bdi", group?.title ?? "All threads")),
      " ",
      h("span", `${count(minutes.length, "text")} in ${count(meetings.size, "meeting")}`),
    );
    return h("li", control);
  }

  function showChosen() {
    const group = chosen();
    fill(title, h("bdi", group?.title ?? "All threads"));
    mapPages.show((group ? [group] : found).flatMap(({ minutes, hue }) => minutes.map((label) => ({ ...label, hue }))));
  }

  async function drawMap(members) {
    const own = minuteMap(members, (label) => {
      remember({ text: keyOf(label) });
      select(label);
      if (aside.offsetTop > drawing.offsetTop + drawing.offsetHeight) aside.focus();
    });
    map = own;
    aside.hidden = !members.length;
    if (!members.length) {
      const text = groups.length
        ? "The filter looks at entities and at the names of minutes and meetings."
        : "No subject was found in more than one meeting.";
      return fill(drawing, empty("search", "No thread matches", text));
    }
    fill(drawing, own.element, chosen()?.hue !== undefined && story(members));
    select(members.find((label) => keyOf(label) === route.params.text) ?? members[0]);
    for (const label of members) {
      // A failure shows, with its cause, when that minute is chosen.
      const minute = await minuteOf(label).catch(() => null);
      if (map !== own || signal.aborted) return;
      if (minute) own.connect(minute);
    }
  }

  function select(label) {
    map.select(keyOf(label));
    load(reasons, async () => {
      const { related } = await minuteOf(label);
      return [
        h("h2", h("a", { href: textLink(label) }, h("bdi", titleOf(label)))),
        whereabouts(label),
        h("h3", related.length ? "Related, and why" : "Nothing related was found"),
        relationList(related),
      ];
    });
  }

  showThreads();
  return h(
    "div.explorer",
    h("section.threads", { "aria-label": "Threads" }, filter, list, threadPages.element),
    h("section.card.chart", h("header", title, mapPages.element), drawing),
    aside,
  );
}
