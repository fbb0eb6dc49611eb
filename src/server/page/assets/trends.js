// Which highlights and notes are rising, and which are fading.

import { get } from "./api.js";
import { el, empty, meta, svg } from "./dom.js";
import { day } from "./format.js";
import { region } from "./live.js";

const CHART = { width: 180, height: 56, margin: 5, strongest: 10 };
const ABOUT = "Highlights and the assistant’s notes have a strength from 0 to 10. It rises when they come up again, " +
  "and fades when they do not; a weak one is offered to the assistant less often. Facts never fade, so none is here.";

export function trendsView() {
  const node = el("div");
  const group = (title, direction, trends) =>
    trends.length > 0 && [el("h2.kicker", title), el(`ul.rows.trends.${direction}`, trends.map(trend))];
  const show = region(node, ({ rising, fading }) => rising.length + fading.length === 0
    ? empty("Nothing is moving yet", ABOUT)
    : [el("p.lede", ABOUT), group("Rising this month", "rising", rising), group("Fading this month", "fading", fading)]);
  return { node, update: async () => show(await get("memory/trends")) };
}

function trend({ kind, text, strength, change, history }) {
  const points = Math.abs(change).toFixed(1);
  const why = change < 0 ? `Down ${points}, since it has not come up` : `Up ${points}, since it came up again`;
  const since = history.length > 0 && `From ${day(history[0].at)}`;
  return el(
    "li",
    el("div", el("p.statement", text), meta(kind === "note" ? "A note" : "A highlight", why, since)),
    chart(history.map((point) => point.strength), strength),
    el("p.strength", el("strong", strength.toFixed(1)), el("span", `of ${CHART.strongest}`)),
  );
}

/** Every chart has the same scale, from 0 to 10, so that rows can be compared. */
function chart(past, now) {
  const { width, height, margin, strongest } = CHART;
  const values = past.length > 1 ? past : [past[0] ?? now, now];
  const x = (at) => margin + (at / (values.length - 1)) * (width - 2 * margin);
  const y = (value) => height - margin - (value / strongest) * (height - 2 * margin);
  const points = values.map((value, at) => `${x(at)},${y(value)}`).join(" ");
  const label = `From ${values[0].toFixed(1)} to ${values.at(-1).toFixed(1)} out of ${strongest}`;
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    svg("polygon", { points: `${margin},${y(0)} ${points} ${width - margin},${y(0)}` }),
    svg("polyline", { points }),
    svg("circle", { cx: width - margin, cy: y(values.at(-1)), r: 3 }),
  );
}
