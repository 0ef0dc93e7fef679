// Numbers, times and names as people read them.

const two = (number) => String(number).padStart(2, "0");

/** 75 gives "1:15", and 3675 "1:01:15". An estimated time begins with "≈". */
export function clock(seconds, estimated = false) {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${estimated ? "≈" : ""}${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

export const span = ({ start, end }, estimated) => `${clock(start, estimated)}–${clock(end)}`;

export function duration(seconds, estimated = false) {
  const minutes = Math.round(seconds / 60);
  const parts = [minutes >= 60 && `${Math.floor(minutes / 60)} h`, minutes % 60 && `${minutes % 60} min`];
  return (estimated ? "≈" : "") + (seconds < 60 ? `${Math.floor(seconds)} s` : parts.filter(Boolean).join(" "));
}

export const count = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

export const bytes = (size) => (size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`);

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

const hasTime = (iso) => iso.includes("T");
// Given no time, the browser would take the day to start in UTC, which is the day before in America.
const moment = (iso) => new Date(hasTime(iso) ? iso : `${iso}T00:00`);

/** Each of these takes a day or an instant. An instant is shown in the reader's time zone. */
export const date = (iso) => (hasTime(iso) ? MOMENT : DAY).format(moment(iso));

export const day = (iso) => DAY.format(moment(iso));

/** The day as a date field takes it. */
export function localDay(iso) {
  const when = moment(iso);
  return `${when.getFullYear()}-${two(when.getMonth() + 1)}-${two(when.getDate())}`;
}

/** "Ida, Bo, Cy and 2 more". */
export function listed(names, most) {
  const shown = names.length > most + 1 ? names.slice(0, most) : names;
  return shown.join(", ") + (shown === names ? "" : ` and ${names.length - most} more`);
}

/** A form in which case, accents and width make no difference. */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

/** Whether each word of a filter is somewhere in the texts. */
export function matches(filter, texts) {
  const words = folded(filter ?? "")
    .split(/\s+/)
    .filter(Boolean);
  const all = words.length ? folded(texts.join("\n")) : "";
  return words.every((word) => all.includes(word));
}
