// A device's controls. Writes are sent in the order in which they were made, so the last one wins.

import { lastSeen } from "./link.js";
import { act, later, view } from "./view.js";

const SLIDER_MS = 300; // so that a run of arrow keys on a slider is one write

const underWay = new WeakMap(); // by form: its latest write, until the view shows the result
let writes = Promise.resolve();

async function write(form, value) {
  const members = { ...Object.fromEntries(new FormData(form)), value };
  const seen = lastSeen();
  underWay.set(form, members);
  writes = writes.then(() => act("control", members, seen));
  await writes;
  if (underWay.get(form) === members) underWay.delete(form);
}

export function press(form, button) {
  const { dataset } = button;
  const earlier = underWay.get(form)?.value;
  const value = new FormData(form, button).get("value");
  if (button.role === "switch" && earlier) {
    write(form, earlier === dataset.on ? dataset.off : dataset.on);
  } else {
    write(form, "number" in dataset ? Number(value) : value);
  }
}

// A slider's default value is the device's. While it shows a draft, new views leave it alone.
function draftOf(slider) {
  return slider.form.querySelector(".draft").dataset;
}

async function slide(slider) {
  const { form, value } = slider;
  await write(form, Number(value));
  if (slider.value !== value || underWay.has(form)) return;
  slider.value = slider.defaultValue;
  delete draftOf(slider).value;
}

view.addEventListener("input", ({ target }) => {
  if (target.type === "range") draftOf(target).value = target.value;
});
view.addEventListener("change", ({ target }) => {
  if (target.type === "range") later(target, SLIDER_MS, () => slide(target));
});
// A panel closes when the focus leaves it, or it could hide what has the focus.
view.addEventListener("focusin", ({ target }) => {
  const panel = view.querySelector(".panel:popover-open");
  if (panel && !panel.parentElement.contains(target)) panel.hidePopover();
});
