// What the household has told Rungs: searching it, and settling what disagrees.

import { addingForm } from "./adding.js";
import { get, post } from "./api.js";
import { act, button, el, empty, field, meta, noticeBoard } from "./dom.js";
import { factRow } from "./fact.js";
import { day } from "./format.js";
import { pages, region, rows } from "./live.js";

const TYPING_PAUSE_MS = 300;
const MOST_FOUND = 30;

export function factsView() {
  const query = field("query", "Search memory", { type: "search", required: false, "data-first": true });
  const [list, conflictList, nothing, notices] = [el("ul.rows.facts"), el("ul.cards"), el("div"), noticeBoard()];
  const changed = (...news) => (notices.show(news), update(true));
  const all = pages("memory/facts", update);
  const show = rows(list, ({ id }) => id, (record) => factRow(record, changed));
  const showConflicts = rows(conflictList, ({ newer, older }) => newer.id + older.id, (pair) => conflict(pair, changed));
  const showNothing = region(nothing, ({ isEmpty, words }) => isEmpty && (words
    ? empty("Nothing like that", "Try other words.")
    : empty("No facts yet", "Add one, such as “The fuse box is in the garage, left of the door.”")));

  /** A search takes a model's time, so it is repeated only when its words or the facts have changed. */
  let search = {};
  let latest = 0;
  async function update(afresh) {
    const [turn, words] = [++latest, query.value.trim()];
    const [facts, conflicts] = await Promise.all([all.load(), get("memory/conflicts")]);
    const key = JSON.stringify([words, facts]);
    if (words && (afresh || search.key !== key)) search = { key, found: get("memory/search", { query: words, limit: MOST_FOUND }) };
    const records = words ? await search.found.catch((error) => ((search = {}), Promise.reject(error))) : facts;
    if (turn !== latest) return;
    const disputed = new Set(conflicts.flatMap(({ newer, older }) => [newer.id, older.id]));
    show(records.map((record) => ({ ...record, isDisputed: disputed.has(record.id) })));
    showConflicts(words ? [] : conflicts);
    showNothing({ isEmpty: records.length === 0, words });
    all.more.hidden = Boolean(words);
  }
  let pause;
  query.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(() => update().catch(() => {}), TYPING_PAUSE_MS);
  });
  const searching = el("form.entry", { role: "search", submit: act(() => update()) }, query, el("button.plain", "Search"));
  const adding = el("details.adding", el("summary", "Add a fact, or paste a list"), addingForm(changed));
  return { node: [searching, adding, notices.node, conflictList, list, nothing, all.more], update };
}

function conflict({ newer, older }, changed) {
  const settle = (own, other, outcome, news) => async () => {
    await post(`memory/facts/${own.id}/settle`, { other: other.id, outcome });
    await changed(news);
  };
  const side = (own, other) => el(
    "div.side",
    el("p.statement", own.text),
    el("div.foot", meta(own.speaker, day(own.at)), button("This is right", settle(own, other, "replaces", `Settled: “${own.text}” stands.`), "plain")),
  );
  return el(
    "li.card.conflict",
    meta(el("strong", "These may disagree"), "Rungs gives both until you settle it"),
    side(newer, older),
    side(older, newer),
    el(
      "div.actions",
      button("Both hold", settle(newer, older, "both", "Settled: both hold, and are given together.")),
      button("They are unrelated", settle(newer, older, "unrelated", "Settled: they are kept apart.")),
    ),
  );
}
