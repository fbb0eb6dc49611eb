// Keeps what is shown in step with the server, and disturbs nothing that has not changed: no draft, focus or place.

import { get } from "./api.js";
import { button, el, fill } from "./dom.js";

/** The most that the server lists at a time. */
const LONGEST_PAGE = 1000;

/** Gives a function that fills `node` from its data, if that differs from the last. */
export function region(node, draw) {
  let shown;
  return (data) => {
    if (shown !== (shown = JSON.stringify(data))) keepingDrafts(node, () => fill(node, draw(data)));
  };
}

/** Gives a function that makes `list` show its items. One that is being edited is left as it is. */
export function rows(list, keyOf, draw) {
  let drawn = new Map();
  return (items) => {
    const earlier = drawn;
    drawn = new Map(items.map((item) => [keyOf(item), redrawn(earlier.get(keyOf(item)), item, draw)]));
    for (const [key, { node }] of earlier) if (!drawn.has(key)) node.remove();
    // Moving a node would take the focus from it, so only those that are out of place move.
    [...drawn.values()].forEach(({ node }, at) => list.children[at] === node || list.insertBefore(node, list.children[at] ?? null));
  };
}

function redrawn(old, item, draw) {
  const data = JSON.stringify(item);
  if (old && (old.data === data || old.node.querySelector("[data-editing]"))) return old;
  const node = draw(item);
  if (old) keepingDrafts(old.node, () => (old.node.replaceWith(node), node));
  return { data, node };
}

/** `redraw` gives the node that takes the place of `old`. What was typed, and the focus, go to the fields of the same name. */
function keepingDrafts(old, redraw) {
  const focused = old.contains(document.activeElement) && document.activeElement;
  const isDraft = (input) => input.value !== input.defaultValue || input.checked !== input.defaultChecked;
  const drafts = [...old.querySelectorAll("input.field, .choice input, textarea")].filter(isDraft);
  const node = redraw();
  const twin = ({ name }) => name && node.querySelector(`[name="${name}"]`);
  for (const draft of drafts) Object.assign(twin(draft) || {}, { value: draft.value, checked: draft.checked });
  if (focused) (twin(focused) || Object.assign(node, { tabIndex: -1 })).focus({ preventScroll: true });
}

/** A list that grows by a page on request. `load` fetches all that is wanted so far. */
export function pages(path, update, size = 50) {
  let wanted = size;
  const more = button("Show more", () => ((wanted += size), update()));
  more.hidden = true;
  async function load() {
    const items = [];
    for (let isFull = true; isFull && items.length < wanted; ) {
      const limit = Math.min(LONGEST_PAGE, wanted - items.length);
      const some = await get(path, { offset: items.length, limit });
      items.push(...some);
      isFull = some.length === limit;
    }
    more.hidden = items.length < wanted;
    return items;
  }
  return { more: el("div", more), load };
}
