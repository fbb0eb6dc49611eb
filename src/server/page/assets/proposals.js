// What assistants and voices propose that Rungs should know.

import { get, post } from "./api.js";
import { button, checkbox, el, empty, field, fill, form, meta, whenSeen } from "./dom.js";
import { ago, quoted } from "./format.js";
import { region, rows } from "./live.js";
import { whatWasStored } from "./records.js";

const TYPING_PAUSE_MS = 600;

export function proposalsView() {
  const [head, list] = [el("div"), el("ul.cards")];
  /** All that have waited during this visit, by id. One that is settled stays in its place, and says how. */
  const shown = new Map();
  const settle = (id, news) => (Object.assign(shown.get(id), { news }), show([...shown.values()]));
  const show = rows(list, ({ id }) => id, (proposal) => card(proposal, settle));
  const showHead = region(head, (isAnyWaiting) => isAnyWaiting
    ? el("p.lede", "None of these answers a question until you confirm it.")
    : empty("No proposals", "What an assistant or a voice asks to have remembered waits here until you confirm it."));

  async function update(isArriving) {
    const waiting = await get("memory/proposals");
    for (const [id, proposal] of shown) {
      if (waiting.some((one) => one.id === id)) continue;
      if (isArriving) shown.delete(id);
      proposal.news ??= "Someone has dealt with this elsewhere.";
    }
    for (const proposal of waiting) shown.set(proposal.id, { ...proposal, news: isArriving ? null : shown.get(proposal.id)?.news });
    showHead(shown.size > 0);
    show([...shown.values()]);
  }
  return { node: [head, list], update };
}

function card({ id, text, at, news }, settle) {
  const confirm = async (body) => settle(id, whatWasStored(await post(`memory/proposals/${id}/confirm`, body)));
  const reject = async () => (await post(`memory/proposals/${id}/reject`), settle(id, "Rejected."));
  return el(
    "li.card",
    meta(!news && el("strong", "Unverified"), `Proposed ${ago(at)}`),
    el("h2", text),
    news ? el("p.settled", news) : proposalForm({ id, text }, confirm, reject),
  );
}

/** The same wherever a proposal is confirmed: its words can be edited, and it says what it would replace. */
export function proposalForm({ id, text }, confirm, reject) {
  const effect = el("div", { "aria-live": "polite" });
  const words = field("proposal", "The words to remember", { value: text });
  const preview = async () => {
    const asked = words.value;
    const { replaces = [], conflicts = [] } = await post(`memory/proposals/${id}/preview`, { text: asked }).catch(() => ({}));
    if (asked !== words.value) return;
    fill(
      effect,
      replaces.length > 0 && el("p.hint", `It would replace ${quoted(replaces)}`),
      conflicts.length > 0 && el("p.hint", `It may disagree with ${quoted(conflicts)}`),
    );
  };
  let pause;
  words.addEventListener("input", () => (clearTimeout(pause), (pause = setTimeout(preview, TYPING_PAUSE_MS))));
  const choices = el("div.actions", el("button.main", "Confirm"), checkbox("private", "Private"), button("Reject", reject));
  const submit = ({ private: secret }) => confirm({ text: words.value, private: secret.checked });
  return whenSeen(form(submit, words, effect, choices), preview);
}
