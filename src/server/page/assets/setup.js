// Leads through what is missing: archives, a notifier, the emergency number, and Home Assistant.

import { get, post, put, remove } from "./api.js";
import { isLocal } from "./devices.js";
import { button, confirmed, el, fill, form, labelled, meta, noticeBoard } from "./dom.js";
import { capital } from "./format.js";
import { region } from "./live.js";
import { plain } from "./wording.js";

const STEPS = [
  { name: "archives", isDone: (setup) => setup.has_archives, build: archives },
  { name: "a notifier", isDone: (setup) => setup.notifiers.length > 0, build: notifiers },
  { name: "the emergency number", isDone: (setup) => setup.emergency.number !== null, build: emergency },
  { name: "Home Assistant", isDone: (setup) => setup.has_heard_a_voice, build: homeAssistant },
];
const NOTIFIERS = {
  "home-assistant": {
    name: "Home Assistant",
    fields: () => [
      labelled("url", "Its address", { type: "url", required: true, placeholder: "http://192.168.1.20:8123" }),
      labelled("token", "A long-lived access token", { type: "password", required: true }, "Make one on the Security tab of your Home Assistant profile."),
      labelled("service", "Your phone’s notify action", { type: "text" }, "Developer tools lists it under Actions. Without one, notifications show inside Home Assistant."),
    ],
  },
  ntfy: {
    name: "ntfy",
    fields: () => [
      labelled("url", "Its address, with the topic", { type: "url", required: true, placeholder: "http://192.168.1.10:8472/household" }, "Subscribe to the same topic in the ntfy app, and keep it secret."),
      labelled("token", "An access token, if it needs one", { type: "password" }),
    ],
  },
  webhook: { name: "A webhook", fields: () => labelled("url", "Its address", { type: "url", required: true }) },
};

export function missingSteps(setup) {
  return STEPS.filter(({ isDone }) => !isDone(setup)).map(({ name }) => name);
}

export function testNews({ notifiers: all }) {
  return all.map(({ name, last_error: error }) => plain(error ? `the test did not reach ${name}: ${error}` : `${name} took the test`)).join(" ");
}

export function setupView() {
  const steps = STEPS.map((step, at) => {
    const [state, { node, show }] = [el("span.state"), step.build(update)];
    const title = el("summary", el("span.number", String(at + 1)), el("strong", capital(step.name.replace(/^(a|the) /, ""))), state);
    return { ...step, state, show, card: el("details.card.step", title, el("div.stack", node)) };
  });
  async function update() {
    const setup = await get("setup");
    const next = steps.find(({ isDone }) => !isDone(setup));
    for (const { card, state, isDone, show } of steps) {
      card.dataset.state = isDone(setup) ? "working" : "off";
      fill(state, isDone(setup) ? "Done" : "To do");
      show?.(setup);
    }
    // Each step opens when its turn comes, and after that is the reader's to open and close.
    if (next && !next.wasOpened) next.card.open = next.wasOpened = true;
  }
  return { node: el("div.cards", steps.map(({ card }) => card)), update };
}

function archives() {
  const about = "An archive is a whole site, such as Wikipedia, in one file. It is what Rungs answers from when the internet is down.";
  return { node: [el("p", about), el("div.actions", el("a.main", { href: "#archives" }, "Choose archives"))] };
}

function notifiers(changed) {
  const [list, fields, notices] = [el("div"), el("div.stack"), noticeBoard()];
  const test = async () => (notices.show(testNews(await post("setup/test"))), changed());
  const row = ({ id, name, tried, last_error: error }) => {
    const erase = async () => {
      if (await confirmed("Remove this notifier?", plain(`${name} will be told of nothing more`), "Remove it")) await remove(`setup/notifiers/${id}`).then(changed);
    };
    const standing = error ? "Needs attention" : tried ? "Working" : "Not tried";
    return el("li", el("p", plain(name).slice(0, -1)), el("div.foot", meta(el("strong", standing), error && plain(error)), el("div.actions", button("Remove", erase))));
  };
  const show = region(list, ({ all, hasLinks }) => all.length > 0 && [
    el("ul.rows", all.map(row)),
    !hasLinks && el("p.hint", "Notifications have no reply link yet. Open this page on a phone, and add the notifier again from there."),
    button("Send a test", test, "plain"),
  ]);
  const options = Object.entries(NOTIFIERS).map(([value, { name }]) => el("option", { value }, name));
  const choose = () => fill(fields, NOTIFIERS[kind.value].fields());
  const kind = el("select.field", { name: "kind", change: choose }, options);
  const add = async ({ url, token, service }) => {
    const home = isLocal(location.origin) ? null : location.origin;
    await post("setup/notifiers", { kind: kind.value, url: url.value, token: token?.value, service: service?.value, public_url: home });
    choose();
    await test();
  };
  choose();
  return {
    node: [
      el("p", "A notifier brings emergencies and the household’s questions to your phone. Without one, they only wait in the inbox."),
      list,
      notices.node,
      form(add, el("label.labelled", el("span", "Add a notifier"), kind), fields, el("div.actions", el("button.main", "Add and test"))),
    ],
    show: (setup) => show({ all: setup.notifiers.map(({ waiting, ...rest }) => rest), hasLinks: setup.public_url !== null }),
  };
}

function emergency(changed) {
  const [node, notices] = [el("div"), noticeBoard()];
  const submit = async ({ number, poison }) => {
    await put("setup/emergency", { number: number.value, poison_line: poison.value });
    notices.show("Saved.");
    await changed();
  };
  const show = region(node, ({ number, poison_line: poison }) => form(
    submit,
    labelled("number", "The emergency number", { type: "tel", value: number }, "Such as 112, 911 or 999."),
    labelled("poison", "The poison line, if you know it", { type: "tel", value: poison }),
    el("div.actions", el("button.main", "Save")),
  ));
  return { node: [el("p", "In an emergency, Rungs says this number before anything else."), node, notices.node], show: (setup) => show(setup.emergency) };
}

function homeAssistant() {
  const [node, key] = [el("div"), el("div")];
  const makeKey = async () => {
    const { token } = await post("tokens", { name: `Home Assistant, ${new Date().toLocaleString()}`, agent: true });
    fill(key, labelled("key", "The key, shown this once", { readonly: true, value: token, focus: ({ target }) => target.select() }));
  };
  const show = region(node, ({ address, port }) => el(
    "ol.numbered",
    el("li", "In Home Assistant, open Settings, then Devices & services, and add the integration ", port
      ? [el("strong", "Wyoming Protocol"), ` with the host ${new URL(address).hostname} and the port ${port}.`]
      : [el("strong", "Ollama"), ` with the address ${address} and a key from here. Add its model “rungs” as a conversation agent.`,
        el("div", button("Make a key", makeKey, "plain")), key]),
    el("li", "In Settings, open Voice assistants, and choose Rungs as the conversation agent. Turn on “Prefer handling commands locally”."),
    el("li", "Ask it anything. This step is done when Rungs hears the question."),
  ));
  return {
    node: [el("p", "Home Assistant lets the household ask by voice. Rungs works without it."), node],
    show: (setup) => show({ address: new URL(setup.public_url ?? location.origin).origin, port: setup.wyoming_port }),
  };
}
