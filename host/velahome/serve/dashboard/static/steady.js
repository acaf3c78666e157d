// Keeps a click from landing on another item than the one that the user aimed at.

const SETTLE_MS = 800;
const settling = new WeakMap();

// For a moment, the pointer cannot press this form's buttons.
function settle(form) {
  form.dataset.settling = "";
  clearTimeout(settling.get(form));
  settling.set(form, setTimeout(() => delete form.dataset.settling, SETTLE_MS));
}

function places() {
  const forms = [...document.querySelectorAll("[data-action=decide]")];
  const place = ({ x, y }) => `${Math.round(x)},${Math.round(y)}`;
  return new Map(forms.map((form) => [form, place(form.getBoundingClientRect())]));
}

// Makes a change to the page, and settles the items that it moves or adds.
export function steadily(change) {
  const before = places();
  change();
  for (const [form, place] of places()) {
    if (before.get(form) !== place) settle(form);
  }
}

// While the pointer is on the approvals, one that is gone stays in the new view as an inert row.
export function keepPlaces(fresh) {
  const list = fresh.querySelector("#approvals ul");
  if (!list) return;
  document.querySelectorAll("#approvals:hover li").forEach((row, index) => {
    if (fresh.getElementById(row.id)) return;
    const gone = row.cloneNode(true);
    gone.inert = true;
    list.insertBefore(gone, list.children[index] ?? null);
  });
}
