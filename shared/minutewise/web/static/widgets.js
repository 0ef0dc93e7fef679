// The small parts that views share: icons, notices, and the empty, loading and error states.

import { fill, h, svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18";
const ICONS = {
  meetings: "M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12.5h5",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L20 20",
  related:
    "M3 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 0 0-5 0M15 5.5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 0 0-5 0" +
    "M15 18.5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 0 0-5 0M8 10.7l7-4M8 13.3l7 4",
  entities: "M4 4h8l8.5 8.5l-8 8L4 12zM8.5 8.5h.01",
  words: "M12 6c-2-1.5-5-2-8-1.5v14c3-.5 6 0 8 1.5c2-1.5 5-2 8-1.5v-14c-3-.5-6 0-8 1.5v14",
  problems: "M12 4l9 16H3zM12 10.5v4M12 17.2h.01",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 15v5h16v-5",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M4 15v5h16v-5",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4l-4 4",
  info: `${RING}M12 11v5M12 8h.01`,
  done: `${RING}M8 12.3l2.8 2.7L16 9.5`,
  clock: `${RING}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  back: "M14.5 6l-6 6l6 6",
  on: "M9.5 6l6 6l-6 6",
  edit: "M4 20l1-4.5L16 4.5L19.5 8L8.5 19zM13.5 7L17 10.5",
  filter: "M4 7h16M7 12h10M10 17h4",
  settings: "M4 8h9M17 8h3M4 16h3M11 16h9M13 8a2 2 0 1 0 4 0a2 2 0 0 0-4 0M7 16a2 2 0 1 0 4 0a2 2 0 0 0-4 0",
  plus: "M12 5v14M5 12h14",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

export const button = (label, onclick, kind, picture) =>
  h("button.button", { type: "button", class: kind, onclick }, picture && icon(picture), label);

export const iconButton = (label, onclick, picture) =>
  h("button.button.quiet.square", { type: "button", "aria-label": label, title: label, onclick }, icon(picture));

/** A button in the row of a list, whose name for a screen reader says which. */
export function rowButton(label, subject, onclick, picture) {
  return Object.assign(button(label, onclick, "small", picture), { ariaLabel: `${label} ${subject}` });
}

export const heading = (title, lead, actions) =>
  h("header.heading", h("div", h("h1", title), h("p.lead", lead)), actions && h("div.actions", actions));

/** `tone` is "info", "warning" or "danger". */
export const notice = (tone, text, action) =>
  h("div.notice", { class: tone }, icon(tone === "info" ? "info" : "problems"), h("p", text), action);

export const ESTIMATED = "Times marked ≈ are estimated, since the transcript does not give them all.";

export const empty = (picture, title, text, action) =>
  h("div.empty", h("span.emblem", icon(picture)), h("h2", title), h("p", text), action);

export const skeleton = (lines = 4) =>
  h(
    "div.skeleton",
    { role: "status", "aria-label": "Loading" },
    Array.from({ length: lines }, () => h("span")),
  );

/** A 503 is an upgrade or the like, which passes by itself. */
export const failure = (error, retry) =>
  h(
    "div",
    { role: "alert" },
    notice(error.status === 503 ? "info" : "danger", error.message, button("Try again", retry, "small")),
  );

/** The nth of the colours that base.css gives to `data-hue`. */
export const hue = (n) => n % 8;

export const chips = (words) =>
  h(
    "ul.chips",
    words.map((word) => h("li", { dir: "auto" }, word)),
  );

/** Facts on one line, with dots between them. */
export const facts = (...items) =>
  h(
    "p.facts",
    items.filter(Boolean).map((item) => h("span", h("bdi", item))),
  );

/** A column with no title holds its rows' controls. */
export const table = (titles, rows) =>
  h(
    "table",
    h(
      "thead",
      h(
        "tr",
        titles.map((title) => h("th", { scope: "col" }, title || h("span.unseen", "Actions"))),
      ),
    ),
    h("tbody", rows),
  );

export const announce = (text) => fill(document.getElementById("announcer"), text);

const latestLoad = new WeakMap();

/** Show a placeholder, then what `make` gives or why it failed. A later load of the same container wins. */
export async function load(container, make, placeholder = skeleton()) {
  const ticket = Symbol();
  latestLoad.set(container, ticket);
  if (placeholder) fill(container, placeholder);
  const content = await make().catch(
    (error) => error.name !== "AbortError" && failure(error, () => load(container, make)),
  );
  if (latestLoad.get(container) === ticket) fill(container, content);
}
