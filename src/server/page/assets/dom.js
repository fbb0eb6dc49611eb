// Builds the page from nodes. A string is always a text node, so nobody's words can become markup.

/** Makes an element from "tag.class.class", optional attributes and listeners, and children. */
export function el(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  return furnish(node, rest);
}

export function svg(tag, ...rest) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), rest);
}

function furnish(node, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, rest);
}

/** Replaces a node's children, leaving out those that are null, false or empty. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

let toastTimer;

/** For what is safe to miss. Whatever needs a decision goes into the page. */
export function toast(text) {
  const node = fill(document.getElementById("toast"), text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(node), 10_000);
}

/** Wraps what a button or form does: it cannot run twice at once, and its failure is shown. */
export function act(work) {
  let running = false;
  return async (event) => {
    event.preventDefault();
    if (running) return;
    const control = event.currentTarget;
    running = true;
    control.setAttribute("aria-busy", "true");
    try {
      await work(control);
    } catch (error) {
      toast(error.message);
    } finally {
      running = false;
      control.removeAttribute("aria-busy");
    }
  };
}

export function button(label, work, style = "quiet") {
  return el(`button.${style}`, { type: "button", click: act(work) }, label);
}

export function checkbox(name, label, checked = false) {
  return el("label.choice", el("input", { type: "checkbox", name, checked }), label);
}

/** A one-line field that is named for screen readers. */
export function field(name, label, attributes = {}) {
  const usual = { name, "aria-label": label, placeholder: label, autocomplete: "off", required: true };
  return el("input.field", { ...usual, ...attributes });
}

/** A field with its label in sight, and a hint beneath. */
export function labelled(name, label, attributes = {}, hint = null) {
  const input = el("input.field", { name, autocomplete: "off", autocapitalize: attributes.type && "off", ...attributes });
  return el("label.labelled", el("span", label), input, hint && el("small", hint));
}

/** A form whose failure stays beside it, with what was typed. */
export function form(work, ...children) {
  const problem = el("p.alarm", { role: "alert", hidden: true });
  const submit = act(async ({ elements }) => {
    problem.hidden = true;
    try {
      await work(elements);
    } catch (error) {
      fill(problem, error.message).hidden = false;
    }
  });
  return el("form.stack", { submit }, children, problem);
}

/** A button that opens the file chooser. */
export function chooser(label, attributes, work) {
  const change = act(async (input) => {
    const files = [...input.files];
    input.value = "";
    await work(files);
  });
  return el("label.chooser", label, el("input.unseen", { type: "file", change, ...attributes }));
}

export function save(blob, name) {
  const href = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function sheet(label, ...children) {
  const dialog = el("dialog.sheet", { "aria-label": label, close: () => dialog.remove() }, children);
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks before something that is hard to take back. */
export function confirmed(question, detail, verb, style = "danger") {
  const keep = el("button.quiet", { autofocus: true }, "Cancel");
  const choices = el("div.actions", el(`button.${style}`, { value: "yes" }, verb), keep);
  const words = typeof detail === "string" ? el("p", detail) : detail;
  const dialog = sheet(question, el("form.confirm", { method: "dialog" }, el("h2", question), words, choices));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/** A place for news that stays until it is closed or replaced. */
export function noticeBoard() {
  const node = el("div.notices", { role: "status" });
  const show = (...children) => {
    fill(node, el("div.settled.notice", el("div", children), button("Close", () => fill(node))));
    node.scrollIntoView({ block: "nearest" });
  };
  return { node, show };
}

export function empty(title, advice) {
  return el("div.empty", el("h2", title), el("p", advice));
}

/** Small facts in a row. */
export function meta(...parts) {
  return el("p.meta", parts.flat().filter(Boolean).map((part) => el("span", part)));
}

/** Runs `work` once, when the node first scrolls into view. */
export function whenSeen(node, work) {
  const watcher = new IntersectionObserver((sightings) => {
    if (!sightings.some((sighting) => sighting.isIntersecting)) return;
    watcher.disconnect();
    work();
  });
  watcher.observe(node);
  return node;
}
