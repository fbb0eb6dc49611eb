// What was said and done, newest first.

import { post, remove } from "./api.js";
import { button, confirmed, el, empty, meta } from "./dom.js";
import { capital, day, time } from "./format.js";
import { pages, region, rows } from "./live.js";
import { REASONS, recordText } from "./records.js";

const KINDS = { fact: "A fact", journal: "The assistant did this", letter: "The assistant’s note to itself", summary: "A summary" };
const PUBLISHING = "Rungs can make a small website of the household’s best moments, if someone asks it to. " +
  "This lets it include this one, word for word. Nothing is published or sent now, and you can take it back.";

export function timelineView() {
  const [head, list] = [el("div"), el("ol.timeline")];
  const all = pages("memory/timeline", update);
  const show = rows(list, ({ id }) => id, (one) => (one.kind ? moment(one, update) : el("li.day", el("h2.kicker", one.id))));
  const showHead = region(head, (hasAny) => hasAny
    ? el("p.lede", "All that was said and done, by day. Each night Rungs picks out highlights, whose strength from 0 to 10 fades unless they come up again. Facts never fade.")
    : empty("Nothing has happened yet", "Conversations, facts and the assistant’s actions appear here by day."));
  async function update() {
    const moments = await all.load();
    const dayOf = (one) => one && day(one.at, "long");
    showHead(moments.length > 0);
    show(moments.flatMap((one, at) => (dayOf(one) === dayOf(moments[at - 1]) ? [one] : [{ id: dayOf(one) }, one])));
  }
  return { node: [head, list, all.more], update };
}

function moment(record, changed) {
  const { at, kind, side, speaker, standing, episode, private: isPrivate } = record;
  const who = speaker ?? (side === "assistant" ? "The assistant" : KINDS[kind]);
  return el(
    "li.moment",
    { "data-kind": episode && kind !== "fact" ? "episode" : kind },
    el("time", { datetime: at }, time(at)),
    el(
      "div",
      recordText(record),
      meta(who && el("strong", who), capital(standing), isPrivate && "Private"),
      episode && highlight(record, changed),
    ),
  );
}

function highlight({ kind, private: isPrivate, episode: { id, strength, reason, keeper, approved } }, changed) {
  const path = `memory/records/${id}`;
  const allow = async () => {
    if (await confirmed("Allow publishing?", PUBLISHING, "Allow it", "main")) await post(`${path}/approve`).then(changed);
  };
  const publishing = approved
    ? [el("span.done", "May be published"), button("Take that back", () => remove(`${path}/approve`).then(changed))]
    : !isPrivate && button("Allow publishing", allow);
  const keeping = keeper ? el("span.done", "A keeper") : button("Mark as a keeper", () => post(`${path}/keep`).then(changed));
  return el(
    "div.foot",
    meta(el("span.tier", `A highlight, since ${REASONS[reason]}`), kind !== "fact" && `Strength now ${strength.toFixed(1)} of 10`),
    el("div.actions", kind !== "fact" && keeping, publishing),
  );
}
