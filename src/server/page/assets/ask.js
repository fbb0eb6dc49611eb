// The conversation: each question with its reply beneath it, and the field for the next.

import { get } from "./api.js";
import { cancel, catchUp, changes, clear, say, turns } from "./conversation.js";
import { button, el, field, fill } from "./dom.js";
import { Ladder } from "./ladder.js";
import { region, rows } from "./live.js";
import { emergency, replyTo, ticketNews } from "./reply.js";
import { emergencyNumber, isPerson } from "./session.js";
import { missingSteps } from "./setup.js";
import { inAnEmergency } from "./wording.js";

const PUT_OFF = "rungs-setup-put-off";
/** What the built-in sample can answer. */
const EXAMPLES = [
  "How long does food keep in a fridge without power?",
  "How do I reset a tripped circuit breaker?",
  "Who invented the electric battery?",
];

let listening;

export function askView() {
  const question = field("question", "Ask a question", { maxlength: 2000, enterkeyhint: "send", "data-first": true });
  const [list, examples, steps] = [el("ol.turns", { "aria-live": "polite" }), el("div.examples"), el("div")];
  const welcome = el("div.turn.welcome", new Ladder().node, el("div.outcome", greeting(), examples));
  const startAgain = button("Clear the conversation", clear);
  const [showTurns, showSteps] = [rows(list, ({ key }) => key, exchange), region(steps, invitation)];

  let newest;
  const draw = () => {
    showTurns(turns.map((turn) => ({ ...turn, isLast: turn === turns.at(-1) })));
    welcome.hidden = turns.length > 0;
    startAgain.hidden = turns.length === 0;
    const last = turns.at(-1);
    if (newest !== (newest = `${last?.key} ${last?.waiting}`)) list.lastChild?.scrollIntoView();
  };
  const submit = (event) => {
    event.preventDefault();
    if (!question.value.trim()) return;
    if (matchMedia("(pointer: coarse)").matches) question.blur();
    say(question.value);
    question.value = "";
  };
  async function update(isArriving) {
    if (!newest) draw();
    await catchUp(isArriving);
    if (!isArriving) return;
    const hasSample = (await get("library")).archives.some(({ sample }) => sample);
    fill(examples, hasSample && EXAMPLES.map((text) => button(text, () => void say(text), "plain")));
    showSteps(isPerson() && !localStorage.getItem(PUT_OFF) ? missingSteps(await get("setup")) : []);
  }
  listening?.abort();
  changes.addEventListener("change", draw, { signal: (listening = new AbortController()).signal });
  const asking = el("form.entry.asking", { submit }, question, el("button.main", "Ask"));
  return { node: el("section.ask", el("h1.unseen", "Ask"), steps, welcome, list, el("div", startAgain), asking), update };
}

function greeting() {
  return [
    el("h2", "An answer with its proof, or none."),
    el("p.lede", "Rungs climbs from what your household has told it, through your library, to the web. ",
      "When nothing proves an answer, it says so and asks a person."),
  ];
}

function invitation(missing) {
  const putOff = () => {
    localStorage.setItem(PUT_OFF, "yes");
    card.remove();
  };
  const card = el(
    "div.card.invitation",
    el("h2", "Finish setting up"),
    el("p", `Still missing: ${new Intl.ListFormat("en").format(missing)}.`),
    el("div.actions", el("a.main", { href: "#setup" }, "Set up Rungs"), button("Not now", putOff)),
  );
  return missing.length > 0 && card;
}

function exchange(turn) {
  return el("li.turn", el("h2.said", turn.said), turn.isLast && climb(turn), el("div.outcome", outcome(turn)));
}

/** Nothing may stand between an emergency and its order. */
function climb({ warning, waiting, rung, trail, reply, outcome: ticket }) {
  if (warning || reply?.kind === "emergency" || !(waiting || reply?.trail.length > 0)) return null;
  const ladder = new Ladder();
  if (reply) ladder.finish(reply.trail);
  else trail.forEach((step) => ladder.left(step));
  if (ticket && ticket.state !== "open") ladder.left({ rung: 5, outcome: ticket.state === "answered" ? "answered" : "nothing" });
  if (!reply && rung) ladder.reached(rung);
  return ladder.node;
}

function outcome(turn) {
  const { said, warning, waiting, failure } = turn;
  const advice = inAnEmergency(emergencyNumber());
  if (waiting) {
    const looking = el("div.actions", el("p.lede", "Looking for proof…"), button("Cancel", cancel, "plain"));
    return [warning && emergency(warning), looking, !warning && el("p.hint.late", advice)];
  }
  if (failure) {
    const alarm = el("p.alarm", { role: "alert" }, failure, !warning && [" ", el("strong", advice)]);
    return [warning && emergency(warning), alarm, button("Ask again", () => void say(said), "plain")];
  }
  return replyTo(turn, turn.ticket && ticketNews(turn));
}
