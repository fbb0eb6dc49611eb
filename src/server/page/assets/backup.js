// Copies of memory: saving one, and reading one back.

import { file, get, upload } from "./api.js";
import { button, chooser, el, noticeBoard, save } from "./dom.js";
import { count, day, today } from "./format.js";
import { region } from "./live.js";

export function backupView() {
  const [daily, notices] = [el("p"), noticeBoard()];
  const showDaily = region(daily, (backups) => backups.length === 0
    ? "Rungs has made no daily backup yet."
    : `Rungs keeps ${count(backups.length, "backup")} of its own, the last from ${day(backups[0].date)}. A copy on another device outlasts a broken disk.`);
  const saving = (label, path, name) => button(label, async () => save(await file(path), name.replace("DAY", today())), "plain");
  const importing = async ([chosen]) => {
    notices.show(`Reading ${chosen.name}…`);
    const said = ({ added, unchanged }) => `Imported ${count(added, "record")}. ${unchanged.toLocaleString()} more were here already.`;
    const refused = ({ status, message }) => (status === 400 ? `Nothing was imported. ${message.split(/ \(|; /)[0]}. Choose an export that Rungs saved.` : message);
    notices.show(await upload("memory/import", chosen).then(said, refused));
  };
  const card = (title, ...children) => el("li.card", el("h2", title), children);
  const cards = el(
    "ul.cards",
    card("Export", el("p", "All of memory as a text file, private facts included. Any Rungs can import it."),
      el("div.actions", saving("Save an export", "memory/export", "rungs-memory-DAY.jsonl"))),
    card("Import", el("p", "Adds what an export holds. What is here already stays as it is."),
      el("div.actions", chooser("Choose an export", {}, importing))),
    card("Backup", el("p", "The whole database: memory, the inbox and saved pages. It is for moving Rungs to another machine, where each phone signs in anew."),
      daily, el("div.actions", saving("Save a backup", "memory/backup", "rungs-DAY.db"))),
  );
  return { node: [notices.node, cards], update: async () => showDaily(await get("memory/backups")) };
}
