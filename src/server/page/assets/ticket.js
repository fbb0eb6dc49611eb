// One ticket: replying while it is open, and afterwards what became of the reply.

import { get, post } from "./api.js";
import { button, checkbox, confirmed, el, field, fill, form, meta } from "./dom.js";
import { ago, count, until } from "./format.js";
import { trailList } from "./ladder.js";
import { proposalForm } from "./proposals.js";
import { emergencyNumber } from "./session.js";

/** The most pressing first. */
export const MATTERS = {
  emergency: "Emergency",
  dispute: "Called wrong",
  requested: "Asked for a person",
  household: "Household",
  proposal: "To remember",
  public: "General",
};
const CLOSED = {
  found: "Rungs found this in a source later.",
  unanswered: "Nobody knew, so nothing was stored.",
  dismissed: "Dismissed.",
  lapsed: "Nobody replied in time.",
};
const NOT_STORED = {
  asked: "Passed on for this once, and not stored.",
  no_answer: "Passed on, but not stored: it reads like a guess or a remark, and not like the answer.",
  promise: "Passed on, but not stored: it only promises to look.",
  emergency: "Passed on. A reply to an emergency is never stored.",
  verdict: "Rungs has taken your verdict on its answer.",
};

/** `settled` is told of whatever is done to it. */
export function ticketCard(ticket, settled) {
  const { ticket: id, matter, state, asked, times_asked: times, question, proposal, disputed } = ticket;
  const desk = {
    reply: async (body) => settled(await post(`tickets/${id}/reply`, body)),
    dismiss: async () => settled(await post(`tickets/${id}/dismiss`)),
    undo: async () => (await post("tickets/reopen", { tickets: [id] }), settled()),
  };
  return el(
    "li.card",
    { "data-ticket": id, "data-matter": matter, "data-state": state },
    meta(el("strong", MATTERS[matter]), `Asked ${ago(asked)}`, times > 1 && count(times, "time")),
    el("h2", proposal ?? question),
    disputed && el("p", "Rungs had answered: ", el("q", disputed)),
    state === "open" ? [waiting(ticket, desk), background(ticket)] : closed(ticket, desk),
  );
}

function waiting(ticket, { reply, dismiss }) {
  if (ticket.proposal) {
    const confirm = ({ text, private: secret }) => reply({ text: "yes", proposal: text, private: secret });
    return proposalForm({ id: ticket.proposal_id, text: ticket.proposal }, confirm, dismiss);
  }
  const isEmergency = ticket.matter === "emergency";
  const dismissWithCare = async () => {
    const detail = "Dismiss it only if you know that everyone is safe. Nobody will be reminded of it again.";
    if (!isEmergency || (await confirmed("Dismiss this emergency?", detail, "Everyone is safe"))) await dismiss();
  };
  const call = `Reach them now. If you cannot, call ${emergencyNumber() ?? "your emergency number"}.`;
  return [
    isEmergency && el("p.emergency", el("strong", "Someone at home may be in danger. "), call),
    ticket.reply && el("p.settled", el("q", ticket.reply), " was passed on. The question stays open until you have the answer."),
    ticket.private_fact && el("p.hint", "A private fact may answer this, so your reply stays private unless you share it."),
    replyForm(ticket, "Your reply", "Reply", reply, button("Dismiss", dismissWithCare)),
  ];
}

function replyForm({ matter, fact, stored, private_fact: hasSecret }, label, verb, send, leave) {
  const share = checkbox("public", "Share it");
  share.hidden = !hasSecret;
  const submit = async ({ text, once, private: secret }) => {
    const words = text.value;
    // Unticking "Private" on a private reply makes it public.
    const isShared = share.control.checked || Boolean(stored?.private && !secret.checked);
    // The card is drawn anew with whatever is in its field.
    text.value = "";
    await send({ text: words, once: once?.checked, private: secret?.checked, public: isShared }).catch((error) => {
      text.value = words;
      share.hidden = error.status !== 400;
      throw error;
    });
  };
  const choices = matter !== "emergency" &&
    [!fact && checkbox("once", "This once only"), checkbox("private", "Private", stored?.private), share];
  return form(submit, el("div.entry", field("text", label), el("button.main", verb)), el("div.actions", choices, leave));
}

function closed(ticket, { reply, undo }) {
  const { state, fact, stored, proposal, matter } = ticket;
  const words = el("p.statement.replied", ticket.reply);
  if (stored?.private && !proposal) get(`memory/records/${fact}`).then(({ record }) => fill(words, record.text), () => {});
  const correct = () => {
    const send = (body) => reply({ ...body, correct: true }).then(() => actions.replaceChildren(...choices));
    const editor = replyForm(ticket, "A better reply", "Save", send, button("Cancel", () => fill(actions, choices)));
    fill(actions, editor);
    Object.assign(editor.elements.text, { value: words.textContent }).focus();
  };
  const takesAReply = !proposal && ["answered", "lapsed"].includes(state);
  const mayBeKept = state === "answered" && !fact && !proposal && !["emergency", "dispute"].includes(matter);
  const choices = [
    mayBeKept && button("Remember it all the same", () => reply({ text: ticket.reply, keep: true }), "plain"),
    takesAReply && button(state === "lapsed" ? "Reply" : "Correct", correct),
    ["dismissed", "unanswered"].includes(state) && button("Undo", undo, "plain"),
  ].filter(Boolean);
  const actions = el("div.actions", choices);
  return [!proposal && words, el("p.settled", outcome(ticket)), actions];
}

function outcome({ state, stored, proposal, replied, matter }) {
  if (state === "dismissed" && proposal) return replied ? "Rejected." : "Someone has rejected this.";
  if (state !== "answered") return CLOSED[state];
  if (proposal && !replied) return "Someone has confirmed this, and it is remembered.";
  if (!stored) return NOT_STORED[replied?.not_stored ?? matter] ?? "Passed on, and not stored.";
  if (!stored.holds) return "It was remembered, and has since expired or been replaced.";
  const length = stored.expires ? until(stored.expires) : "for good";
  return stored.private ? `Remembered ${length}, as private. It is not passed on or spoken.` : `Remembered ${length}.`;
}

function background({ trail, leads }) {
  const lead = (one) => el("li", meta(el("cite", one.title), one.source, "Unverified"), el("p.excerpt", one.excerpt));
  return trail.length > 0 && el("details", el("summary", "What was tried"), trailList(trail), el("ul.leads", leads.map(lead)));
}
