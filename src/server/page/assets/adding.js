// Telling Rungs a fact, or a whole list of them.

import { PATIENCE, post } from "./api.js";
import { checkbox, confirmed, el, form, labelled, meta } from "./dom.js";
import { count, lastDay, today } from "./format.js";
import { whatWasStored } from "./records.js";
import { plain } from "./wording.js";

/** The fields that say who may hear a fact, and for how long. */
export function termsOf(record = {}) {
  const value = record.expires && lastDay(record.expires);
  return [
    checkbox("private", "Private: never spoken or shown to an assistant", record.private),
    labelled("expires", "Last day that it holds", { type: "date", min: value ? null : today(), value }, "Leave it empty to keep it for good."),
  ];
}

export function addingForm(changed) {
  const submit = async ({ text, private: secret, expires }) => {
    const told = { text: text.value.trim(), private: secret.checked, expires: expires.value || undefined };
    const news = told.text.includes("\n") ? await addList(told) : whatWasStored(await post("memory/facts", told));
    if (!news) return;
    node.reset();
    await changed(news);
  };
  const label = "A fact as a whole sentence, or a list with one on each line";
  const words = el("textarea.field", { name: "text", rows: 3, required: true, "aria-label": label, placeholder: label });
  const node = form(submit, words, termsOf(), el("div.actions", el("button.main", "Remember")));
  return node;
}

/** Gives nothing if the person thinks better of it. */
async function addList(list) {
  const items = await post("memory/list/preview", list);
  if (items.length === 0) throw new Error("That has only headings. Put a fact on each line beneath them.");
  const item = ({ text, question, private: secret }) =>
    el("li", question && el("p.asked", question), el("p.statement", text), (secret || list.private) && meta("Private"));
  const preview = el("ul.rows.preview", { tabindex: "0", "aria-label": "The facts" }, items.map(item));
  if (!(await confirmed(`Remember ${count(items.length, "separate fact")}?`, preview, "Remember them", "main"))) return null;
  const lines = (await post("memory/list", list, PATIENCE.transfer)).flatMap((line) => [line, ...(line.also ?? [])]);
  const stored = lines.filter(({ id }) => id);
  const isNotable = ({ replaced, conflicts }) => replaced.length + conflicts.length > 0;
  return [
    el("p", `Remembered ${count(stored.length, "fact")}.`),
    stored.filter(isNotable).map((line) => el("p", el("q", line.text), " ", whatWasStored(line))),
    lines.filter(({ error }) => error).map(({ error }) => el("p", `One line was left out. ${plain(error)}`)),
  ];
}
