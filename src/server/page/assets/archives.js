// The archives: those in the library, those on their way, and those that the catalog offers.

import { get, PATIENCE, post, remove } from "./api.js";
import { button, confirmed, el, empty, field, fill, form, meta } from "./dom.js";
import { count, day, size } from "./format.js";
import { region, rows } from "./live.js";
import { isPerson } from "./session.js";
import { plain } from "./wording.js";

const MOST_OFFERED = 50;
/** What the last word of an archive's name says of it. Editions of one site often share a title. */
const FLAVOURS = { maxi: "With pictures", nopic: "Text only", mini: "Introductions only" };

export function archivesView() {
  const [faults, held, coming, offered, verdict] = [el("div"), el("ul.rows.held"), el("ul.cards"), el("ul.rows.offered"), el("div")];
  const showFaults = region(faults, (some) =>
    some.map(({ file, problem, remedy }) => el("p.alarm", `${file.split("/").pop()}: `, plain(`${problem}; ${remedy}`))));
  const showHeld = rows(held, ({ id }) => id, (one) => archive(one, update));
  const showComing = rows(coming, ({ file }) => file, (one) => download(one, update));
  const showOffered = rows(offered, ({ file }) => file, (one) => offering(one, update));
  let found = [];

  async function update() {
    const [library, downloads] = await Promise.all([get("library"), isPerson() ? get("library/downloads") : []]);
    const has = (file) => library.archives.some((one) => one.file?.endsWith(file));
    showFaults(library.faults);
    showHeld(library.archives);
    showComing(downloads.map(({ arrived, ...rest }) => rest));
    // The bar moves without its card being drawn anew, which could swallow a press.
    downloads.forEach((one, at) => fill(coming.children[at].querySelector(".progress"), progress(one)));
    showOffered(found.map((one) => ({ ...one, isHeld: has(one.file), isComing: downloads.some(({ file }) => file === one.file) })));
  }
  const search = async ({ query }) => {
    const all = await get("library/catalog", { query: query.value }, PATIENCE.long);
    found = all.slice(0, MOST_OFFERED);
    fill(verdict, all.length === 0 && empty("Nothing like that", "Try fewer or other words."),
      all.length > found.length && el("p.hint", `${all.length - found.length} more match. Add a word to narrow them.`));
    await update();
  };
  const words = field("query", "Search the catalog", { type: "search", required: false, "data-first": true });
  const catalog = isPerson() && [
    el("h2.kicker", "Get more"),
    el("p.lede", "Archives come from the Kiwix catalog, which needs the internet. Search with no words to see what Rungs suggests."),
    form(search, el("div.entry", words, el("button.plain", "Search"))),
    coming,
    offered,
    verdict,
  ];
  return { node: [faults, held, catalog], update };
}

function archive({ id, title, date, pages, bytes, sample, full_text: fullText, leads_only: leadsOnly }, changed) {
  const erase = async () => {
    const detail = `“${title}” will be deleted, which frees ${size(bytes)}. Getting it back needs the internet.`;
    if (await confirmed("Remove this archive?", detail, "Remove it")) await remove(`library/archives/${id}`).then(changed);
  };
  const about = meta(
    sample && el("strong", "The built-in sample, until you add an archive"),
    date && `Made on ${day(date)}`,
    count(pages, "page"),
    size(bytes),
    !fullText && "Searched by title only",
    leadsOnly && "Gives leads only",
  );
  return el("li", el("p.statement", title), el("div.foot", about, isPerson() && !sample && el("div.actions", button("Remove", erase))));
}

const start = (name, changed) => post("library/downloads", { name }, PATIENCE.long).then(changed);

function offering({ name, title, summary, bytes, edition, isHeld, isComing }, changed) {
  const standing = (isHeld && "In the library") || (isComing && "On its way");
  return el(
    "li",
    el("p.statement", title),
    el("p.hint", summary),
    el(
      "div.foot",
      meta(FLAVOURS[name.split("_").pop()], size(bytes), edition && `From ${edition}`),
      standing ? el("span.done", standing) : button("Download", () => start(name, changed), "plain"),
    ),
  );
}

function download({ file, name, title, running, problem }, changed) {
  const path = `library/downloads/${encodeURIComponent(file)}`;
  const discard = async () => {
    if (await confirmed("Cancel this download?", "What has arrived so far is deleted.", "Delete it")) await remove(path).then(changed);
  };
  return el(
    "li.card",
    meta(el("strong", running ? "Downloading" : problem ? "Stopped" : "Paused")),
    el("h3", title ?? name.replaceAll("_", " ")),
    el("div.progress"),
    problem && el("p.alarm", plain(problem)),
    el(
      "div.actions",
      running ? button("Pause", () => post(`${path}/pause`).then(changed), "plain") : button("Resume", () => start(name, changed), "main"),
      button("Cancel", discard),
    ),
  );
}

function progress({ arrived, bytes, running }) {
  const isChecking = running && bytes && arrived >= bytes;
  return [
    bytes && el("progress", { max: bytes, value: arrived, "aria-label": "How much has arrived" }),
    el("p.hint", isChecking ? "Checking that it arrived whole…" : `${size(arrived)} ${bytes ? `of ${size(bytes)}` : "so far"}`),
  ];
}
