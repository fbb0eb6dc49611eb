// The questions that wait for a person.

import { get, PATIENCE, post } from "./api.js";
import { button, el, empty, noticeBoard } from "./dom.js";
import { count } from "./format.js";
import { region, rows } from "./live.js";
import { status } from "./session.js";
import { MATTERS, ticketCard } from "./ticket.js";

/** A screen that nobody has touched for this long may be showing the inbox to an empty room. */
const ATTENDED_MS = 60_000;

let lastTouched = Date.now();
for (const name of ["pointerdown", "keydown", "wheel"]) addEventListener(name, () => (lastTouched = Date.now()), { passive: true });

export function inboxView() {
  const [list, closedList, head, notices] = [el("ul.cards"), el("ul.cards"), el("div"), noticeBoard()];
  const past = el("details", { hidden: true }, el("summary", "Closed lately"), closedList);
  /** What each reply from this page came to. */
  const replied = new Map();
  /** The tickets that were open during this visit. They stay in their place when they close, and say how. */
  let inPlace = new Set();
  let [open, version] = [[], null];
  const seen = new Set();

  const cardOf = ({ ticket }) => list.querySelector(`[data-ticket="${ticket}"]`);
  const settled = (id, outcome) => (replied.set(id, outcome), reload());
  const card = (ticket) => ticketCard(ticket, (outcome) => settled(ticket.ticket, outcome));
  const [showOpen, showClosed] = [list, closedList].map((node) => rows(node, ({ ticket }) => ticket, card));
  const showHead = region(head, ({ waiting, trivia }) => [
    !waiting && empty("Nothing is waiting", "A question that no source can prove comes here, and Rungs remembers your reply."),
    trivia.length > 1 && button(`Dismiss all ${trivia.length} general questions`, () => dismissAll(trivia), "plain"),
  ]);

  async function reload() {
    const marker = status.inbox_version;
    const lists = await Promise.all([get("tickets"), get("tickets/closed")]);
    const [waiting, closed] = lists.map((some) => some.map((one) => ({ ...one, replied: replied.get(one.ticket) })));
    [open, version] = [waiting, marker];
    const alarm = open.find(({ ticket, matter }) => matter === "emergency" && !inPlace.has(ticket));
    open.forEach(({ ticket }) => inPlace.add(ticket));
    const urgency = ({ matter }) => Object.keys(MATTERS).indexOf(matter);
    const here = [...closed.filter(({ ticket }) => inPlace.has(ticket)), ...open];
    showOpen(here.sort((a, b) => urgency(a) - urgency(b) || a.ticket - b.ticket));
    showClosed(closed.filter(({ ticket }) => !inPlace.has(ticket)));
    if (alarm) cardOf(alarm).scrollIntoView({ block: "nearest" });
    past.hidden = !closedList.hasChildNodes();
    showHead({ waiting: open.length > 0, trivia: open.filter(({ matter }) => matter === "public").map(({ ticket }) => ticket) });
  }

  async function dismissAll(trivia) {
    const { tickets } = await post("tickets/dismiss", { tickets: trivia }, PATIENCE.long);
    const undo = async () => {
      await post("tickets/reopen", { tickets }, PATIENCE.long);
      notices.show("They are back in the inbox.");
      await reload();
    };
    tickets.forEach((id) => inPlace.delete(id));
    notices.show(`Dismissed ${count(tickets.length, "general question")}. `, button("Undo", undo));
    await reload();
  }

  /** A ticket that is asked again may be sent again, so each asking is seen by itself. */
  async function stopReminders() {
    if (document.hidden || Date.now() - lastTouched > ATTENDED_MS) return;
    const asking = ({ ticket, times_asked: times }) => `${ticket} ${times}`;
    const isInSight = (ticket) => {
      const { top, bottom } = cardOf(ticket).getBoundingClientRect();
      return bottom > 0 && top < innerHeight * 0.8;
    };
    const fresh = open.filter((one) => !seen.has(asking(one)) && isInSight(one));
    fresh.forEach((one) => seen.add(asking(one)));
    if (fresh.length > 0) await post("tickets/seen", { tickets: fresh.map(({ ticket }) => ticket) });
  }

  async function update(isArriving) {
    if (isArriving) inPlace = new Set();
    if (isArriving || version !== status.inbox_version) await reload();
    await stopReminders();
  }
  return { node: el("div.stack", notices.node, list, head, past), update };
}
