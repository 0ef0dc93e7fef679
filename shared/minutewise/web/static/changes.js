// How a view learns that something has changed, and the one way in which it says so.

import { fill, h, twinOf } from "./dom.js";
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
 * something that `quoted(answer)` names, such as a meeting, has left it, since that may have been deleted.
 * `recheck(answer)` may give the milliseconds after which to ask again although the space has not changed.
 */
export function keptFresh(signal, { ask, draw, quoted = () => [], recheck = () => null }) {
  let [shown, newest, inUse, asking, check] = [undefined, undefined, false, new AbortController(), null];
  const [news, body] = [h("div.news", { role: "status" }), h("div", { tabindex: -1 })];
  const offer = notice("info", "This has changed since you opened it.", button("Update", show, "small"));
  for (const type of ["pointerdown", "keydown", "wheel"]) {
    body.addEventListener(type, () => (inUse = true), { passive: true });
  }

  function show() {
    const focused = element.contains(document.activeElement) && document.activeElement;
    [shown, inUse] = [newest, false];
    fill(news);
    fill(body, draw(shown));
    if (focused) (twinOf(focused, body) ?? body).focus({ preventScroll: true });
  }

  function consider() {
    if (JSON.stringify(newest) === JSON.stringify(shown)) return fill(news);
    const remaining = new Set(quoted(newest));
    if (!inUse || quoted(shown).some((name) => !remaining.has(name))) show();
    else if (!offer.isConnected) fill(news, offer);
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
        newest = answer;
        if (shown === undefined) show();
        else consider();
        resolve();
        // The end of indexing is not always a change to the space.
        return answer.indexing ? RETRY_MILLISECONDS : recheck(answer);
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
