// The dialog in which files are named, sent and followed. Uploads go on when it is closed, but not after Cancel.

import { toast } from "./dialogs.js";
import { fill, h } from "./dom.js";
import { entryFor, stemOf } from "./entry.js";
import { count } from "./format.js";
import { nameOf, route } from "./routes.js";
import { service } from "./service.js";
import { button, icon, iconButton } from "./widgets.js";

// Of two files with one name, such a one is taken for the minutes.
const DOCUMENT = /\.(md|markdown|docx|txt|html?)$/i;

const entries = new Set();
const inState = (...states) => [...entries].filter(({ state }) => states.includes(state));
// The meeting whose minutes the next files are taken to be, if any.
let minutesOf;

const [list, title, tally] = [h("ul.uploads"), h("h2", { id: "upload-title" }), h("p.tally", { role: "status" })];
const picker = h("input.unseen", {
  type: "file",
  multiple: true,
  onchange: () => {
    add([...picker.files]);
    picker.value = "";
  },
});
const sendAll = button("Upload", () => inState("ready").forEach((entry) => entry.start()), "primary", "upload");
const leave = button("Cancel", () => {
  inState("sending").forEach(remove);
  dialog.close();
});
const dialog = h(
  "dialog.upload",
  { "aria-labelledby": "upload-title", tabindex: -1, onclose },
  h(
    "div.titlebar",
    title,
    iconButton("Close", () => dialog.close(), "close"),
  ),
  h(
    "label.dropzone",
    picker,
    h("span.emblem", icon("upload")),
    h("strong", "Drop files here, or choose them"),
    h("span.muted.small", "Exports from Teams, Zoom, Meet or a speech recogniser, captions, documents or plain text"),
  ),
  tally,
  list,
  h("div.actions", leave, sendAll),
);
document.body.append(dialog);

window.addEventListener("beforeunload", (event) => inState("sending").length && event.preventDefault());

export function openUpload(files = [], meeting = null) {
  if (!dialog.open) {
    const [section, id, tab] = route.parts;
    minutesOf = meeting ?? (section === "meetings" && tab === "minutes" ? nameOf(id) : null);
    fill(
      title,
      minutesOf ? "Add minutes" : "Upload transcripts or minutes",
      service.me.spaces.length > 1 && ` to ${route.space}`,
    );
    dialog.showModal();
    picker.focus();
  }
  add(files);
}

function add(files) {
  const added = files.map((file) => entryFor(file, minutesOf, onState, remove));
  for (const entry of added) {
    entries.add(entry);
    list.append(entry.element);
  }
  const transcripts = new Set(
    [...entries].filter(({ file }) => !DOCUMENT.test(file.name)).map(({ file }) => stemOf(file)),
  );
  for (const { file, setKind } of added)
    if (DOCUMENT.test(file.name) && transcripts.has(stemOf(file))) setKind("Minutes");
  render();
  if (files.length) sendAll.focus();
}

function remove(entry) {
  entry.cancel();
  if (entry.element.contains(document.activeElement)) picker.focus();
  entry.element.remove();
  entries.delete(entry);
  render();
}

/** What needs an answer comes first, and opens the dialog if need be. */
function onState(entry) {
  if (entry.state === "stuck") {
    const others = new Set(
      inState("stuck")
        .filter((other) => other !== entry)
        .map(({ element }) => element),
    );
    const place = [...list.children].find((element) => !others.has(element));
    if (place !== entry.element) place.before(entry.element);
    if (!dialog.open) dialog.showModal();
    if (!others.size) list.scrollTop = 0;
  } else if (entry.state === "done" && !dialog.open) {
    toast(`${entry.file.name} is uploaded.`);
    remove(entry);
  }
  render();
}

function render() {
  const [stuck, done] = [inState("stuck").length, inState("done").length];
  sendAll.ariaDisabled = inState("ready").length === 0;
  fill(leave, entries.size && inState("done", "reading").length === entries.size ? "Done" : "Cancel");
  fill(
    tally,
    stuck > 0 && h("strong", `${count(stuck, "file needs", "files need")} your attention. `),
    entries.size > 1 && stuck + done > 0 && `${done} of ${entries.size} uploaded.`,
  );
}

function onclose() {
  const [stuck, late] = [inState("stuck").length, inState("sending", "reading").length];
  inState("ready", "stuck", "done").forEach(remove);
  if (stuck) toast(`${count(stuck, "file was", "files were")} not uploaded.`, true);
  if (late) toast(`${count(late, "file is", "files are")} still on the way.`);
}
