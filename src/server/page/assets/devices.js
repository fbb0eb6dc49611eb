// Who is signed in: adding a phone, and revoking one.

import { get, post, remove } from "./api.js";
import { button, confirmed, el, form, labelled, meta, sheet, svg } from "./dom.js";
import { day } from "./format.js";
import { rows } from "./live.js";

/** The light border that a scanner needs around a code, in its squares. */
const QUIET_ZONE = 4;

/** Whether an address leads anywhere only on the machine itself. */
export function isLocal(address) {
  return /^(localhost|127\..*|\[::1\])$/.test(new URL(address).hostname);
}

export function devicesView() {
  const list = el("ul.rows.devices");
  const show = rows(list, ({ name }) => name, (one) => row(one, update));
  async function update() {
    show(await get("tokens"));
  }
  const add = async ({ device, speaker }) => {
    invite(await post("tokens", { name: device.value, speaker: speaker.value.trim() || null, address: location.origin }));
    adding.reset();
    await update();
  };
  const adding = form(
    add,
    labelled("device", "A name for the phone", { required: true, maxlength: 64 }),
    labelled("speaker", "Whose it is", { maxlength: 64 }, "Then “I” and “my” mean them. Leave it empty for a shared device."),
    el("div.actions", el("button.main", "Show its code")),
  );
  const about = el("p", "A signed-in phone can answer questions, change memory and see private facts.");
  return { node: [el("div.card", el("h2", "Add a phone"), about, adding), el("h2.kicker", "Signed in"), list], update };
}

function row({ name, role, speaker, created }, changed) {
  // The command line names a token after its role and some random letters.
  const shown = /^(person|agent)-[0-9a-f]{8}$/.test(name) ? (role === "agent" ? "An unnamed assistant" : "An unnamed device") : name;
  const revoke = async () => {
    const detail = `“${shown}” is signed out at once. If it is this device, you will need another to sign in again.`;
    if (await confirmed("Revoke this sign-in?", detail, "Revoke it")) await remove(`tokens/${encodeURIComponent(name)}`).then(changed);
  };
  const about = meta(role === "agent" ? "An assistant: it can ask and propose" : speaker ?? "A person", `Added on ${day(created)}`);
  return el("li", el("p.statement", shown), el("div.foot", about, el("div.actions", button("Revoke", revoke))));
}

function invite({ name, link, qr }) {
  const side = qr.length + 2 * QUIET_ZONE;
  const square = (x, y) => `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z`;
  const d = qr.flatMap((line, y) => [...line].map((dark, x) => (dark === "1" ? square(x, y) : ""))).join("");
  const code = svg("svg", { class: "qr", viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "The sign-in link as a QR code" }, svg("path", { d }));
  const unreachable = "This link leads to this machine only, so a phone cannot open it. " +
    "Once Rungs serves the whole house, open this page by its address there, and add the phone again.";
  sheet(`Sign in ${name}`, el(
    "form.confirm",
    { method: "dialog" },
    el("h2", `Scan this with ${name}`),
    isLocal(link) && el("p.alarm", unreachable),
    code,
    labelled("link", "Or send it this link", { readonly: true, value: link, focus: ({ target }) => target.select() }, "Whoever has it is signed in. It is shown this once."),
    el("div.actions", el("button.main", { autofocus: true }, "Done")),
  ));
}
