// The state of the analysis that relates minutes: starting it, its progress, its failure, and whether it is stale.

import { call, get } from "./api.js";
import { changed, poll } from "./changes.js";
import { action } from "./dialogs.js";
import { fill, h } from "./dom.js";
import { count, date } from "./format.js";
import { may } from "./service.js";
import { announce, button, icon, notice } from "./widgets.js";

function describe({ runs: [newest], stale, automatic }) {
  const next = automatic ? " One will start by itself once files stop changing." : "";
  if (newest?.status === "running") {
    const { stage, done, total } = newest.progress;
    return h(
      "p.sending",
      h("span", `Analysing: ${stage} (step ${done + 1} of ${total})`),
      h("progress", { max: total, value: done + 0.5, "aria-label": "Analysis" }),
    );
  }
  if (newest?.status === "failed") return notice("danger", `The last analysis failed. ${newest.cause}`);
  if (stale && !newest) return notice("info", `The meetings have not been analysed yet.${next}`);
  if (stale) return notice("warning", `Out of date: files have changed since the last analysis.${next}`);
  const extent = newest ? `: ${count(newest.texts, "text")}, on ${date(newest.finished)}` : "";
  return h("p.sent", icon("done"), `The last analysis took in every file${extent}.`);
}

export function runBar(signal) {
  let [shown, result] = [null, null];
  const state = h("div", { role: "status" });
  const starter = button(
    "Analyse now",
    action(async () => {
      if (starter.ariaDisabled === "true") return;
      await call("POST", "/runs", { json: {} });
      starter.ariaDisabled = true;
      check();
    }),
    "",
    "related",
  );

  function say(print, content) {
    if (print !== shown) fill(state, content);
    shown = print;
  }

  const check = poll(
    signal,
    async () => {
      const listed = await get("/runs", {}, signal);
      const runs = listed.runs.filter((run) => run.default);
      const [before, isRunning] = [result, runs[0]?.status === "running"];
      result = runs.find(({ status }) => status === "succeeded")?.id;
      if (before !== null && result !== before) {
        announce("The analysis has finished.");
        changed();
      }
      say(JSON.stringify([runs[0], listed.stale]), describe({ ...listed, runs }));
      starter.ariaDisabled = isRunning;
      starter.classList.toggle("primary", listed.stale);
      return isRunning ? 700 : 3_000;
    },
    ({ message }) => say(message, notice("warning", `It is not known whether this is up to date. ${message}`)),
  );
  return h("div.run", state, may("edit") && starter);
}
