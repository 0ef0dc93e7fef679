// Fields, and the filters that the list of meetings and search share. A filter's value lives in the address.

import { fill, h } from "./dom.js";
import { remember, route } from "./routes.js";
import { icon } from "./widgets.js";

const TYPING_MILLISECONDS = 250;

export const labelled = (label, control) => h("label.labelled", h("span", label), control);

/** A choice is a value, or [value, label]. */
export const select = (attributes, choices, chosen) =>
  h(
    "select",
    attributes,
    choices.map((choice) => {
      const [value, label = value] = [choice].flat();
      return h("option", { value, selected: value === chosen }, label);
    }),
  );

/** The attributes that tie a text field to a parameter of the address. It waits for a pause in the typing. */
function tied(name, onChange) {
  let timer;
  const settle = (field) => {
    // The reader may have left the view meanwhile.
    if (!field.isConnected) return;
    remember({ [name]: field.value.trim() });
    onChange();
  };
  const oninput = ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(settle, TYPING_MILLISECONDS, target);
  };
  return { value: route.params[name], oninput };
}

export const filterBox = (label, onChange) =>
  h(
    "label.field",
    icon("search"),
    h("input", { type: "search", "aria-label": label, placeholder: label, ...tied("filter", onChange) }),
  );

export function checkBox(label, name, onChange) {
  const onchange = ({ target }) => {
    remember({ [name]: target.checked && 1 });
    onChange();
  };
  return h("label.check", h("input", { type: "checkbox", checked: name in route.params, onchange }), label);
}

/** The first of the orders, each [value, label], is the one that the address leaves out. */
export function orderChooser(orders, onChange) {
  const onchange = ({ target }) => {
    remember({ order: target.selectedIndex > 0 && target.value });
    onChange();
  };
  return select({ "aria-label": "Order", onchange }, orders, route.params.order);
}

const FILTERS = [
  ["from", "From", { type: "date", max: "9998-12-31" }],
  ["to", "To", { type: "date", max: "9998-12-31" }],
  ["speaker", "Speaker", { maxlength: 240 }],
  ["folder", "Folder", { maxlength: 240 }],
];

export const isFiltered = () => FILTERS.some(([name]) => name in route.params);

/** A button, and the fields that it unfolds. It clears them as it folds them away, so that none acts unseen. */
export function meetingFilters(onChange) {
  const inputs = FILTERS.map(([name, label, attributes]) =>
    labelled(label, h("input", { ...attributes, ...tied(name, onChange) })),
  );
  const [fields, opener] = [h("div.filters", inputs), h("button.button", { type: "button", onclick: toggle })];

  function unfold(isOpen) {
    fields.hidden = !isOpen;
    opener.ariaExpanded = isOpen;
    fill(opener, icon(isOpen ? "close" : "filter"), isOpen ? "Clear filters" : "Filters");
  }

  function toggle() {
    if (isFiltered()) {
      fields.querySelectorAll("input").forEach((input) => (input.value = ""));
      remember(Object.fromEntries(FILTERS.map(([name]) => [name, null])));
      onChange();
    }
    unfold(fields.hidden);
  }
  unfold(isFiltered());
  return [opener, fields];
}

/** The filters as the API takes them. Its `before` leaves out the day that it names, which "To" does not. */
export function filterQuery() {
  const { from, to, speaker, folder } = route.params;
  const dayAfter = Date.parse(to) ? new Date(Date.parse(to) + 86_400_000).toISOString().slice(0, 10) : to;
  return { after: from, before: dayAfter, speaker, folder };
}
