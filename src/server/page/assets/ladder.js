// The ladder beside an answer: one rung for each source, lit as it is climbed.

import { el, fill } from "./dom.js";
import { duration } from "./format.js";
import { plain } from "./wording.js";

export const RUNGS = new Map([
  [1, { name: "Language model", idle: "Suggests search words only" }],
  [2, { name: "Memory", idle: "What you have told it" }],
  [3, { name: "Library", idle: "Your documents and archives" }],
  [4, { name: "The web", idle: "Only pages that were read" }],
  [5, { name: "A person", idle: "When nothing proves it" }],
]);

const OUTCOMES = {
  answered: "Answered",
  nothing: "Found nothing",
  rejected: "Found no proof",
  skipped: "Skipped",
  unavailable: "Could not look",
  escalated: "In the inbox",
};

export class Ladder {
  #rungs = new Map([2, 3, 4, 5].map((number) => [number, el("li.rung")]));
  node = el("ol.ladder", { "aria-label": "The sources, in the order that they are asked" }, [...this.#rungs.values()]);

  constructor() {
    this.reset();
  }

  reset() {
    for (const number of this.#rungs.keys()) this.#show(number, "idle", RUNGS.get(number).idle);
  }

  reached(number) {
    this.#show(number, "looking", "Looking…");
  }

  left({ rung, outcome, ms }) {
    this.#show(rung, outcome, OUTCOMES[outcome], outcome !== "skipped" && ms >= 0 && duration(ms));
  }

  finish(trail) {
    for (const number of this.#rungs.keys()) this.#show(number, "unneeded", "Not asked");
    for (const step of trail) this.left(step);
  }

  #show(number, state, news, time) {
    const rung = this.#rungs.get(number);
    if (!rung) return;
    rung.dataset.state = state;
    const report = el("span.news", news, time && el("span.time", time));
    fill(rung, el("span.bar"), el("span.label", el("strong", RUNGS.get(number).name), report));
  }
}

/** Each step in words, with its reason. */
export function trailList(trail) {
  const line = (step) => [OUTCOMES[step.outcome], step.detail && plain(step.detail)].filter(Boolean).join(". ");
  return el("dl.trail", trail.map((step) => [el("dt", step.documents ? "Documents" : RUNGS.get(step.rung).name), el("dd", line(step))]));
}
