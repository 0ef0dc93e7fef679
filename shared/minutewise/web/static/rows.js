// The rows of a timeline: each interval with its phrases, and the stretches between them.

import { h, keyedList, setCurrent } from "./dom.js";
import { clock, span } from "./format.js";
import { service } from "./service.js";
import { announce } from "./widgets.js";

const STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };
const PHRASE_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** `onChoose(interval, phrase)` is told of a click or a phrase chosen by key, and `onStep(step, index)` of a move. */
export function intervalRows(onChoose, onStep) {
  const element = h("ol", { "aria-label": "Keywords by interval", "aria-describedby": "timeline-keys" });
  const hint = h(
    "p.unseen",
    { id: "timeline-keys" },
    "Up and Down move by an interval. Left and Right choose a phrase.",
  );
  let [isFilled, chosenPhrase] = [false, null];
  const showItems = keyedList(
    element,
    (item) => item.index ?? `gap ${item.start}`,
    (item) => ("index" in item ? row(item) : gap(item)),
  );
  const buttonOf = (index) => element.querySelector(`button[data-index="${index}"]`);

  function row(interval) {
    const { index, phrases } = interval;
    const words = phrases.map(({ text }, rank) => h("bdi", { class: rank < 3 && "leading" }, text));
    const onclick = ({ target }) => onChoose(interval, phrases[words.indexOf(target)]);
    const onkeydown = (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || !(event.key in STEPS || event.key in PHRASE_STEPS)) return;
      event.preventDefault();
      if (event.key in STEPS) return onStep(STEPS[event.key], index);
      const rank = words.indexOf(chosenPhrase) + PHRASE_STEPS[event.key];
      if (!words.length) return;
      const phrase = phrases[Math.max(0, Math.min(words.length - 1, rank))];
      onChoose(interval, phrase);
      announce(phrase.text);
    };
    return h(
      "li",
      { class: isFilled && "arrived" },
      h(
        "button",
        { type: "button", tabindex: -1, "data-index": index, onclick, onkeydown },
        h("span.time", clock(interval.start, interval.times_estimated)),
        " ",
        h(
          "span.words",
          words.length ? words.map((word) => [word, " "]) : h("span.muted", "No keywords"),
          interval.warning && h("span.badge.warning", { title: interval.warning }, "Language warning"),
        ),
      ),
    );
  }

  return {
    element,
    hint,
    buttonOf,
    /** In a whole transcript a gap is silence. Among `live` intervals, one may have been lost. */
    show(intervals, live) {
      showItems(withGaps(intervals, live));
      isFilled = true;
    },
    /** The list is one stop for the Tab key. */
    choose(index, phrase) {
      const current = buttonOf(index);
      for (const other of element.querySelectorAll("button[tabindex='0']")) {
        other.tabIndex = -1;
        setCurrent(other, false);
      }
      (current ?? element.querySelector("button"))?.setAttribute("tabindex", 0);
      if (current) setCurrent(current, true);
      chosenPhrase?.classList.remove("chosen");
      chosenPhrase = [...(current?.querySelectorAll("bdi") ?? [])].find(({ textContent }) => textContent === phrase);
      chosenPhrase?.classList.add("chosen");
    },
  };
}

const gap = (stretch) =>
  h("li.gap", `${stretch.live ? "Nothing has arrived for" : "No speech begins in"} ${span(stretch)}`);

function withGaps(intervals, live) {
  return intervals.flatMap((interval, n) => {
    const start = intervals[n - 1]?.end ?? 0;
    return interval.start - start >= service.interval_seconds
      ? [{ start, end: interval.start, live }, interval]
      : [interval];
  });
}
