// A space's audit log.

import { getFirst } from "./api.js";
import { keptFresh } from "./changes.js";
import { h } from "./dom.js";
import { filterBox } from "./fields.js";
import { date } from "./format.js";
import { moreButton, shownOf } from "./paging.js";
import { idOf, meetingLink, nameOf, remember, route } from "./routes.js";
import { empty, facts, table } from "./widgets.js";

const AT_A_TIME = 50;

const row = ({ time, who, action, meeting, detail }) =>
  h(
    "tr.entry",
    h("th", { scope: "row" }, h("bdi", who), facts(date(time))),
    h("td", action, " ", meeting && h("a", { href: meetingLink(meeting) }, h("bdi", nameOf(meeting))), facts(detail)),
  );

export function showAudit(signal) {
  const body = keptFresh(signal, {
    ask: (stop) =>
      getFirst(shownOf(AT_A_TIME), "/audit", { meeting: idOf(route.params.filter ?? "") }, "entries", stop),
    draw: ({ entries, more }) =>
      entries.length
        ? [
            h("div.card", table(["Who and when", "What"], entries.map(row))),
            more && moreButton("Earlier entries", AT_A_TIME, body),
          ]
        : empty("clock", "No entries", "The log records who read, exported, changed or deleted which meeting."),
  });
  const narrow = () => {
    remember({ shown: null });
    body.reload(null);
  };
  body.reload();
  return [h("div.tools", filterBox("A meeting’s whole name", narrow)), body.element];
}
