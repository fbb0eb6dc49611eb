// One memory in a list: editing it, its history, and forgetting it.

import { termsOf } from "./adding.js";
import { get, PATIENCE, patch, remove } from "./api.js";
import { button, confirmed, el, field, fill, form, meta } from "./dom.js";
import { capital, count, day, until } from "./format.js";
import { recordText, whatWasStored } from "./records.js";

const CHANGES = { stored: "Remembered", replaced: "Replaced", restored: "Brought back", amended: "Privacy or last day changed" };

/** `changed` is given the news of whatever is done to it. */
export function factRow(record, changed) {
  const [node, past] = [el("li"), el("div")];
  const isFact = record.kind === "fact";
  const edit = () => fill(node, editor(record, show, changed)).querySelector("input").focus();
  const show = () => fill(
    node,
    record.asked && el("p.asked", `${capital(record.asked)}?`),
    recordText(record),
    el(
      "div.foot",
      meta(
        record.isDisputed && el("strong.disputed", "May disagree with another"),
        (!isFact || !record.evidence) && capital(record.standing),
        record.speaker,
        day(record.at),
        record.private && el("strong", "Private"),
        record.expires && capital(until(record.expires)),
      ),
      el(
        "div.actions",
        isFact && button("Edit", edit),
        isFact && button("History", async () => fill(past, past.hasChildNodes() ? null : await history(record.id))),
        button("Forget", () => forget(record, changed)),
      ),
    ),
    past,
  );
  return show();
}

function editor(record, close, changed) {
  const submit = async ({ text, private: secret, expires }) => {
    const edit = {};
    if (text.value !== text.defaultValue) edit.text = text.value;
    if (secret.checked !== secret.defaultChecked) edit.private = secret.checked;
    if (expires.value !== expires.defaultValue) edit.expires = expires.value || "never";
    const stored = Object.keys(edit).length > 0 && (await patch(`memory/facts/${record.id}`, edit));
    close();
    if (stored) await changed(whatWasStored(stored));
  };
  const choices = el("div.actions", el("button.main", "Save"), button("Cancel", close));
  const node = form(submit, field("text", "The fact", { value: record.text }), termsOf(record), choices);
  node.dataset.editing = "";
  return node;
}

async function history(id) {
  const { changes } = await get(`memory/records/${id}`);
  return el("dl.trail", changes.map(({ at, change, text }) => [el("dt", day(at)), el("dd", `${CHANGES[change]}: ${text}`)]));
}

function listed(heading, records) {
  return records.length > 0 && [el("p", heading), el("ul.bullets", records.map((record) => el("li", recordText(record))))];
}

async function forget(record, changed) {
  const { goes, stays } = await get(`memory/records/${record.id}/spread`);
  const detail = el(
    "div.stack.preview",
    { tabindex: "0", role: "group", "aria-label": "What goes" },
    recordText(record),
    listed("These go with it:", goes),
    el("p", "So does whatever says the same in other words or was made from it, and any question in the inbox that holds it."),
    listed("These stay, and must be forgotten by themselves:", stays),
    el("p", "This cannot be undone."),
  );
  if (!(await confirmed("Forget this?", detail, "Forget it"))) return;
  const { erased, still_in: stillIn, left, copies, backups } = await remove(`memory/records/${record.id}`, null, PATIENCE.long);
  const others = await Promise.all(stillIn.map(async (id) => (await get(`memory/records/${id}`)).record));
  await changed(
    el("p", erased > 1 ? `Forgotten, with ${count(erased - 1, "other record")} that held it.` : "Forgotten.",
      backups > 0 && ` It was also erased from ${count(backups, "daily backup")}.`),
    listed("These still say it, or part of it:", [...others, ...left]),
    copies.length > 0 && el("p", `It remains in these copies on the machine that runs Rungs: ${copies.join(", ")}.`),
    el("p", "It also remains in any backup or export that you saved earlier, and in notifications that were sent."),
  );
}
