// A guide as one works from it: what it is, what it needs, then each step with its warnings and pictures.

import { el, meta } from "./dom.js";
import { illustration, provenance } from "./reader.js";

export function guide(answer, citation, source) {
  const parts = sections(source?.blocks ?? []);
  const named = (pattern) => parts.filter(({ heading }) => pattern.test(heading));
  const steps = named(/^Step \d+$/);
  const needs = ({ heading, blocks }) =>
    el("div.needs", el("h4", heading), el("ul", blocks.map(({ text }) => el("li", text))));
  const step = ({ heading, blocks }) =>
    el("li", el("span", heading.slice("Step ".length)), el("div", blocks.map((block) => line(block, citation.archive))));
  return el(
    "article.guide",
    el("h3", citation.title),
    meta(provenance({ ...citation, title: null }, source)),
    parts[0].blocks.slice(0, 1).map(({ text }) => steps.length > 0 && el("p.excerpt", text)),
    steps.length > 0 && named(/^(Tools|Parts)$/).map(needs),
    el("ol.steps", steps.length > 0 ? steps.map(step) : answer.split("\n").filter(Boolean).map(stepInWords)),
  );
}

/** The blocks under each heading. The first section has none. */
function sections(blocks) {
  const found = [{ heading: "", blocks: [] }];
  for (const block of blocks) {
    if (block.kind === "heading") found.push({ heading: block.text, blocks: [] });
    else found.at(-1).blocks.push(block);
  }
  return found;
}

function line({ kind, text }, archive) {
  if (kind === "picture") return illustration(archive, text);
  return kind === "warning" ? el("p.caution", el("strong", "Warning: "), text) : el("p", text);
}

/** For a guide whose text is no longer kept. A line with no number, such as the list of tools, is no step. */
function stepInWords(words) {
  const [, number, text] = words.match(/^(?:(?:Step )?(\d+)[.:] )?(.*)/s);
  return el("li", number && el("span", number), el("p", text));
}
