// What a space's owners look after: its members, tokens, retention and audit log.

import { call } from "./api.js";
import { showAudit } from "./audit.js";
import { keptFresh } from "./changes.js";
import { action, confirmed, submitted, toast } from "./dialogs.js";
import { fill, h } from "./dom.js";
import { labelled } from "./fields.js";
import { count } from "./format.js";
import { showMembers } from "./members.js";
import { MAIN, go, link, route } from "./routes.js";
import { fetchSpace, service } from "./service.js";
import { showTokens } from "./tokens.js";
import { button, heading } from "./widgets.js";

const TABS = new Map([
  ["", ["Members", showMembers]],
  ["tokens", ["Tokens", showTokens]],
  ["retention", ["Retention", showRetention]],
  ["audit", ["Audit log", showAudit]],
]);

export function show(main, signal) {
  const open = TABS.has(route.parts[1]) ? route.parts[1] : "";
  const tabs = [...TABS].map(([key, [title]]) =>
    h("a", { href: link(`/settings/${key}`), "aria-current": key === open && "page" }, title),
  );
  const actions = service.me.is_admin && [
    button("New space", createSpace, "", "plus"),
    route.space !== MAIN && button("Remove space", action(removeSpace), "", "trash"),
  ];
  const lead = `For the space ${route.space}.`;
  fill(
    main,
    h(
      "div.reading",
      heading("Settings", lead, actions),
      h("nav.tabs", { "aria-label": "Settings" }, tabs),
      TABS.get(open)[1](signal),
    ),
  );
}

async function createSpace() {
  const name = h("input", { required: true, maxlength: 63, autocapitalize: "none" });
  const content = [
    labelled("Name", name),
    h("p.muted.small", "Lower-case letters, digits, - and _, such as hr or team-4."),
  ];
  const space = await submitted("New space", content, "Create", async () => {
    const wanted = name.value.trim();
    if (service.me.spaces.some((space) => space.name === wanted))
      throw new Error("There is already a space of that name.");
    return call("PUT", `/spaces/${encodeURIComponent(wanted)}`, { json: {} });
  });
  if (space) go(link("/settings", { space: space.name }));
}

async function removeSpace() {
  const consequence = "Its members and tokens go with it. A space that still holds files is not removed.";
  if (!(await confirmed(`Remove the space ${route.space}?`, consequence, "Remove space"))) return;
  await call("DELETE", `/spaces/${route.space}`);
  go(link("/settings", { space: MAIN }));
}

function showRetention(signal) {
  const path = `/spaces/${route.space}`;
  const body = keptFresh(signal, { ask: async (stop) => ({ days: (await fetchSpace(stop)).retention_days }), draw });
  body.reload();

  async function save(days) {
    const json = { retention_days: days };
    if (days) {
      const { expiring } = await call("PUT", path, { query: { dry_run: true }, json });
      const now = expiring
        ? `${count(expiring, "meeting")} will be deleted now, with all files`
        : "No meeting is that old yet";
      const consequence = `${now}. From now on, each is deleted as it reaches that age. A deletion cannot be undone.`;
      if (
        !(await confirmed(
          `Keep meetings for ${count(days, "day")}?`,
          consequence,
          expiring ? `Delete ${count(expiring, "meeting")}` : "Set retention",
        ))
      )
        return;
    }
    await call("PUT", path, { json });
    toast("Saved.");
    body.reload(null);
  }

  function draw({ days }) {
    const input = h("input", { type: "number", min: 1, max: 36_525, required: true, value: days });
    const onsubmit = (event) => {
      event.preventDefault();
      action(() => save(input.valueAsNumber))(event);
    };
    return h(
      "form.card.padded.stack",
      { onsubmit },
      h(
        "p",
        days
          ? `Meetings are deleted ${count(days, "day")} after their date.`
          : "Meetings are kept until somebody deletes them.",
      ),
      h(
        "div.inline",
        labelled("Days to keep a meeting", input),
        h("button.button.primary", "Save"),
        days &&
          button(
            "Keep for ever",
            action(() => save(null)),
          ),
      ),
    );
  }
  return body.element;
}
