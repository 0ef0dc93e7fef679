// The tab that lists a meeting's files, with why any of them is not shown.

import { get } from "./api.js";
import { poll } from "./changes.js";
import { action } from "./dialogs.js";
import { fill, h, keyedList } from "./dom.js";
import { deleteFile } from "./editing.js";
import { pager } from "./paging.js";
import { meetingPath } from "./routes.js";
import { may } from "./service.js";
import { failure, icon, rowButton, skeleton } from "./widgets.js";

export const fetchFiles = async (id, signal) => (await get(meetingPath(id, "files"), {}, signal)).files;

/** `picture` is an icon's name, and `controls` come before Delete. */
export const fileRow = (picture, key, text, ...controls) =>
  h(
    "li",
    { class: picture },
    icon(picture),
    h("div", h("code", h("bdi", key)), text && h("p", text)),
    may("edit") &&
      h(
        "div.actions",
        controls,
        rowButton(
          "Delete",
          key,
          action(() => deleteFile(key)),
          "trash",
        ),
      ),
  );

const row = ({ key, shown, cause }) => fileRow(shown ? "done" : "info", key, !shown && `Not shown. ${cause}`);

export function showFiles(panel, { id }, signal) {
  const [state, list] = [h("div.notices", skeleton()), h("ul.card.files")];
  const paged = pager(
    "page",
    25,
    keyedList(list, ({ key }) => key, row),
  );
  fill(panel, h("div.reading", state, paged.element, list));
  const check = poll(
    signal,
    async () => {
      const files = await fetchFiles(id, signal);
      fill(state);
      paged.show(files.sort((a, b) => a.shown - b.shown || a.key.localeCompare(b.key, undefined, { numeric: true })));
    },
    (error) => fill(state, failure(error, check)),
  );
  return check;
}
