// How a memory, and a change to one, is put into words.

import { el } from "./dom.js";
import { quoted, until } from "./format.js";

/** Why sleep keeps an event, whatever its score. */
export const REASONS = {
  promise: "it is a promise",
  swing: "feelings changed sharply",
  correction: "it is a correction",
  answered: "it answers a question",
  keeper: "you marked it",
  score: "it scored well",
};

/** Those that Rungs writes itself, in Markdown: a title, headings, and quotes that each end with their source's id. */
const WRITTEN = ["summary", "chapter", "letter"];

export function recordText({ kind, text }) {
  if (!WRITTEN.includes(kind)) return el("p.statement", text);
  const bare = (line) => line.replace(/^(#+|-|>) /, "").replace(/ ?\[[0-9a-f]{8,}\]/g, "").replaceAll("**", "");
  const [title, ...lines] = text.split("\n").filter((line) => line.trim());
  if (lines.length === 0) return el("p.statement", bare(title));
  const line = (one) => (one.startsWith("#") ? el("p", el("strong", bare(one))) : el("p", bare(one)));
  return el("details.digest", el("summary.statement", bare(title)), lines.map(line));
}

export function whatWasStored({ status, replaced, conflicts, expires, private: isPrivate, still_public: stillPublic }) {
  const how = [expires && until(expires), isPrivate && "as private"].filter(Boolean).join(", ");
  return [
    status === "unchanged" ? "Rungs knew that already." : `Remembered${how && ` ${how}`}.`,
    replaced.length > 0 && `It replaces ${quoted(replaced)}`,
    conflicts.length > 0 && `It may disagree with ${quoted(conflicts)}, so both are marked among the facts until you settle it.`,
    stillPublic.length > 0 && `An assistant had already written ${quoted(stillPublic)}, and can still read that.`,
  ].filter(Boolean).join(" ");
}
