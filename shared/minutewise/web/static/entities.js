// The names and terms that the analysis found, with what they were misheard as.

import { download, getAll } from "./api.js";
import { keptFresh } from "./changes.js";
import { action } from "./dialogs.js";
import { fill, h } from "./dom.js";
import { checkBox, filterBox } from "./fields.js";
import { matches } from "./format.js";
import { pager } from "./paging.js";
import { link, remember, route } from "./routes.js";
import { runBar } from "./runs.js";
import { button, chips, empty, heading, table } from "./widgets.js";

const row = ({ name, heard_as: heard, mentions }) =>
  h(
    "tr",
    h("th", { scope: "row" }, h("a", { href: link("/search", { q: name }) }, h("bdi", name))),
    h("td", heard.length > 0 && chips(heard.slice(0, 12))),
    h("td", mentions.toLocaleString("en")),
  );

function listing(entities) {
  const body = h("div");
  const none = empty("search", "No entity matches", "The filter looks at every spelling that was heard.");
  const paged = pager("page", 25, (shown) =>
    fill(body, shown.length ? h("div.card.entities", table(["Entity", "Heard as", "Mentions"], shown.map(row))) : none),
  );
  const render = () => {
    const { filter, misheard } = route.params;
    paged.show(
      entities.filter((one) => (!misheard || one.heard_as.length) && matches(filter, [one.name, ...one.spellings])),
    );
  };
  const narrow = () => {
    remember({ page: null });
    render();
  };
  render();
  return [
    h(
      "div.tools",
      filterBox("Filter entities", narrow),
      checkBox("Only those misheard", "misheard", narrow),
      paged.element,
    ),
    body,
  ];
}

export function show(main, signal) {
  const save = button(
    "Download custom vocabulary",
    action(() => download("/entities/vocabulary", {}, "vocabulary.txt")),
    "",
    "download",
  );
  save.hidden = true;
  const body = keptFresh(signal, {
    ask: (stop) => getAll("/entities", "entities", stop),
    draw(entities) {
      save.hidden = !entities.length;
      return entities.length
        ? listing(entities)
        : empty("entities", "No entities yet", "They are found when the meetings are analysed.");
    },
    quoted: (entities) => entities.map(({ name }) => name),
  });
  const lead =
    "Names and terms, most telling first. As a custom vocabulary they help Amazon Transcribe hear them next time.";
  fill(main, heading("Entities", lead, save), runBar(signal), body.element);
  body.reload();
}
