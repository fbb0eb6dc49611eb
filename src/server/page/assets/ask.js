// Asking, and the reply with its proof.

import { climb, get, post } from "./api.js";
import { act, button, confirmed, el, field, fill, meta, withCode } from "./dom.js";
import { day } from "./format.js";
import { Ladder, trailList } from "./ladder.js";
import { openSource } from "./reader.js";
import { isPerson, refresh } from "./session.js";

const CHECKS = {
  entailment: "The quote supports the answer",
  person_reply: "A person's reply to this question",
  calculation: "Calculated",
  same_task: "A guide to the same task",
  same_question: "A thread on the same question",
};
/** An answer up to this long is set as a headline. */
const HEADLINE = 70;

/** What the built-in sample can answer. */
const EXAMPLES = [
  "How long does food keep in a fridge without power?",
  "How do I reset a tripped circuit breaker?",
  "Who invented the electric battery?",
];

const ladder = new Ladder();
const examples = el("div.examples");
const outcome = el("div.outcome", { "aria-live": "polite" }, welcome());
const question = field("question", "Ask a question", { maxlength: 2000, enterkeyhint: "go", "data-first": true });
const form = el("form.entry.asking", { submit: ask }, question, el("button.main", "Ask"));
// Built once, so that the last answer is still there after a look at another section.
const view = el("section.ask", el("h1.unseen", "Ask"), form, ladder.node, outcome);
let asking;

export async function askView() {
  const { archives } = await get("library");
  fill(examples, archives.some(({ sample }) => sample) && EXAMPLES.map(example));
  return view;
}

function example(text) {
  const choose = () => {
    question.value = text;
    question.focus();
    form.requestSubmit();
  };
  return button(text, choose, "plain");
}

function welcome() {
  return el(
    "div.welcome",
    el("h2", "An answer with its proof, or none."),
    el("p.lede", "Rungs climbs from what your household has told it, through your archives, to the web. ",
      "When nothing proves an answer, it says so and asks a person."),
    examples,
  );
}

async function ask(event) {
  event.preventDefault();
  asking?.abort();
  const { signal } = (asking = new AbortController());
  if (matchMedia("(pointer: coarse)").matches) question.blur();
  ladder.reset();
  fill(outcome, el("p.lede", "Looking for proof…"));
  try {
    for await (const news of climb(question.value, signal)) {
      if (news.event === "warning") outcome.prepend(el("p.alarm", { role: "alert" }, news.warning));
      if (news.event === "reached") ladder.reached(news.rung);
      if (news.event === "left") ladder.left(news.step);
      if (news.event === "error") throw new Error(news.error);
      if (news.event === "reply") return show(news);
    }
    throw new Error("The server stopped before it replied.");
  } catch (error) {
    if (signal.aborted) return;
    ladder.reset();
    fill(outcome, outcome.querySelector(".alarm"), el("p.alarm", error.message));
  }
}

function show({ reply, cited, leads }) {
  ladder.finish(reply.trail);
  fill(
    outcome,
    reply.warning && el("p.alarm", { role: "alert" }, reply.warning),
    reply.status === "answered" ? answered(reply, cited) : unanswered(reply, leads),
    reply.trail.length > 0 && el("details", el("summary", "How it was looked for"), trailList(reply.trail)),
    reply.notice && el("p.note", withCode(reply.notice)),
  );
  if (reply.ticket) refresh().catch(() => {});
}

function answered(reply, cited) {
  const checked = meta(
    reply.citations.map((citation) => CHECKS[citation.check]),
    reply.confidence < 1 && `${Math.floor(reply.confidence * 100)}% confident`,
  );
  const [first] = reply.citations;
  const isCalculated = first.check === "calculation";
  const actions = el(
    "div.actions",
    cited[0].source && button("Read it in the source", () => openSource(first, cited[0].source, first.quote), "plain"),
    isPerson() && !isCalculated && button("This is wrong", () => markWrong(reply)),
  );
  // A limit or a person's reply is given as its whole sentence, which need not be read twice.
  const isQuoted = reply.answer === first.quote && ["entailment", "person_reply"].includes(first.check);
  const proofs = reply.citations.map((one, at) => proof(one, cited[at], isQuoted && at === 0));
  return [checked, !isQuoted && answerText(reply.answer, first.check), proofs, actions];
}

function answerText(answer, check) {
  const lines = answer.split("\n").filter(Boolean);
  if (check === "same_task") return el("ol.steps", lines.map(step));
  if (lines.length === 1 && answer.length <= HEADLINE) return el("h2.answer", answer);
  return el("div.answer.long", lines.map((line) => el("p", line)));
}

/** A line with no number, such as the list of tools, is not counted as a step. */
function step(line) {
  const [, number, text] = line.match(/^(?:(?:Step )?(\d+)[.:] )?(.*)/s);
  return el("li", number && el("span", number), el("p", text));
}

function proof(citation, { quote: [before, marked, after] }, isTheAnswer) {
  // A guide's or a thread's quote is the answer itself, which is shown already.
  const isAdvice = citation.check === "same_task" || citation.check === "same_question";
  return el(
    "figure.proof",
    !isAdvice && el(isTheAnswer ? "blockquote.answer.long" : "blockquote", el("p", before, marked && el("mark", marked), after)),
    el("figcaption", provenance(citation)),
  );
}

function provenance({ title, source, date, private: isPrivate }) {
  return meta(title && title !== source && el("cite", title), source, date && day(date), isPrivate && "Private");
}

function unanswered(reply, texts) {
  const wasLookedFor = reply.trail.length > 0;
  // A warning is shown above, and "I don't know" is never an emergency's headline.
  const rest = reply.speech.slice(reply.warning?.length ?? 0).trim();
  if (!wasLookedFor || reply.warning) return el("div.answer.long", el("p", rest));
  const inbox = isPerson() && [" ", el("a", { href: "#inbox" }, "Answer it in the inbox"), "."];
  const lead = (one, at) => {
    const read = button("Read this page", () => openSource(one, texts[at], one.excerpt, { unverified: true }));
    return el("li", provenance(one), el("p.excerpt", one.excerpt), read);
  };
  return [
    el("h2.answer.unknown", "I don’t know."),
    el("p.lede", reply.ticket ? ["Nothing proves an answer, so it waits for a person.", inbox] : "Nothing proves an answer."),
    reply.leads.length > 0 && [el("h3.kicker", "Closest pages, unverified"), el("ul.leads", reply.leads.map(lead))],
  ];
}

async function markWrong(reply) {
  if (!(await confirmed("Is this answer wrong?", "Rungs will not give it to this question again.", "Mark it wrong"))) return;
  await post("wrong", { question: reply.question });
  ladder.reset();
  const submit = act(async (form) => {
    await post("memory/facts", { text: form.elements.text.value });
    fill(outcome, el("p.settled", "Remembered. Ask again to hear it back."));
  });
  const right = field("text", "The right answer, as a whole sentence");
  const correction = el("form.entry", { submit }, right, el("button.main", "Remember"));
  fill(outcome, el("p.lede", "Marked wrong. That answer will not be given again."), correction);
  right.focus();
}
