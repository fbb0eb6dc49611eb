// Shows the view that the address names, and keeps it fresh.
//
// A view is built once, so that its drafts outlast a look at another. It is `{ node, update }`: `update` runs on each
// visit, with `true`, and every few seconds while it is in sight.

import { account, signIn } from "./api.js";
import { archivesView } from "./archives.js";
import { askView } from "./ask.js";
import { backupView } from "./backup.js";
import { devicesView } from "./devices.js";
import { documentsView } from "./documents.js";
import { el, fill, toast } from "./dom.js";
import { factsView } from "./facts.js";
import { healthView } from "./health.js";
import { inboxView } from "./inbox.js";
import { region } from "./live.js";
import { proposalsView } from "./proposals.js";
import { emergencyNumber, forgetStatus, isPerson, refresh, signInForm, status, tokenIn } from "./session.js";
import { setupView } from "./setup.js";
import { sleepView } from "./sleep.js";
import { timelineView } from "./timeline.js";
import { trendsView } from "./trends.js";
import { inAnEmergency } from "./wording.js";

const PAUSE_MS = 2000;
/** Out of sight, only the title and an emergency are kept fresh. */
const HIDDEN_PAUSE_MS = 15_000;
const VIEWS = [
  { name: "ask", title: "Ask", section: "Ask", build: askView, forAnyone: true },
  { name: "inbox", title: "Inbox", section: "Inbox", build: inboxView },
  { name: "facts", title: "Facts", section: "Memory", build: factsView },
  { name: "proposals", title: "Proposals", section: "Memory", build: proposalsView },
  { name: "timeline", title: "Timeline", section: "Memory", build: timelineView },
  { name: "trends", title: "Trends", section: "Memory", build: trendsView },
  { name: "sleep", title: "Sleep", section: "Memory", build: sleepView },
  { name: "backup", title: "Backup", section: "Memory", build: backupView },
  { name: "sources", title: "Health", section: "Sources", build: healthView, forAnyone: true },
  { name: "archives", title: "Archives", section: "Sources", build: archivesView, forAnyone: true },
  { name: "documents", title: "Documents", section: "Sources", build: documentsView },
  { name: "setup", title: "Set-up", section: "Sources", build: setupView },
  { name: "devices", title: "Devices", section: "Sources", build: devicesView },
];

const main = document.querySelector("main");
const showAlerts = region(document.getElementById("alerts"), alerts);
/** The views that this sign-in has opened, by name, each with how far it was scrolled. */
const built = new Map();
let shown;
let timer;
let latest = 0;

function wanted() {
  return VIEWS.find(({ name }) => `#${name}` === location.hash) ?? VIEWS[0];
}

async function tick() {
  const turn = ++latest;
  clearTimeout(timer);
  let trouble;
  try {
    await refresh();
    const isArriving = turn === latest && display(wanted());
    if (turn === latest && (isArriving || !document.hidden)) await shown.update?.(isArriving);
  } catch (error) {
    if (error.status !== 401) trouble = error.message;
  }
  if (turn !== latest) return;
  const { waiting = 0, emergencies = 0 } = status ?? {};
  const view = wanted();
  fill(document.getElementById("waiting"), String(waiting)).hidden = !waiting;
  showAlerts({ trouble, emergencies: view.name !== "inbox" && emergencies > 0, number: emergencyNumber() });
  document.title = [emergencies > 0 && "Emergency", view.name !== "ask" && view.title, "Rungs"].filter(Boolean).join(" · ");
  timer = setTimeout(tick, document.hidden ? HIDDEN_PAUSE_MS : PAUSE_MS);
}

function alerts({ trouble, emergencies, number }) {
  return [
    emergencies && el("a.emergency", { href: "#inbox" }, "Someone at home may be in danger. Open the inbox."),
    trouble && el("p.alarm", trouble, " ", inAnEmergency(number)),
  ];
}

/** Says whether it was not in sight already. */
function display(view) {
  const isLetIn = status && (view.forAnyone || isPerson());
  const name = isLetIn ? view.name : "sign-in";
  const reason = status ? "Only a person can see and change what the household knows." : "This Rungs answers only its own household.";
  for (const link of document.querySelectorAll("[data-section]")) {
    const isHere = link.dataset.section === view.section;
    link.setAttribute("aria-current", isHere ? "page" : "false");
    if (isHere && isLetIn) link.hash = view.name;
  }
  if (!built.has(name)) built.set(name, isLetIn ? framed(view) : { node: signInForm(reason) });
  if (shown === built.get(name)) return false;
  if (shown) shown.scrolled = scrollY;
  shown = built.get(name);
  fill(main, shown.node);
  scrollTo(0, shown.scrolled ?? 0);
  // On a phone, focusing a field would raise the keyboard over the page.
  const first = matchMedia("(pointer: fine)").matches && main.querySelector("[data-first]");
  (first || main).focus({ preventScroll: true });
  return true;
}

function framed(view) {
  const { node, update } = view.build();
  const siblings = VIEWS.filter(({ section, forAnyone }) => section === view.section && (forAnyone || isPerson()));
  const tab = (one) => el("a", { href: `#${one.name}`, "aria-current": one === view && "page" }, one.title);
  const tabs = siblings.length > 1 && el("nav.tabs", { "aria-label": view.section }, siblings.map(tab));
  return { node: view.name === "ask" ? node : el("section.narrow", el("h1", view.section), tabs, node), update };
}

/** What is built already is shown at once, even while the server is out of reach. */
function navigate() {
  const token = location.hash.startsWith("#token=") && tokenIn(location.hash);
  if (token) {
    history.replaceState(null, "", "#ask");
    return signIn(token);
  }
  if (status && display(wanted())) shown.update?.(true).catch(() => {});
  tick();
}

account.addEventListener("change", ({ revoked }) => {
  built.clear();
  forgetStatus();
  shown = null;
  fill(main);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (revoked) toast("This device’s sign-in is not valid any more, so it is signed out.");
  tick();
});
addEventListener("hashchange", navigate);
addEventListener("visibilitychange", () => document.hidden || tick());
addEventListener("keydown", (event) => {
  const first = main.querySelector("[data-first]");
  if (event.key === "/" && first && !event.target.matches("input, textarea")) {
    event.preventDefault();
    first.select();
    first.focus();
  }
});
history.scrollRestoration = "manual";
navigate();
