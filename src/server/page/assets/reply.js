// A reply with its proof.

import { post } from "./api.js";
import { amend, say } from "./conversation.js";
import { button, confirmed, el, field, form, meta } from "./dom.js";
import { guide } from "./guide.js";
import { trailList } from "./ladder.js";
import { documentButton, provenance, readSource } from "./reader.js";
import { emergencyNumber, isPerson } from "./session.js";

const CHECKS = {
  entailment: "The quote supports the answer",
  passage: "In the source’s own words",
  person_reply: "A person’s reply to this question",
  calculation: "Calculated",
  same_task: "A guide to the same task",
  same_question: "A thread on the same question",
};
const ALARMS = {
  sent: "A person has been sent an alert.",
  pending: "Rungs is trying to alert a person, but nobody has been told yet.",
  not_sent: "Rungs cannot call for help, and nobody was alerted.",
};
const CLOSED = {
  unanswered: "A person looked, and did not know either.",
  dismissed: "A person closed this with no answer.",
  lapsed: "Nobody replied in time.",
};
/** An answer up to this long is set as a headline. */
const HEADLINE = 70;

export function emergency(warning, alarm) {
  const number = emergencyNumber();
  const call = number && el("a.call", { href: `tel:${number.match(/\+?\d[\d ()-]*/)?.[0].replace(/[^+\d]/g, "")}` }, `Call ${number}`);
  const [, order, rest] = warning.match(/^(.*?\.)(?: (.*))?$/s) ?? [null, warning];
  return el("div.emergency", { role: "alert" }, el("h3", order), rest && el("p", rest), call, alarm && el("p", ALARMS[alarm]));
}

/** What has become of a turn's ticket. */
export function ticketNews({ said, outcome, reply: asked }) {
  const { state = "open", reply, notified } = outcome ?? {};
  if (reply) {
    const heading = { open: "A person is looking into it", found: "Rungs has since found this" }[state] ?? "A person replied";
    return el("div.settled.heard", el("p.meta", heading), el("p.statement", reply));
  }
  if (state === "answered") {
    const again = button("Ask again", () => void say(said));
    return el("div.settled.heard", el("p", "A person replied, but the reply is private or no longer holds."), again);
  }
  if (state !== "open") return el("p.settled.heard", CLOSED[state]);
  if (asked?.kind === "emergency") return null;
  const told = notified ? "A person has been notified." : "It waits in the inbox, and nobody has been notified yet.";
  return el("p.lede", told, " A reply will appear here. ", isPerson() && el("a", { href: "#inbox" }, "Answer it in the inbox"));
}

export function replyTo(turn, news) {
  const { said, speech, reply, marked, ongoing } = turn;
  if (marked) return correction(turn);
  if (!reply || (reply.status !== "answered" && reply.trail.length === 0 && !reply.warning)) return [spoken(speech), news];
  if (reply.kind === "emergency") {
    const alarm = reply.alarm === "pending" && turn.outcome?.notified ? "sent" : reply.alarm;
    return [emergency(reply.warning, alarm), news, reply.answer && [el("h3.kicker", "What the library advises"), answered(turn)]];
  }
  const meant = reply.name_meant ?? (reply.question.trim() !== said.trim() && reply.question);
  return [
    ongoing && emergency(ongoing),
    reply.warning && el("p.alarm", { role: "alert" }, reply.warning),
    meant && el("p.hint", "Taken as ", el("q", meant)),
    reply.status === "answered" ? answered(turn) : unanswered(turn, news),
    reply.trail.length > 0 && el("details", el("summary", "How it was looked for"), trailList(reply.trail)),
    reply.notice && turn.isLast &&
      el("p.note", "The only archive is the small built-in sample. ", el("a", { href: "#archives" }, "Get real archives"), "."),
  ];
}

function spoken(speech) {
  return el("div.answer.long", el("p", speech));
}

function answered(turn) {
  const { reply, cited } = turn;
  const [[first], [{ source }]] = [reply.citations, cited];
  const checked = meta(
    [...new Set(reply.citations.map((citation) => CHECKS[citation.check]))],
    reply.confidence < 1 && `${Math.floor(reply.confidence * 100)}% confident`,
  );
  const actions = el(
    "div.actions",
    source?.blocks && !source.remembered && button("Read it in the source", () => readSource(first, source, first.quote), "plain"),
    first.document && documentButton(first.path, first.page),
    isPerson() && first.check !== "calculation" && button("This is wrong", () => markWrong(turn)),
  );
  if (first.check === "same_task") return [guide(reply.answer, first, source), checked, actions];
  // A limit, a passage or a person's reply is given as its whole sentences, which need not be read twice.
  const isQuoted = reply.answer === first.quote && first.check !== "same_question";
  const proofs = reply.citations.map((one, at) => proof(one, cited[at], isQuoted && at === 0));
  return [!isQuoted && answerText(reply.answer), proofs, checked, actions];
}

function answerText(answer) {
  const lines = answer.split("\n").filter(Boolean);
  if (lines.length === 1 && answer.length <= HEADLINE) return el("p.answer", answer);
  return el("div.answer.long", lines.map((line) => el("p", line)));
}

function proof(citation, { quote: [before, marked, after], source }, isTheAnswer) {
  const words = el("p", before, marked && el("mark", marked), after);
  return el(
    "figure.proof",
    // A thread's quote is the answer itself, which is shown already.
    citation.check !== "same_question" && el(isTheAnswer ? "blockquote.answer.long" : "blockquote", words),
    citation.check !== "calculation" && el("figcaption", meta(provenance(citation, source))),
  );
}

function unanswered({ reply, leads, outcome }, news) {
  if (outcome?.reply && outcome.state !== "open") return news;
  const lead = (one, at) => {
    const read = button("Read this page", () => readSource(one, leads[at], one.excerpt, { unverified: true }));
    return el("li", meta(provenance(one, leads[at])), el("p.excerpt", one.excerpt), leads[at].blocks && !leads[at].remembered && read);
  };
  // Namesakes, sources that disagree and a guide that may be the one are named, and are no "I don't know".
  const said = reply.speech.slice(reply.warning?.length ?? 0).trim();
  const isUnknown = /^I don.t know\b/.test(said);
  const couldNotLook = reply.trail.some((step) => step.outcome === "unavailable");
  const closest = el("ul.leads", reply.leads.map(lead));
  return [
    isUnknown ? el("p.answer.unknown", "I don’t know.") : spoken(said),
    isUnknown && el("p.lede", couldNotLook ? "Nothing proves an answer, though not every source could be searched." : "Nothing proves an answer."),
    news,
    reply.leads.length > 0 && el("details", { open: !isUnknown }, el("summary", "The closest, unverified"), closest),
  ];
}

async function markWrong({ key, said, reply }) {
  if (!(await confirmed("Is this answer wrong?", "Rungs will not give it to this question again.", "Mark it wrong"))) return;
  await post("wrong", { answer_id: reply.answer_id });
  amend(key, () => ({ key, said, marked: reply.question }));
}

function correction({ key, said, marked: question }) {
  const submit = async ({ text }) => {
    await post("memory/facts", { text: text.value, question });
    amend(key, () => ({ key, said, speech: "Your answer is remembered. Ask again to hear it back." }));
  };
  return [
    el("p.lede", "Marked wrong. That answer will not be given again."),
    form(submit, el("div.entry", field("text", "The right answer"), el("button.main", "Remember"))),
  ];
}
