// One file in the upload dialog. Its state is ready, sending, reading (too late to cancel), stuck or done.

import { changed } from "./changes.js";
import { fill, h } from "./dom.js";
import { labelled, select } from "./fields.js";
import { bytes } from "./format.js";
import { API_BODY_BYTES } from "./limits.js";
import { idOf, meetingLink, route } from "./routes.js";
import { expectMeeting, may } from "./service.js";
import { send } from "./transfer.js";
import { button, icon, iconButton, notice } from "./widgets.js";

// Files go one at a time, but none waits while a large one is being read.
let queue = Promise.resolve();

export const stemOf = (file) => file.name.replace(/(?<=.)\.[A-Za-z0-9]{1,12}$/, "");

function fieldsFor(file, minutesOf) {
  const kind = select({ onchange: () => setKind(kind.value) }, ["Transcript", "Minutes"]);
  const [meeting, minute] = [h("input", { value: minutesOf ?? stemOf(file) }), h("input", { value: stemOf(file) })];
  const theme = labelled("Name of the minutes", minute);
  const setKind = (value) => {
    kind.value = value;
    theme.hidden = value !== "Minutes";
  };
  setKind(minutesOf ? "Minutes" : "Transcript");
  const element = h(
    "fieldset",
    { "aria-label": file.name },
    labelled("Kind", kind),
    labelled("Meeting", meeting),
    theme,
  );
  const target = () => ({ meeting: meeting.value.trim(), minute: theme.hidden ? undefined : minute.value.trim() });
  return { element, target, setKind };
}

/** `onState` is called with the entry when its state has changed, and `onRemove` when the user has removed it. */
export function entryFor(file, minutesOf, onState, onRemove) {
  const [fields, status, cancel] = [
    fieldsFor(file, minutesOf),
    h("div", { "aria-live": "polite" }),
    new AbortController(),
  ];
  const { space } = route;
  const remover = iconButton(`Remove ${file.name} from the list`, () => onRemove(entry), "close");
  const element = h(
    "li",
    h("div.titlebar", h("strong", h("bdi", file.name)), h("span.muted.small", bytes(file.size)), remover),
    status,
    fields.element,
  );
  const entry = { file, element, state: "ready", start, setKind: fields.setKind, cancel: () => cancel.abort() };
  // An answer about one name says nothing of another.
  fields.element.addEventListener("input", () => enter("ready"));

  function enter(state, ...content) {
    if (status.contains(document.activeElement)) element.closest("dialog").focus();
    entry.state = state;
    fields.element.disabled = state === "sending" || state === "reading";
    fields.element.hidden = state === "done";
    remover.hidden = state === "reading";
    fill(status, content);
    onState(entry);
  }

  function start(replace = false) {
    const [bar, text] = [
      h("progress", { max: 1, value: 0, "aria-label": `Upload of ${file.name}` }),
      h("span", "Waiting…"),
    ];
    const [progress, target] = [
      h("p.sending", { "aria-live": "off" }, bar, text),
      { ...fields.target(), space, replace },
    ];
    enter("sending", progress);
    queue = queue.then(
      () =>
        new Promise((startNext) => {
          const onProgress = (share) => {
            bar.value = share;
            fill(text, share < 1 ? `${Math.floor(share * 100)}%` : "Reading…");
            if (share < 1) return;
            bar.removeAttribute("value");
            enter("reading", progress);
            if (file.size > API_BODY_BYTES) startNext();
          };
          send(file, target, onProgress, cancel.signal)
            .then(
              () => finish(target),
              (error) => cancel.signal.aborted || enter("stuck", question(error, target)),
            )
            .finally(startNext);
        }),
    );
  }

  function question({ status, message }, { minute, replace }) {
    if (status === 400) return notice("danger", message);
    if (status !== 409)
      return notice(
        "danger",
        message,
        button("Try again", () => start(replace), "small"),
      );
    const asMinutes = () => {
      fields.setKind("Minutes");
      start();
    };
    const choices = h(
      "div.actions",
      !minute && button("Add as minutes", asMinutes, "small"),
      may("edit", space) && button("Replace", () => start(true), "small"),
    );
    // What follows the last semicolon is advice for programs.
    return notice("warning", `${message.replace(/;[^;]*$/, ".")} Change the name to keep both.`, choices);
  }

  function finish({ meeting, minute }) {
    const href = meetingLink(idOf(meeting), minute && "minutes", { space });
    const open = h("a", { href, onclick: () => element.closest("dialog").close() }, `Open ${meeting}`);
    expectMeeting(space, idOf(meeting));
    enter("done", h("p.sent", icon("done"), "Uploaded.", may("read", space) && open));
    changed();
  }

  return entry;
}
