// Related minutes, each with the entities that it shares and how they were heard.

import { h } from "./dom.js";
import { day, span } from "./format.js";
import { nameOf, textLink } from "./routes.js";
import { button, facts } from "./widgets.js";

/** Tells minutes and passages apart across meetings. An id holds no slash. */
export const keyOf = ({ meeting, name, start }) => `${meeting}/${start ?? ""}/${name}`;

export const titleOf = ({ name }) => name || "Passage";

function when({ held_at: heldAt, earlier = null }) {
  if (!heldAt) return null;
  return earlier === null ? day(heldAt) : `${earlier ? "Earlier" : "Later"}, ${day(heldAt)}`;
}

export const whereabouts = (label) =>
  facts(nameOf(label.meeting), when(label), label.start !== null && span(label, label.times_estimated));

export const heardAs = (spellings) =>
  spellings.length > 0 &&
  h(
    "span.heard",
    "heard as ",
    spellings.map((spelling, n) => [n > 0 && ", ", h("q", h("bdi", spelling))]),
  );

function reason({ name, here, there, heard_as: heard }) {
  const title = `Here: ${here.join(", ")}. There: ${there.join(", ")}.`;
  return h("li", { title }, h("bdi", name), " ", heardAs(heard.slice(0, 4)));
}

const relation = (other) =>
  h(
    "li",
    h(
      "header",
      h(
        "div",
        h(
          "a",
          {
            href: textLink(
              other,
              other.shared.flatMap(({ there }) => there.slice(0, 2)),
            ),
          },
          h("bdi", titleOf(other)),
        ),
        whereabouts(other),
      ),
      h(
        "span.score",
        { title: "Similarity, from 0 to 1", "--share": other.score },
        h("span.unseen", "Similarity "),
        other.score.toFixed(2),
      ),
    ),
    h("ul.chips", { "aria-label": "In common" }, other.shared.map(reason)),
  );

export function relationList(related, atFirst = 5) {
  const list = h("ul.relations", related.slice(0, atFirst).map(relation));
  const showRest = ({ currentTarget }) => {
    list.append(...related.slice(atFirst).map(relation));
    list.children[atFirst].querySelector("a").focus();
    currentTarget.remove();
  };
  return [list, related.length > atFirst && button(`Show ${related.length - atFirst} more`, showRest, "small")];
}
