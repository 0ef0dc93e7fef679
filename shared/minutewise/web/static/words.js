// The glossary and the words to ignore. Only the lines that were added or removed are saved, so that edits merge.

import { call, get } from "./api.js";
import { changed, poll } from "./changes.js";
import { action, toast } from "./dialogs.js";
import { fill, h } from "./dom.js";
import { count } from "./format.js";
import { proposals } from "./proposals.js";
import { route } from "./routes.js";
import { may } from "./service.js";
import { button, failure, heading, skeleton } from "./widgets.js";

const LISTS = [
  [
    "glossary",
    "Glossary",
    [
      "Your names and terms, spelt as they should be. They are put right where misheard, and favoured as keywords. A line may add known mishearings: ",
      h("code", "Postgres = post grass"),
    ],
  ],
  ["ignore", "Words to ignore", "Words that say nothing in your meetings, such as your own company’s name."],
];

// Unsaved text outlives a visit to another view. Each is { saved: the entries that it began from, text }.
const drafts = new Map();
window.addEventListener("beforeunload", (event) => drafts.size && event.preventDefault());

/** A new line with commas is a list, unless it is in quotes or gives mishearings. */
function entriesIn(text, saved) {
  const known = new Set(saved);
  const entries = text.split("\n").flatMap((typed) => {
    const line = typed.trim();
    if (known.has(line) || line.includes(" = ")) return line;
    return /^["“](.*)["”]$/.exec(line)?.[1] ?? line.split(/[;\t、，]|(?<!\d),|,(?!\d)/);
  });
  return new Set(entries.map((entry) => entry.trim()).filter(Boolean));
}

function editor(name, signal) {
  const [key, path] = [`${route.space}/${name}`, `/words/${name}`];
  let saved = [];
  const area = h("textarea", {
    rows: 10,
    dir: "auto",
    spellcheck: "false",
    readonly: !may("edit"),
    placeholder: may("edit") && "One on each line",
    "aria-labelledby": name,
    oninput: render,
  });
  const [state, trouble] = [h("span.muted.small"), h("div.notices", skeleton())];
  const save = button("Save", action(store), "primary");
  const body = h("div", { hidden: true }, area, h("footer", state, may("edit") && save));

  function render() {
    if (area.value === saved.join("\n")) drafts.delete(key);
    else drafts.set(key, { saved, text: area.value });
    save.ariaDisabled = !drafts.has(key);
    fill(state, count(entriesIn(area.value, saved).size, "entry", "entries"), drafts.has(key) && " · not saved");
  }

  function display(words, text = words.join("\n")) {
    saved = words;
    if (area.value !== text) area.value = text;
    render();
  }

  async function store() {
    if (!drafts.has(key)) return;
    const [text, before] = [area.value, new Set(saved)];
    const wanted = entriesIn(text, saved);
    const json = {
      add: [...wanted].filter((entry) => !before.has(entry)),
      remove: saved.filter((entry) => !wanted.has(entry)),
    };
    await call("PATCH", path, { json });
    const { words } = await get(path);
    if (area.value === text) display(words);
    else display([...wanted], area.value);
    toast("Saved. All meetings are being indexed again.");
    changed();
  }

  const check = poll(
    signal,
    async () => {
      const before = saved;
      const { words } = await get(path, {}, signal);
      const draft = drafts.get(key);
      // A save that ended meanwhile has shown a newer list.
      if (saved === before) display(draft?.saved ?? words, draft?.text);
      fill(trouble);
      body.hidden = false;
    },
    (error) => fill(trouble, failure(error, check)),
  );
  return h("div", trouble, body);
}

export function show(main, signal) {
  const cards = LISTS.map(([name, title, text]) =>
    h(
      "section.card.padded",
      { "aria-labelledby": name },
      h("h2", { id: name }, title),
      h("p.muted", text),
      editor(name, signal),
    ),
  );
  const lead = may("edit")
    ? "Teach minutewise your vocabulary. Saving a list indexes every meeting again."
    : "The vocabulary that this space’s editors have taught minutewise.";
  fill(main, heading("Words", lead), h("div.lists", cards), may("edit") && proposals(signal));
}
