// One meeting: its heading, its actions and its tabs, kept up to date.

import { download, get, orNull } from "./api.js";
import { showCatchUp } from "./catchup.js";
import { changed, poll } from "./changes.js";
import { action } from "./dialogs.js";
import { fill, h, setCurrent } from "./dom.js";
import { deleteMeeting, editMeeting } from "./editing.js";
import { fetchFiles, showFiles } from "./files.js";
import { showMinutes } from "./minutes.js";
import { link, meetingLink, meetingPath, nameOf, route } from "./routes.js";
import { isExpected, isIndexing, may } from "./service.js";
import { colourSpeakers } from "./speech.js";
import { badges, heldAt, isLive, outline } from "./summary.js";
import { showTimeline } from "./timeline.js";
import { showTranscript } from "./transcript.js";
import { openUpload } from "./upload.js";
import { ESTIMATED, button, empty, facts, failure, icon, notice, skeleton } from "./widgets.js";

// A tab's function returns what to call with each newer summary.
const TABS = new Map([
  ["", { title: "Timeline", show: showTimeline, isOfSpeech: true }],
  ["catch-up", { title: "Catch-up", show: showCatchUp, isOfSpeech: true }],
  ["transcript", { title: "Transcript", show: showTranscript, isOfSpeech: true }],
  ["minutes", { title: "Minutes", show: showMinutes }],
  ["files", { title: "Files", show: showFiles }],
]);
const FORMATS = [
  ["markdown", "Markdown", "md"],
  ["csv", "CSV", "csv"],
  ["json", "JSON", "json"],
];

export function show(main, signal) {
  const id = route.parts[1];
  const name = nameOf(id);
  let [meeting, absence, visit, update, openKey] = [null, null, new AbortController(), null, null];
  const [marks, about, notices, panel] = [h("span.badges"), h("div"), h("div.notices"), h("div")];
  const tabs = new Map([...TABS].map(([key, { title }]) => [key, h("a", { href: meetingLink(id, key) }, title)]));
  const unshown = h("span.badge", { hidden: true });
  tabs.get("files").append(" ", unshown);
  const page = [
    h(
      "header.heading",
      h(
        "div",
        h("a.back", { href: link("/meetings") }, icon("back"), "Meetings"),
        h("div.titled", h("h1", h("bdi", name)), marks),
        about,
      ),
      h(
        "div.actions",
        may("add") && button("Add minutes", () => openUpload([], name), "", "plus"),
        exportMenu(id, signal),
        may("edit") && [
          button(h("span.wide", "Edit"), () => editMeeting(meeting), "", "edit"),
          button(
            h("span.wide", "Delete"),
            action(() => deleteMeeting(id)),
            "",
            "trash",
          ),
        ],
      ),
    ),
    h("nav.tabs", { "aria-label": "Meeting" }, [...tabs.values()]),
    notices,
    panel,
  ];
  document.title = `${name} · minutewise`;

  function openTab() {
    openKey = TABS.has(route.parts[2]) ? route.parts[2] : "";
    const tab = TABS.get(openKey);
    tabs.forEach((element, key) => setCurrent(element, key === openKey, "page"));
    tabs.get(openKey).href = meetingLink(id, openKey);
    visit.abort();
    [visit, update] = [new AbortController(), null];
    if (meeting.intervals || !tab.isOfSpeech)
      update = tab.show(panel, meeting, AbortSignal.any([signal, visit.signal]));
    else fill(panel, noTranscript(id));
    if (!main.contains(document.activeElement)) main.focus({ preventScroll: true });
  }

  function render(summary) {
    const before = meeting;
    [meeting, absence] = [summary, null];
    colourSpeakers(meeting.speakers);
    fill(about, facts(heldAt(meeting), ...outline(meeting, 6)));
    fill(
      notices,
      meeting.times_estimated && notice("info", ESTIMATED),
      meeting.warnings.map((text) => notice("warning", text)),
    );
    if (!before) fill(main, page);
    if (before && update && Boolean(meeting.intervals) === Boolean(before.intervals)) update(meeting);
    else openTab();
  }

  async function countUnshown() {
    const total = (await fetchFiles(id, signal)).filter(({ shown }) => !shown).length;
    unshown.hidden = total === 0;
    fill(unshown, total, h("span.wide", " not shown"));
  }

  function renderAbsence() {
    const kind = !meeting && absence !== "gone" && (isExpected(id) || isIndexing()) ? "coming" : "gone";
    visit.abort();
    if (kind !== absence) fill(main, h("h1.unseen", name), kind === "coming" ? coming() : gone(id));
    [meeting, absence] = [null, kind];
  }

  poll(
    signal,
    async () => {
      const summary = await get(meetingPath(id), {}, signal).catch(orNull);
      if (!summary) {
        renderAbsence();
        return 1500;
      }
      if (!meeting || !isLive(summary)) countUnshown().catch(() => (unshown.hidden = true));
      if (JSON.stringify(summary) !== JSON.stringify(meeting)) render(summary);
      fill(marks, badges(summary));
      return isLive(summary) ? 1500 : 30_000;
    },
    (error) => meeting || fill(main, failure(error, changed)),
  );

  return (left) => {
    if (!meeting || route.parts[0] !== "meetings" || route.parts[1] !== id) return false;
    // A tab's link leads back to how the tab was left.
    tabs.get(openKey).href = link(left.path, left.params);
    openTab();
    return true;
  };
}

const coming = () => [
  notice("info", "Files are still being read. This meeting will appear here once it is indexed."),
  skeleton(),
];

const gone = (id) =>
  empty(
    "meetings",
    "There is no such meeting",
    `“${nameOf(id)}” may have been renamed or deleted. If it was just uploaded, it will appear here or under Problems.`,
    h("a.button", { href: link("/meetings") }, "Go to the meetings"),
  );

const noTranscript = (id) =>
  empty(
    "meetings",
    "This meeting has no transcript",
    "One that is uploaded under the same name gives it keywords.",
    h("a.button", { href: meetingLink(id, "minutes") }, "Read its minutes"),
  );

function exportMenu(id, signal) {
  const [opener, related] = [
    h("summary.button", icon("download"), h("span.wide", "Export")),
    h("input", { type: "checkbox" }),
  ];
  const close = () => {
    menu.open = false;
    opener.focus();
  };
  const save = (format, extension) =>
    action(async () => {
      await download(meetingPath(id, "export"), { format, related: related.checked }, `${nameOf(id)}.${extension}`);
      related.checked = false;
      close();
    });
  const menu = h(
    "details.menu",
    { onkeydown: ({ key }) => key === "Escape" && close() },
    opener,
    h(
      "div",
      h("label.check", related, "Name related meetings"),
      FORMATS.map(([format, title, extension]) => button(title, save(format, extension), "quiet")),
    ),
  );
  document.addEventListener("click", ({ target }) => menu.contains(target) || (menu.open = false), { signal });
  return menu;
}
