// Minutes around a ring, coloured by thread, with a curve between each related pair.

import { h, setCurrent, svg } from "./dom.js";
import { span } from "./format.js";
import { keyOf, titleOf } from "./reasons.js";
import { nameOf } from "./routes.js";

const ROW_PIXELS = 58;

/** Down the left side and up the right, a row each, so that labels cannot collide. x is -1 to 1, y is 0 to 1. */
function seat(n, total) {
  const onLeft = Math.ceil(total / 2);
  const left = n < onLeft;
  const y = left ? (n + 0.5) / onLeft : 1 - (n - onLeft + 0.5) / (total - onLeft);
  return { left, y, x: (left ? -1 : 1) * Math.sqrt(1 - (1.9 * (y - 0.5)) ** 2) };
}

/** A section of a document is named "<document>: <heading>", and a label has room only for what tells them apart. */
const headingOf = (label) => titleOf(label).replace(/^.*?: (?=.)/, "");

/** `members` are labels with a `hue`. Their relations are added with `connect` as they come. */
export function minuteMap(members, onSelect) {
  const curves = svg("svg", { viewBox: "-1 0 2 1", preserveAspectRatio: "none", "aria-hidden": "true" });
  const [seats, pairs] = [new Map(), new Map()];
  let selected = null;
  members.forEach((label, n) => {
    const { left, x, y } = seat(n, members.length);
    const where = `${nameOf(label.meeting)}${label.start === null ? "" : ` · ${span(label, label.times_estimated)}`}`;
    const element = h(
      "button.node",
      {
        type: "button",
        class: left && "left",
        title: `${titleOf(label)}, ${where}`,
        "data-hue": label.hue,
        "--x": x,
        "--y": y,
        onclick: () => onSelect(label),
      },
      h("strong", h("bdi", headingOf(label))),
      " ",
      h("span", h("bdi", where.split("/").at(-1))),
    );
    seats.set(keyOf(label), { x, y, hue: label.hue, element });
  });

  function connect(minute) {
    for (const other of minute.related) {
      const ends = [keyOf(minute), keyOf(other)].sort();
      const [a, b] = ends.map((key) => seats.get(key));
      if (!a || !b || pairs.has(String(ends))) continue;
      // Neighbours on the ring are joined by a shallow curve, and distant ones through the middle.
      const slack = Math.max(0, 0.7 - Math.hypot((a.x - b.x) / 2, a.y - b.y));
      const bend = `${((a.x + b.x) / 2) * slack} ${0.5 + ((a.y + b.y) / 2 - 0.5) * slack}`;
      const path = svg("path", {
        d: `M${a.x} ${a.y}Q${bend} ${b.x} ${b.y}`,
        "data-hue": a.hue === b.hue && a.hue,
        "stroke-width": 1 + 4 * other.score,
      });
      pairs.set(String(ends), { ends, path });
      curves.append(path);
    }
    select(selected);
  }

  function select(key) {
    selected = key;
    pairs.forEach(({ ends, path }) => path.classList.toggle("lit", ends.includes(key)));
    seats.forEach(({ element }, other) => setCurrent(element, other === key));
  }

  const height = `${Math.max(members.length > 4 ? 460 : 260, Math.ceil(members.length / 2) * ROW_PIXELS)}px`;
  const element = h(
    "div.map",
    { role: "group", "aria-label": "Map of related minutes", "--height": height },
    curves,
    [...seats.values()].map((one) => one.element),
  );
  return { element, connect, select };
}
