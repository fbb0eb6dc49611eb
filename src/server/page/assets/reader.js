// A source's whole text, with the quote marked where it stands.

import { file, get } from "./api.js";
import { button, el, meta, save, sheet, toast, whenSeen } from "./dom.js";
import { day } from "./format.js";
import { status } from "./session.js";

const TAGS = { heading: "h3", paragraph: "p", item: "p.item", row: "p.row", warning: "p.caution" };

/** Who says so, and what the date is the date of. `origin` is a citation or a lead, and `text` its source's text. */
export function provenance(origin, text) {
  const { title, source, date, page, archive, document: isDocument, private: isPrivate } = origin;
  const dated = (words) => date && `${words} ${day(date)}`;
  if (text?.remembered) {
    // A fact that was stored with no name could be anybody's.
    const who = source === "You" ? "Someone at home" : source === status?.speaker ? "You" : source;
    return [`${who} told Rungs${date ? ` on ${day(date)}` : ""}`, isPrivate && el("strong", "Private")];
  }
  const name = text?.publisher ?? (isDocument ? "Your documents" : source);
  const age = archive ? dated("As it stood on") : dated(isDocument ? "Dated" : "Written or read on");
  return [title && title !== name && el("cite", title), name, page && `Page ${page}`, age, isPrivate && el("strong", "Private")];
}

export async function readSource(origin, excerpt, quote, { unverified = false } = {}) {
  // A reply holds only one section of a document.
  const source = origin.document ? await get("documents/text", { path: origin.path }) : excerpt;
  const pieces = quote.split(/…|\n/).map((piece) => piece.trim()).filter(Boolean);
  const marks = locate(pieces, source.blocks);
  const block = ({ kind, text }, at) => {
    if (kind === "page") return el("p.kicker", `Page ${text}`);
    return kind === "picture" ? illustration(origin.archive, text) : el(TAGS[kind], marked(text, marks[at]));
  };
  const isOnTheWeb = !origin.archive && /^https?:\/\//.test(origin.path);
  const about = meta(
    unverified && el("strong", "Unverified"),
    provenance({ ...origin, title: null }, source),
    isOnTheWeb && el("a", { href: origin.path, target: "_blank", rel: "noopener noreferrer" }, "Open the site"),
  );
  const close = button("Close", () => dialog.close(), "plain");
  const heading = el("header", el("div", el("h2", origin.title || origin.source), about), close);
  const text = el("div.text", { tabindex: "0", autofocus: true, role: "region", "aria-label": "Its text" }, source.blocks.map(block));
  const dialog = sheet("The source", el("article.reader", heading, text));
  text.querySelector("mark")?.scrollIntoView({ block: "center" });

  // It is a page of the history, so that Back closes it.
  const leaving = () => dialog.close();
  history.pushState({ reader: true }, "");
  addEventListener("popstate", leaving);
  dialog.addEventListener("close", () => {
    removeEventListener("popstate", leaving);
    if (history.state?.reader) history.back();
  });
}

/** Opens a PDF in the browser's own viewer. Any other file is only saved, since a browser might run it. */
export function documentButton(path, page) {
  const name = path.split("/").pop();
  const fetched = () => file("documents/file", { path });
  if (!/\.pdf$/i.test(path)) return button("Save the file", async () => save(await fetched(), name));
  return button(page ? `Open the PDF at page ${page}` : "Open the PDF", async () => {
    if (!navigator.pdfViewerEnabled) {
      save(await fetched(), name);
      return toast(`This browser shows no PDF itself, so it was saved.${page ? ` Go to page ${page}.` : ""}`);
    }
    // A tab may be opened only while the press is fresh.
    const tab = open();
    try {
      tab.location = `${URL.createObjectURL(new Blob([await fetched()], { type: "application/pdf" }))}#page=${page ?? 1}`;
    } catch (error) {
      tab?.close();
      throw error;
    }
  });
}

/** For each block, the ranges that the quote covers. The longest piece places the others, which may be common words. */
function locate(pieces, blocks) {
  const marks = blocks.map(() => []);
  const longest = pieces.reduce((best, piece) => (piece.length > best.length ? piece : best), "");
  const whole = blocks.findIndex(({ text }) => pieces.every((piece) => text.includes(piece)));
  const anchor = whole >= 0 ? whole : blocks.findIndex(({ text }) => text.includes(longest));
  const nearestFirst = [...blocks.keys()].sort((a, b) => Math.abs(a - anchor) - Math.abs(b - anchor));
  for (const piece of pieces) {
    const at = nearestFirst.find((index) => blocks[index].text.includes(piece));
    if (at === undefined) continue;
    const start = blocks[at].text.indexOf(piece);
    marks[at].push([start, start + piece.length]);
  }
  return marks;
}

function marked(text, ranges) {
  const parts = [];
  let done = 0;
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    if (start < done) continue;
    parts.push(text.slice(done, start), el("mark", text.slice(start, end)));
    done = end;
  }
  return [parts, text.slice(done)];
}

/** Fetched when it scrolls into view: a long guide has more pictures than the server admits requests at once. */
export function illustration(archive, path) {
  const image = el("img", { alt: "The guide's picture of this step", load: () => URL.revokeObjectURL(image.src) });
  const frame = el("figure.picture");
  return whenSeen(frame, async () => {
    try {
      image.src = URL.createObjectURL(await file("library/picture", { archive, path }));
      frame.append(image);
    } catch {
      frame.remove();
    }
  });
}
