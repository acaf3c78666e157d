// Makes the page equal to new HTML by the least change, so that focus, scrolling, open panels and
// half-made edits stay. An element with an id is never reused for one with another id.

const USERS_OWN = new Set(["open", "aria-busy", "data-value", "data-settling"]);

export function morph(parent, model) {
  const wanted = [...model.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  const kept = new Map();
  for (const child of [...parent.children].filter((child) => child.id)) {
    if (ids.has(child.id)) kept.set(child.id, child);
    else child.remove();
  }
  let next = parent.firstChild;
  const drop = () => {
    const gone = next;
    next = next.nextSibling;
    gone.remove();
  };
  for (const node of wanted) {
    const known = kept.get(node.id);
    while (known && next && !next.id) drop();
    const alike = next && !next.id && !node.id && next.nodeName === node.nodeName;
    const old = known ?? (alike ? next : null);
    if (old && old === next) next = next.nextSibling;
    else parent.insertBefore(old ?? node, next);
    if (old) update(old, node);
  }
  while (next) drop();
}

function update(old, model) {
  if (!(old instanceof Element)) {
    if (old.data !== model.data) old.data = model.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!model.hasAttribute(name) && !USERS_OWN.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.type === "range" && !old.form.querySelector("[data-value]")) old.value = old.defaultValue;
  morph(old, model);
}
