// Files that could not be read or were passed over, and events that ran out of retries.

import { call, get, getAll } from "./api.js";
import { changed, poll } from "./changes.js";
import { action, toast } from "./dialogs.js";
import { fill, h, keyedList } from "./dom.js";
import { dismissProblem } from "./editing.js";
import { fileRow } from "./files.js";
import { count } from "./format.js";
import { pager } from "./paging.js";
import { isIndexing, service } from "./service.js";
import { button, empty, failure, heading, notice, rowButton, skeleton } from "./widgets.js";

async function retry() {
  let [total, more] = [0, true];
  while (more) {
    const answer = await call("POST", "/failures/retry");
    [total, more] = [total + answer.replayed, answer.more];
  }
  toast(`${count(total, "event")} sent again.`);
  changed();
}

async function reindex() {
  await call("POST", "/reindex");
  toast("The index is being rebuilt from the files.");
  changed();
}

const row = ({ key, cause, passed_over: passedOver }) =>
  fileRow(
    passedOver ? "info" : "problems",
    key,
    cause,
    rowButton(
      "Dismiss",
      key,
      action(() => dismissProblem(key)),
    ),
  );

function section(title, parameter) {
  const list = h("ul.card.files");
  const paged = pager(
    parameter,
    25,
    keyedList(list, ({ key }) => key, row),
  );
  const element = h(
    "section.listing",
    { "aria-label": title, hidden: true },
    h("header", h("h2", title), paged.element),
    list,
  );
  const show = (problems) => {
    element.hidden = !problems.length;
    paged.show(problems);
  };
  return { element, show };
}

export function show(main, signal) {
  const [failed, state] = [h("div.notices"), h("div.notices", skeleton())];
  const [unread, passedOver] = [section("Could not be read", "page"), section("Passed over", "passed")];
  const isAdmin = service.me.is_admin;
  const lead = "Files that are stored but not shown, and why. Dismissing one keeps the file.";
  fill(
    main,
    h(
      "div.reading",
      heading("Problems", lead, isAdmin && button("Rebuild index", action(reindex))),
      failed,
      state,
      unread.element,
      passedOver.element,
    ),
  );
  let shownFailures;

  const check = poll(
    signal,
    async () => {
      const [problems, { failures = 0 }] = await Promise.all([
        getAll("/problems", "problems", signal),
        isAdmin && get("/failures", {}, signal),
      ]);
      if (failures !== shownFailures) {
        const text = `${count(failures, "event")} ran out of retries, so some files may be missing or out of date.`;
        fill(failed, failures > 0 && notice("danger", text, button("Retry", action(retry), "small")));
      }
      shownFailures = failures;
      const allWell = isIndexing()
        ? empty("clock", "No problems so far", "The stack is still indexing.")
        : empty("done", "No problems", "No file needs attention.");
      fill(state, problems.length + failures === 0 && allWell);
      unread.show(problems.filter((problem) => !problem.passed_over));
      passedOver.show(problems.filter((problem) => problem.passed_over));
      return 10_000;
    },
    (error) => fill(state, failure(error, check)),
  );
}
