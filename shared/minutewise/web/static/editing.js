// Dating, renaming, moving and deleting. Each question says exactly what will go.

import { call, get } from "./api.js";
import { changed } from "./changes.js";
import { confirmed, submitted, toast } from "./dialogs.js";
import { h } from "./dom.js";
import { labelled, select } from "./fields.js";
import { count, localDay, span } from "./format.js";
import { link, meetingLink, meetingPath, nameOf, route } from "./routes.js";
import { expectMeeting, may, service, spacesFor } from "./service.js";

const FOR_GOOD = "This cannot be undone.";
const DATE_SOURCES = {
  given: "This date was given by hand.",
  content: "This date was read in the file.",
  name: "This date was read in the name.",
  upload: "This is only the day on which it was added.",
};

export async function editMeeting(meeting) {
  const before = { name: meeting.name, held_at: localDay(meeting.held_at), space: route.space };
  const fields = {
    name: h("input", { value: before.name, required: true }),
    held_at: h("input", { type: "date", value: before.held_at, required: true, max: "9998-12-31" }),
    space: select({}, spacesFor("add"), before.space),
  };
  const content = [
    labelled("Name", fields.name),
    h("p.muted.small", "A name such as board/March puts the meeting in the folder board."),
    labelled("Date", fields.held_at),
    h("p.muted.small", DATE_SOURCES[meeting.held_at_source], retentionNote()),
    spacesFor("add").length > 1 && labelled("Space", fields.space),
  ];
  const moved = await submitted("Edit meeting", content, "Save", () => {
    const changes = Object.entries(fields).map(([name, { value }]) => [name, value.trim()]);
    const json = Object.fromEntries(changes.filter(([name, value]) => value !== before[name]));
    return call("PATCH", meetingPath(meeting.id), { json });
  });
  if (!moved) return;
  toast("Saved.");
  if (moved.id === meeting.id && moved.space === before.space) return changed();
  expectMeeting(moved.space, moved.id);
  location.replace(meetingLink(moved.id, route.parts[2], { space: moved.space }));
}

/** A date or a move can bring a meeting under a retention that deletes it. */
function retentionNote() {
  const rules = service.me.spaces.filter(({ name, retention_days: days }) => days && may("add", name));
  return rules.map(
    ({ name, retention_days: days }) => ` The space ${name} deletes meetings ${count(days, "day")} after their date.`,
  );
}

const keyList = (lead, keys) =>
  keys.length > 0 && [
    h("p", lead),
    h(
      "ul.keys",
      { tabindex: 0, "aria-label": lead },
      keys.map((key) => h("li", h("code", h("bdi", key)))),
    ),
  ];

export async function deleteMeeting(id) {
  const { files, successors } = await get(meetingPath(id, "files"));
  const keysOf = (test) => files.filter(test).map(({ key }) => key);
  const own = keysOf((file) => file.own);
  const consequence = [
    keyList(
      `This deletes ${count(own.length, "file")}, and all that was made from ${own.length > 1 ? "them" : "it"}:`,
      own,
    ),
    keyList("These stay, and one may then be shown under this name:", successors),
    keyList(
      "These stay:",
      keysOf((file) => !file.own && !successors.includes(file.key)),
    ),
    h("p", FOR_GOOD),
  ];
  if (!(await confirmed(`Delete “${nameOf(id)}”?`, consequence, "Delete meeting"))) return;
  await call("DELETE", meetingPath(id));
  location.replace(link("/meetings"));
  toast(`“${nameOf(id)}” is deleted.`);
}

function done(text) {
  document.querySelector("main").focus({ preventScroll: true });
  toast(text);
  changed();
}

export async function deleteFile(key) {
  const consequence = `The file itself is deleted, with all that was made from it. ${FOR_GOOD}`;
  if (!(await confirmed(`Delete “${key}”?`, consequence, "Delete file"))) return;
  await call("DELETE", "/files", { query: { key } });
  done("The file is deleted.");
}

export async function deleteInterval(id, interval) {
  const consequence = `Its speech and keywords are deleted, and the rest of the meeting stays. ${FOR_GOOD}`;
  if (!(await confirmed(`Delete ${span(interval)}?`, consequence, "Delete interval"))) return;
  await call("DELETE", meetingPath(id, `intervals/${interval.index}`));
  done("The interval is deleted.");
}

export async function dismissProblem(key) {
  await call("DELETE", "/problems", { query: { key } });
  done("Dismissed. The file is kept.");
}
