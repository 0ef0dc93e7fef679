// The catch-up: main phrases, and each subject with the utterances that say it best.

import { get } from "./api.js";
import { keptFresh } from "./changes.js";
import { fill, h } from "./dom.js";
import { checkBox } from "./fields.js";
import { clock, duration, span } from "./format.js";
import { marker } from "./marks.js";
import { meetingLink, meetingPath, numberIn, remember, route } from "./routes.js";
import { utterance } from "./speech.js";
import { button, chips, empty, hue } from "./widgets.js";

const RECENT_MINUTES = [5, 15];

export function showCatchUp(panel, meeting, signal) {
  const since = h("input", {
    type: "number",
    min: 0,
    step: "any",
    placeholder: 0,
    value: numberIn(route.params, "since"),
  });
  const body = keptFresh(signal, { ask, draw: (answer) => told(meeting.id, answer) });

  async function ask(stop) {
    const seconds = 60 * (numberIn(route.params, "since") ?? 0);
    if (seconds > meeting.duration) return { since: seconds, stretches: [] };
    return get(meetingPath(meeting.id, "catch-up"), { since: seconds, verbatim: "verbatim" in route.params }, stop);
  }

  const from = (minute) => {
    since.value = minute;
    remember({ since: minute });
    body.reload();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    from(since.valueAsNumber || "");
  };
  fill(
    panel,
    h(
      "form.tools.since",
      { onsubmit },
      h("label", "Since minute", since),
      h("button.button.primary", "Catch up"),
      button("Whole meeting", () => from(""), "quiet"),
      RECENT_MINUTES.filter((minutes) => meeting.duration > minutes * 60).map((minutes) =>
        button(`Last ${minutes} minutes`, () => from(Math.floor(meeting.duration / 60 - minutes)), "quiet"),
      ),
      checkBox("Quotes as spoken", "verbatim", () => body.reload(null)),
    ),
    body.element,
  );
  body.reload();
  return (summary) => {
    meeting = summary;
    body.check();
  };
}

function told(id, { since, end, phrases, stretches, gaps, times_estimated: estimated }) {
  if (!stretches.length) {
    return empty(
      "clock",
      `Nothing to tell since ${clock(since, estimated)}`,
      "Choose an earlier minute, or the whole meeting.",
    );
  }
  const parts = [...stretches.map((one, n) => ({ ...one, hue: hue(n) })), ...gaps].sort((a, b) => a.start - b.start);
  const timeLink = (at) => h("a.time", { href: meetingLink(id, "", { at }) }, clock(at, estimated));
  const subject = (one) =>
    h(
      "li",
      { "data-hue": one.hue },
      h(
        "header",
        h("h3", { dir: "auto" }, one.title || "Other talk"),
        h("a.time", { href: meetingLink(id, "", { at: one.start }) }, span(one, estimated)),
      ),
      h(
        "ol.utterances",
        one.utterances.map((quote) => utterance(quote, timeLink(quote.start), marker(one.phrases))),
      ),
    );
  const gap = (one) => h("li.gap", `Nothing has arrived for ${span(one, estimated)}`);
  return h(
    "div.catch-up",
    h(
      "section.card.padded.overview",
      h("h2", since ? `Since ${clock(since, estimated)}` : "The whole meeting"),
      h("p.muted", `${duration(end - since, estimated)} of talk, mostly about:`),
      chips(phrases),
      h(
        "div.strip",
        { "aria-hidden": "true" },
        parts.map((one) =>
          h("span", { "data-hue": one.hue, "--share": one.end - one.start, title: one.title ?? "Gap" }),
        ),
      ),
      h(
        "p.ends.time",
        { "aria-hidden": "true" },
        h("span", clock(parts[0].start, estimated)),
        h("span", clock(end, estimated)),
      ),
    ),
    h(
      "ol.stretches",
      { "aria-label": "Subjects" },
      parts.map((one) => (one.utterances ? subject(one) : gap(one))),
    ),
  );
}
