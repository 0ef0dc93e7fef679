// How a view learns that something has changed, and the one way in which it says so.

import { fill, h } from "./dom.js";
import { button, failure, notice, skeleton } from "./widgets.js";

const RETRY_MILLISECONDS = 3000;
const changes = new EventTarget();

/** Have every view ask again, since the space may differ now. */
export const changed = () => changes.dispatchEvent(new Event("changed"));

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Run `step` now, after each change, when the tab is shown again, and after any milliseconds that it returns.
 * A hidden tab asks nothing, and a slow service is asked less often. Returns a function that runs it once more.
 */
export function poll(signal, step, onError = () => {}) {
  let [wake, due] = [() => {}, false];
  const hurry = () => {
    due = true;
    wake();
  };
  signal.addEventListener("abort", hurry);
  changes.addEventListener("changed", hurry, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || hurry(), { signal });

  async function repeat() {
    while (!signal.aborted) {
      due = false;
      const began = performance.now();
      const pause = await step().catch((error) => {
        if (!signal.aborted) onError(error);
        return RETRY_MILLISECONDS;
      });
      await sleep(Math.min(2 * (performance.now() - began), 30_000));
      if (due) continue;
      await new Promise((resolve) => {
        wake = resolve;
        if (pause) setTimeout(() => document.hidden || resolve(), pause);
      });
    }
  }
  repeat();
  return hurry;
}

/**
 * A part of a view that shows `draw(await ask(signal))`, and never goes stale in silence.
 *
 * A newer answer is offered to someone who is using the part. It is shown at once to anyone else, and whenever
 * one of the meetings that `quoted(answer)` names has left it, since that one may have been deleted.
 */
export function keptFresh(signal, { ask, draw, quoted = () => [] }) {
  const [news, body] = [h("div.news", { role: "status" }), h("div", { tabindex: -1 })];
  let [shown, inUse, asking, check] = [undefined, false, new AbortController(), null];
  for (const type of ["pointerdown", "keydown", "wheel"])
    body.addEventListener(type, () => (inUse = true), { passive: true });

  function show(answer) {
    const hadFocus = element.contains(document.activeElement);
    [shown, inUse] = [answer, false];
    fill(news);
    fill(body, draw(answer));
    if (hadFocus) body.focus({ preventScroll: true });
  }

  function consider(answer) {
    if (JSON.stringify(answer) === JSON.stringify(shown)) return fill(news);
    const remaining = new Set(quoted(answer));
    if (!inUse || quoted(shown).some((meeting) => !remaining.has(meeting))) return show(answer);
    fill(
      news,
      notice(
        "info",
        "This has changed since you opened it.",
        button("Update", () => show(answer), "small"),
      ),
    );
  }

  /** Ask afresh and show the answer, which fulfils the promise. With no `placeholder`, the old one stays until then. */
  function reload(placeholder = skeleton()) {
    asking.abort();
    asking = new AbortController();
    const stop = AbortSignal.any([signal, asking.signal]);
    shown = undefined;
    fill(news);
    if (placeholder) fill(body, placeholder);
    return new Promise((resolve) => {
      const step = async () => {
        const answer = await ask(stop);
        if (stop.aborted) return;
        if (shown === undefined) show(answer);
        else consider(answer);
        resolve();
        // The end of indexing is not always a change to the space.
        return answer.indexing && RETRY_MILLISECONDS;
      };
      check = poll(stop, step, (error) => {
        if (shown === undefined)
          fill(
            body,
            failure(error, () => reload()),
          );
        else fill(news, notice("warning", `This may be out of date. ${error.message}`));
      });
    });
  }

  const element = h("div", news, body);
  return { element, reload, check: () => check() };
}
