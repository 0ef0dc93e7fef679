// A space's tokens for programs.

import { call, get } from "./api.js";
import { keptFresh } from "./changes.js";
import { action, confirmed, submitted, toast } from "./dialogs.js";
import { fill, h } from "./dom.js";
import { labelled } from "./fields.js";
import { day } from "./format.js";
import { roleChooser } from "./members.js";
import { route } from "./routes.js";
import { button, empty, facts, rowButton, table } from "./widgets.js";

function shownOnce({ name, token }) {
  const field = h("input", { readonly: true, value: token, onfocus: () => field.select() });
  const copy = action(() => navigator.clipboard.writeText(token).then(() => toast("Copied.")));
  return h(
    "div.card.padded.stack",
    h("p", "Copy it now. Only its hash is stored, so it cannot be shown again."),
    h("div.inline", labelled(`Token for ${name}`, field), button("Copy", copy)),
  );
}

function expiry(expires) {
  if (!expires) return "Never expires";
  return `${new Date(expires) < Date.now() ? "Expired" : "Expires"} ${day(expires)}`;
}

export function showTokens(signal) {
  const made = h("div");
  const body = keptFresh(signal, { ask: async (stop) => (await get("/tokens", {}, stop)).tokens, draw });
  body.reload();

  async function create() {
    const [name, role] = [h("input", { required: true, maxlength: 100 }), roleChooser("uploader")];
    const days = h("input", { type: "number", min: 1, max: 36_525, placeholder: "Never" });
    const content = [
      labelled("Name of the program", name),
      labelled("Role", role),
      labelled("Days until it expires", days),
    ];
    const token = await submitted("New token", content, "Create", () => {
      const json = {
        name: name.value.trim(),
        role: role.value,
        space: route.space,
        expires_days: days.valueAsNumber || null,
      };
      return call("POST", "/tokens", { json });
    });
    if (!token) return;
    fill(made, shownOnce(token));
    made.querySelector("input").focus();
    body.reload(null);
  }

  async function revoke({ id, name }) {
    if (
      !(await confirmed(`Revoke “${name}”?`, "Whatever uses this token stops working within a minute.", "Revoke token"))
    )
      return;
    await call("DELETE", `/tokens/${id}`);
    fill(made);
    toast("The token is revoked.");
    body.reload(null);
  }

  const row = (token) =>
    h(
      "tr",
      h(
        "th",
        { scope: "row" },
        h("bdi", token.name),
        facts(`Made ${day(token.created)} by ${token.created_by}`, expiry(token.expires)),
      ),
      h("td", token.role),
      h(
        "td",
        rowButton(
          "Revoke",
          token.name,
          action(() => revoke(token)),
        ),
      ),
    );

  function draw(tokens) {
    return tokens.length
      ? h("div.card", table(["Token", "Role", ""], tokens.map(row)))
      : empty("settings", "No tokens yet", "A token gives one program, such as a recogniser, one role in this space.");
  }
  return [h("div.tools", button("New token", create, "", "plus")), h("div.stack", made, body.element)];
}
