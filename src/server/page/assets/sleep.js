// What each night picked out, and what it passed over.

import { PATIENCE, post } from "./api.js";
import { button, el, empty, meta, toast } from "./dom.js";
import { count, day, time } from "./format.js";
import { pages, region, rows } from "./live.js";
import { REASONS } from "./records.js";

export function sleepView() {
  const [list, nothing] = [el("ul.cards"), el("div")];
  const all = pages("memory/sleep", update, 10);
  const show = rows(list, ({ started }) => started, night);
  const showNothing = region(nothing, (isEmpty) => isEmpty && empty("No sleep yet", "Its report will say what it picked out."));
  async function update() {
    const reports = await all.load();
    show(reports);
    showNothing(reports.length === 0);
  }
  const sleep = async () => {
    const { slept } = await post("memory/sleep", {}, PATIENCE.transfer);
    if (!slept) toast("Nothing is new since the last sleep.");
    await update();
  };
  const about = el("p.lede", "Each night Rungs scores what was said from 0 to 10, for how new, useful and heartfelt it is, ",
    "and picks out highlights for the assistant to recall. What it passes over stays in the timeline, and facts always hold.");
  return { node: [about, el("div.stack", el("div", button("Sleep now", sleep, "plain")), list), nothing, all.more], update };
}

function night(report) {
  const isFact = ({ kind }) => kind === "fact";
  const facts = [...report.kept, ...report.let_go].filter(isFact);
  const [kept, passed] = [report.kept, report.let_go].map((some) => some.filter((one) => !isFact(one)));
  const figure = (value, label) => el("div", el("dt", label), el("dd", String(value)));
  const scored = ({ score, reason, text }) =>
    [el("dt", `${score.toFixed(1)} of 10`), el("dd", text, reason && el("em", ` Picked since ${REASONS[reason]}.`))];
  const group = (title, some, list) => some.length > 0 && el("details", el("summary", title), list);
  return el(
    "li.card",
    meta(time(report.started)),
    el("h2", day(report.started, "long")),
    el(
      "dl.figures",
      figure(report.kept_count - (report.kept.length - kept.length), "Highlights"),
      figure(report.let_go_count - (report.let_go.length - passed.length), "Passed over"),
      figure(facts.length, "New facts"),
    ),
    el("p.hint", `A highlight needed ${report.threshold.toFixed(1)} of 10, or a reason of its own, such as a promise.`),
    meta(
      report.notes_archived > 0 && `${count(report.notes_archived, "unused note")} put away`,
      report.lessons_pruned > 0 && `${count(report.lessons_pruned, "unused lesson")} dropped`,
    ),
    group("The highlights", kept, el("dl.trail", kept.map(scored))),
    group("What was passed over", passed, el("dl.trail", passed.map(scored))),
    group("The new facts, which do not fade", facts, el("ul.bullets", facts.map(({ text }) => el("li", text)))),
  );
}
