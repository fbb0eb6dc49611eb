// How each rung stands, and who this device is.

import { PATIENCE, post, signOut } from "./api.js";
import { button, el, meta, toast } from "./dom.js";
import { RUNGS } from "./ladder.js";
import { region } from "./live.js";
import { isPerson, refresh, status } from "./session.js";
import { testNews } from "./setup.js";
import { plain } from "./wording.js";

const STATES = { working: "Working", not_tried: "Not tried", failing: "Needs attention", off: "Off" };

export function healthView() {
  const list = el("ul.rows.health");
  const fresh = async () => (await refresh(), show(status.rungs));
  const probe = () => post("status/probe", {}, PATIENCE.long).then(fresh);
  const test = async () => {
    toast(testNews(await post("setup/test")));
    await fresh();
  };
  const remedy = ({ rung, state }) => {
    if (state === "off") return rung === 5 && el("a", { href: "#setup" }, "Add a notifier");
    return rung === 5 ? button("Send a test", test) : (rung === 1 || rung === 4) && button("Try it now", probe);
  };
  const show = region(list, (rungs) => rungs.map((one) => row(one, isPerson() && remedy(one))));
  const clock = el("div");
  const showClock = region(clock, (problem) => problem &&
    el("p.alarm", plain(problem), " Rungs will not tell the date until the clock of its machine is set right."));
  async function update(isArriving) {
    show(status.rungs);
    showClock(status.clock_problem);
    // It may take a while, and the next update shows how it went.
    if (isArriving && isPerson() && status.rungs[3].state === "not_tried") probe().catch(() => {});
  }
  return { node: [clock, list, account()], update };
}

function row({ rung, state, detail }, remedy) {
  return el(
    "li",
    { "data-state": state },
    el("span.number", String(rung)),
    el("strong", RUNGS.get(rung).name),
    el("span.state", STATES[state]),
    el("div", el("p", plain(detail)), remedy),
  );
}

function account() {
  const who = isPerson() ? `Signed in as ${status.speaker ?? "a person"}` : "Not signed in";
  return el(
    "footer.foot",
    meta(`Rungs ${status.version}`, el("a", { href: "/openapi.json" }, "API"), who),
    isPerson() ? button("Sign out", () => signOut()) : el("a", { href: "#inbox" }, "Sign in"),
  );
}
