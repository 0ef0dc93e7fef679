// Long lists. How far the reader has come is kept in the address.

import { fill, h } from "./dom.js";
import { numberIn, remember, route } from "./routes.js";
import { button, iconButton } from "./widgets.js";

/** Shows a list a page at a time, through `render`. `name` is the parameter that holds the page, from 1. */
export function pager(name, size, render) {
  let [items, page] = [[], 0];
  const [previous, next] = [
    iconButton("Previous page", () => turn(-1), "back"),
    iconButton("Next page", () => turn(1), "on"),
  ];
  const label = h("span", { "aria-live": "polite" });
  const element = h("div.pager", { hidden: true }, label, previous, next);

  /** Until the reader turns a page, that of the item numbered `first` is shown. */
  function show(all, first = 0) {
    const last = Math.max(0, Math.ceil(all.length / size) - 1);
    const wanted = Math.floor((numberIn(route.params, name) ?? 1 + first / size) - 1);
    [items, page] = [all, Math.max(0, Math.min(wanted, last))];
    const [from, to] = [page * size, Math.min(all.length, (page + 1) * size)];
    const text = `${from + 1}–${to} of ${all.length.toLocaleString("en")}`;
    if (label.textContent !== text) fill(label, text);
    element.hidden = last === 0;
    previous.ariaDisabled = page === 0;
    next.ariaDisabled = page === last;
    render(all.slice(from, to));
  }

  function turn(step) {
    remember({ [name]: page + step + 1 });
    show(items);
  }
  return { element, show };
}

/** How many entries a list that grows by `step` is to show. */
export const shownOf = (step) => Math.ceil(numberIn(route.params, "shown")) || step;

/** The button that makes a part from `keptFresh` show `step` more of its entries, which are `.entry` elements. */
export function moreButton(label, step, part) {
  const onclick = async ({ currentTarget }) => {
    const before = shownOf(step);
    currentTarget.ariaBusy = true;
    remember({ shown: before + step });
    await part.reload(null);
    part.element.querySelectorAll(".entry")[before]?.querySelector("a")?.focus();
  };
  return h("div.more", button(label, onclick));
}
