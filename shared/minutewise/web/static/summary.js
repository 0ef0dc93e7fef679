// What is said of a meeting wherever it is named.

import { h } from "./dom.js";
import { count, date, day, duration, listed } from "./format.js";
import { service } from "./service.js";

const QUIET_INTERVALS = 5;

/** Nothing tells the stack that a live meeting is over, so it counts as live until it has been quiet for a while. */
export const isLive = ({ live, updated }) =>
  live && Date.now() - new Date(updated) < QUIET_INTERVALS * Math.max(60, service.interval_seconds) * 1000;

export const badges = (meeting) => [
  isLive(meeting) && h("span.badge.live", "Live"),
  meeting.times_estimated && h("span.badge", "Estimated times"),
  meeting.warnings.length > 0 && h("span.badge.warning", { title: meeting.warnings.join(" ") }, "Warning"),
];

/** The day of an upload may be years after the meeting, and must not pass for its date. */
export const heldAt = ({ held_at: when, held_at_source: source }) =>
  source === "upload" ? `Added ${day(when)}` : date(when);

export const outline = ({ intervals, duration: seconds, times_estimated: estimated, speakers, minutes }, names) => [
  intervals ? duration(seconds, estimated) : "No transcript",
  listed(speakers, names),
  minutes.length && `Minutes on ${count(minutes.length, "theme")}`,
];
