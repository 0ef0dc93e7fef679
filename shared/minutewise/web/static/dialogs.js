// Questions and passing messages.

import { fill, h } from "./dom.js";
import { button, icon, notice } from "./widgets.js";

export function toast(text, failed = false) {
  const element = h("p.toast", icon(failed ? "problems" : "done"), h("span", text));
  document.getElementById("toasts").append(element);
  setTimeout(() => element.remove(), failed ? 12_000 : 5000);
}

/** A click handler that runs once at a time, shows that it is busy, and tells of a failure. */
export const action =
  (work) =>
  async ({ currentTarget: control }) => {
    if (control.ariaBusy) return;
    control.ariaBusy = true;
    await work().catch((error) => toast(error.message, true));
    control.ariaBusy = null;
  };

/** Show a dialog, which gives what `content(close)` closes it with, or undefined if it is dismissed. */
function shown(attributes, title, content) {
  return new Promise((resolve) => {
    const onclose = () => {
      dialog.remove();
      resolve();
    };
    const close = (result) => {
      resolve(result);
      dialog.close();
    };
    const dialog = h(
      "dialog",
      { ...attributes, "aria-labelledby": "question", onclose },
      h("h2", { id: "question" }, title),
      content(close),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** Ask before something that cannot be undone. The focus starts on Cancel. */
export const confirmed = (title, consequence, verb) =>
  shown({ role: "alertdialog", "aria-describedby": "consequence" }, title, (close) => [
    h("div.muted.consequence", { id: "consequence" }, consequence),
    h(
      "div.actions",
      Object.assign(
        button("Cancel", () => close(false)),
        { autofocus: true },
      ),
      button(verb, () => close(true), "danger"),
    ),
  ]);

/** A form that stays open, with the cause, until `submit` succeeds. Gives what that gave, or undefined on Cancel. */
export const submitted = (title, fields, verb, submit) =>
  shown({}, title, (close) => {
    const [trouble, control] = [h("div", { role: "alert" }), h("button.button.primary", verb)];
    const onsubmit = async (event) => {
      event.preventDefault();
      if (control.ariaBusy) return;
      control.ariaBusy = true;
      await submit().then(close, (error) => fill(trouble, notice("danger", error.message)));
      control.ariaBusy = null;
    };
    return h(
      "form",
      { onsubmit },
      fields,
      trouble,
      h(
        "div.actions",
        button("Cancel", () => close()),
        control,
      ),
    );
  });
