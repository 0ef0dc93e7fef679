// The members of a space.

import { call } from "./api.js";
import { keptFresh } from "./changes.js";
import { action, confirmed, submitted, toast } from "./dialogs.js";
import { h } from "./dom.js";
import { labelled, select } from "./fields.js";
import { route } from "./routes.js";
import { fetchSpace } from "./service.js";
import { button, empty, rowButton, table } from "./widgets.js";

const ROLES = [
  ["reader", "Reader: reads and searches"],
  ["editor", "Editor: also adds, changes and deletes"],
  ["owner", "Owner: also manages these settings"],
  ["uploader", "Uploader: adds, but cannot read"],
];
const KINDS = { user: "Person", group: "Group", subject: "Provider’s id" };

export const roleChooser = (role) => select({}, ROLES, role);

export function showMembers(signal) {
  const body = keptFresh(signal, { ask: async (stop) => (await fetchSpace(stop)).members ?? {}, draw });
  body.reload();

  /** Changes one member of the list as it is now, so that another owner's changes stay. No role removes the member. */
  async function setRole(member, role) {
    const { members, version } = await fetchSpace();
    await call("PUT", `/spaces/${route.space}`, { json: { members: { ...members, [member]: role }, version } });
    toast("Saved. It takes effect within a minute.");
    body.reload(null);
  }

  function add() {
    const [kind, name, role] = [
      select({}, Object.entries(KINDS)),
      h("input", { required: true, autocapitalize: "none" }),
      roleChooser(),
    ];
    const member = () =>
      `${kind.value}:${kind.value === "user" ? name.value.trim().replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : name.value.trim()}`;
    const content = [
      labelled("Kind", kind),
      labelled("E-mail address, or name at the provider", name),
      labelled("Role", role),
    ];
    submitted("Add a member", content, "Add", () => setRole(member(), role.value));
  }

  function row([member, role]) {
    const [, kind, name] = /^(\w+):(.*)$/.exec(member);
    const edit = () => {
      const chooser = roleChooser(role);
      submitted(name, labelled("Role", chooser), "Save", () => setRole(member, chooser.value));
    };
    const remove = async () => {
      const consequence = "They keep only what another entry, such as one of their groups, allows them.";
      if (await confirmed(`Remove ${name}?`, consequence, "Remove member")) await setRole(member, undefined);
    };
    return h(
      "tr",
      h("th", { scope: "row" }, h("bdi", name), h("p.facts", KINDS[kind])),
      h("td", role),
      h("td", h("div.actions", rowButton("Change", name, edit), rowButton("Remove", name, action(remove)))),
    );
  }

  function draw(members) {
    const rows = Object.entries(members).map(row);
    return rows.length
      ? h("div.card", table(["Member", "Role", ""], rows))
      : empty(
          "settings",
          "No members yet",
          "Only administrators, and this space’s tokens, can use it. Members sign in through your company’s provider.",
        );
  }
  return [h("div.tools", button("Add a member", add, "", "plus")), body.element];
}
