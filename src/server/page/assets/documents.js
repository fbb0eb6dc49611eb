// The household's own documents.

import { get, remove, upload } from "./api.js";
import { button, checkbox, chooser, confirmed, el, empty, meta, noticeBoard } from "./dom.js";
import { count, size } from "./format.js";
import { region, rows } from "./live.js";
import { documentButton, readSource } from "./reader.js";
import { plain } from "./wording.js";

export function documentsView() {
  const [list, nothing, notices] = [el("ul.rows.documents"), el("div"), noticeBoard()];
  const show = rows(list, ({ path }) => path, (one) => row(one, update));
  const showNothing = region(nothing, (isEmpty) => isEmpty && empty("No documents yet", "Add the boiler’s manual, or the insurance policy."));
  async function update() {
    const documents = await get("documents");
    show(documents);
    showNothing(documents.length === 0);
  }
  const secret = checkbox("private", "Private: never spoken or shown to an assistant");
  const add = async (files) => {
    const news = [];
    for (const file of files) {
      notices.show(news, el("p", `Sending ${file.name}…`));
      const path = secret.control.checked ? `private/${file.name}` : file.name;
      const said = await upload("documents/file", file, { path }).then(() => "was added.", (error) => `was not added. ${error.message}`);
      news.push(el("p", `${file.name} ${said}`));
    }
    notices.show(news);
    await update();
  };
  const about = el("p.lede", "Manuals, policies and notes, as PDF, Word, EPUB, Markdown or text. Rungs answers from them, and they never leave the house.");
  return { node: [about, el("div.actions", chooser("Add documents", { multiple: true }, add), secret), notices.node, list, nothing], update };
}

function row({ path, title, bytes, pages, scanned_pages: scans, state, progress, problem, removable, private: isPrivate }, changed) {
  const name = path.split("/").pop();
  const erase = async () => {
    const detail = `Rungs’s copy of “${name}” will be deleted, and nothing more is answered from it.`;
    if (await confirmed("Remove this document?", detail, "Remove it")) await remove("documents/file", { path }).then(changed);
  };
  const standing = { waiting: "Waiting to be read", indexing: `Being read, ${Math.floor(progress * 100)}%`, ready: "Ready" }[state];
  return el(
    "li",
    el("p.statement", title || name),
    scans > 0 && !problem && el("p.hint", `${count(scans, "page")} with only pictures cannot be read.`),
    problem && el("p.alarm", plain(problem)),
    el(
      "div.foot",
      meta(standing && el("strong", standing), isPrivate && "Private", pages && count(pages, "page"), size(bytes)),
      el("div.actions", state === "ready" && button("Read", () => readSource({ document: true, path, title }, null, "")), documentButton(path), removable && button("Remove", erase)),
    ),
  );
}
