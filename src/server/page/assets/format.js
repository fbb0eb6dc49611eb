// Dates, sizes and counts, as the reader's language writes them.

/** A plain date has no zone, so it is read as local noon and stays the same day. */
export function day(text, weekday) {
  const date = new Date(text.length === 10 ? `${text}T12:00` : text);
  return date.toLocaleDateString(undefined, { weekday, day: "numeric", month: weekday ? "long" : "short", year: "numeric" });
}

export function time(text) {
  return new Date(text).toLocaleTimeString(undefined, { hour: "numeric", minute: "2-digit" });
}

export function ago(text) {
  const minutes = (Date.now() - new Date(text)) / 60_000;
  const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  if (minutes < 1) return "just now";
  if (minutes < 60) return relative.format(-Math.floor(minutes), "minute");
  if (minutes < 60 * 24) return relative.format(-Math.floor(minutes / 60), "hour");
  return `on ${day(text)}`;
}

export function duration(ms) {
  return ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function size(bytes) {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${["bytes", "kB", "MB", "GB", "TB"][power]}`;
}

export function count(number, thing) {
  return `${number.toLocaleString()} ${thing}${number === 1 ? "" : "s"}`;
}

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The end of something. One at midnight belongs to the day before. */
export function until(text) {
  const end = new Date(text);
  const isMidnight = end.getHours() + end.getMinutes() === 0;
  return isMidnight ? `until the end of ${day(lastDay(text))}` : `until ${day(text)}, ${time(text)}`;
}

/** The local day of the moment before, as a date field writes it. */
export function lastDay(text) {
  const last = new Date(new Date(text) - 1);
  return new Date(last - last.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function today() {
  return lastDay(new Date().toISOString());
}

export function quoted(records) {
  return records.map(({ text }) => `“${text}”`).join(" and ");
}
