// This browser's conversation. It is kept through a reload, apart from what is private, and goes with the sign-in.

import { account, converse, get } from "./api.js";

const KEY = "rungs-conversation";
const KEPT_TURNS = 30;
/** A source's whole text is large, so only the last turns keep theirs. */
const TURNS_WITH_TEXT = 8;
/** How many of the last turns have their ticket looked at every time. */
const WATCHED_TICKETS = 5;

/** Tells of "change". */
export const changes = new EventTarget();
/** Oldest first. A turn has `said`, then `trail` so far while it is `waiting`, and at last `speech` or `failure`. */
export let turns;
let id;
let stop;

function randomName() {
  return crypto.getRandomValues(new BigUint64Array(2)).join("");
}

function load() {
  const asking = turns?.filter((turn) => turn.waiting) ?? [];
  ({ id, turns } = JSON.parse(localStorage.getItem(KEY)) ?? { id: randomName(), turns: [] });
  turns.push(...asking);
}

function changed() {
  changes.dispatchEvent(new Event("change"));
}

function store() {
  const kept = turns.filter((turn) => !turn.waiting).slice(-KEPT_TURNS).map(withoutSecrets);
  for (const withText of [TURNS_WITH_TEXT, 0]) {
    const slim = kept.map((turn, at) => (kept.length - at > withText ? withoutText(turn) : turn));
    try {
      return localStorage.setItem(KEY, JSON.stringify({ id, turns: slim }));
    } catch {
      // The browser's store is full.
    }
  }
}

/** A lead, a precaution or bare speech from memory cannot be checked later, so it counts as private. */
function withoutSecrets(turn) {
  const { key, said, reply, leads = [], ticket, outcome } = turn;
  const hasPrecautions = reply?.warning && reply.kind !== "emergency" && reply.status === "answered";
  const isSecret = reply
    ? hasPrecautions || reply.citations.some((cited) => cited.private) || leads.some((lead) => lead.remembered)
    : turn.from_household;
  if (!isSecret) return turn;
  const speech = ticket ? "I don’t know." : "This reply may be private, so it was not kept on this device. Ask again to see it.";
  return { key, said, speech, ticket, outcome };
}

function withoutText(turn) {
  const slim = (source) => source && { ...source, blocks: null };
  return { ...turn, cited: turn.cited?.map((one) => ({ ...one, source: slim(one.source) })), leads: turn.leads?.map(slim) };
}

export function amend(key, change) {
  turns = turns.map((turn) => (turn.key === key ? change(turn) : turn));
  if (!turns.some((turn) => turn.key === key && turn.waiting)) store();
  changed();
}

export function clear() {
  cancel();
  localStorage.removeItem(KEY);
  turns = [];
  load();
  changed();
}

export function cancel() {
  stop?.abort(new Error("Cancelled."));
}

export async function say(said) {
  cancel();
  const key = randomName();
  const add = (news) => amend(key, (turn) => ({ ...turn, ...news }));
  const hear = ({ event, ...news }) => {
    if (event === "left") amend(key, (turn) => ({ ...turn, rung: null, trail: [...turn.trail, news.step] }));
    else add(event === "turn" ? { ...news, waiting: false } : news);
  };
  turns.push({ key, said, waiting: true, trail: [] });
  changed();
  try {
    await converse({ text: said, conversation: id }, (stop = new AbortController()), hear);
  } catch (error) {
    // Signing out has cleared the conversation, and the question is still worth an answer.
    if (error.revoked) return say(said);
    add({ waiting: false, failure: error.message });
  }
}

/** Fetches what has become of the tickets; and, if `thoroughly`, of all of them and of the facts that were cited. */
export async function catchUp(thoroughly) {
  const withTickets = turns.filter((turn) => turn.ticket);
  for (const turn of thoroughly ? withTickets : withTickets.slice(-WATCHED_TICKETS)) {
    const outcome = await unlessGone(`tickets/${turn.ticket}`);
    if (JSON.stringify(outcome) === JSON.stringify(turn.outcome)) continue;
    amend(turn.key, (now) => ({ ...now, outcome, ticket: outcome && now.ticket }));
  }
  for (const { key, said, reply, cited } of thoroughly ? turns : []) {
    for (const { path, private: wasPrivate } of reply?.citations.filter((_, at) => cited[at].source?.remembered) ?? []) {
      const record = (await unlessGone(`memory/records/${path}`))?.record;
      if (record?.evidence && (wasPrivate || !record.private)) continue;
      amend(key, () => ({ key, said, speech: "The answer to this has since been changed or forgotten. Ask again." }));
    }
  }
}

function unlessGone(path) {
  return get(path).catch((error) => (error.status === 404 ? null : Promise.reject(error)));
}

account.addEventListener("change", ({ revoked }) => {
  // The request that met the revoked token must live to ask again.
  if (revoked) stop = null;
  clear();
});
addEventListener("storage", ({ key }) => key === KEY && (load(), changed()));
load();
