// Names that the analysis found and the glossary lacks. One click accepts or rejects each.

import { call, getAll } from "./api.js";
import { changed, poll } from "./changes.js";
import { action, toast } from "./dialogs.js";
import { fill, h, keyedList } from "./dom.js";
import { count } from "./format.js";
import { pager } from "./paging.js";
import { heardAs } from "./reasons.js";
import { link } from "./routes.js";
import { facts, failure, rowButton } from "./widgets.js";

export function proposals(signal) {
  const [list, state] = [h("ul.card.files"), h("div.notices")];
  const paged = pager(
    "page",
    10,
    keyedList(list, ({ name }) => name, row),
  );
  const title = h("h2", { id: "proposals", tabindex: -1 }, "Proposed names");
  const element = h(
    "section.listing",
    { "aria-labelledby": "proposals", hidden: true },
    h(
      "header",
      h("div", title, h("p.muted", "Accepting one adds it to the glossary, with what it was heard as.")),
      paged.element,
    ),
    state,
    list,
  );

  function row({ name, heard_as: heard, mentions }) {
    const decide = (verb, json, outcome) =>
      action(async () => {
        await call("POST", `/proposals/${verb}`, { json });
        (item.nextSibling?.querySelector("button") ?? title).focus();
        item.hidden = true;
        toast(`“${name}” ${outcome}.`);
        changed();
      });
    const item = h(
      "li",
      h(
        "div",
        h("a", { href: link("/search", { q: name }) }, h("strong", h("bdi", name))),
        facts(count(mentions, "mention"), heardAs(heard)),
      ),
      h(
        "div.actions",
        rowButton("Accept", name, decide("accept", { name, heard_as: heard }, "is in the glossary"), "plus"),
        rowButton("Reject", name, decide("reject", { name }, "will not be proposed again")),
      ),
    );
    return item;
  }

  const check = poll(
    signal,
    async () => {
      const found = await getAll("/proposals", "proposals", signal);
      element.hidden = !found.length;
      fill(state);
      paged.show(found);
    },
    (error) => {
      element.hidden = false;
      fill(state, failure(error, check));
    },
  );
  return element;
}
