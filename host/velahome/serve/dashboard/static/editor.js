// The dialog with the form for a new scene, timer or rule. Changes to the home leave it alone.

import { get, post } from "./link.js";
import { showAnswer } from "./view.js";

const editor = document.getElementById("editor");

// `data-if="when after every"` enables a fieldset while the input `when` has one of those values.
function enableFieldsets() {
  for (const fieldset of editor.querySelectorAll("[data-if]")) {
    const [name, ...values] = fieldset.dataset.if.split(" ");
    fieldset.disabled = !values.includes(fieldset.form.elements[name].value);
  }
}

async function open(type) {
  const got = await get("form", { type });
  if (!got?.ok) return;
  editor.innerHTML = got.html;
  enableFieldsets();
  editor.showModal();
}

async function showInputsFor(select) {
  const { name, value } = select;
  const inputs = select.closest("label").nextElementSibling;
  inputs.replaceChildren();
  const got = value && (await get("form/part", { [name]: value }));
  if (got?.ok && select.value === value) inputs.innerHTML = got.html;
}

// The values of the inputs that belong to one step, or to none if `step` is null.
function entries(form, step) {
  const inputs = [...form.querySelectorAll("[name]:enabled")].filter(
    (input) => input.closest(".step") === step && (input.type !== "checkbox" || input.checked),
  );
  return Object.fromEntries(inputs.map((input) => [input.name, input.value]));
}

async function save(form) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  const steps = [...form.querySelectorAll(".step")].map((step) => entries(form, step));
  const got = await post("keep", { form: entries(form, null), steps });
  form.ariaBusy = null;
  if (got?.ok) {
    editor.close();
    showAnswer(got.html);
  } else {
    const problem = form.querySelector("#problem");
    problem.innerHTML = got?.html ?? document.querySelector("#link .stopped").outerHTML;
    problem.scrollIntoView({ block: "nearest" });
  }
}

document.addEventListener("click", ({ target }) => {
  const { dataset } = target;
  if (dataset.new) open(dataset.new);
  if ("close" in dataset) editor.close();
  if ("removeStep" in dataset) target.closest(".step").remove();
  if ("addStep" in dataset) {
    const steps = editor.querySelector("#steps");
    steps.append(editor.querySelector("template").content.cloneNode(true));
    steps.lastElementChild.querySelector("select").focus();
  }
});
editor.addEventListener("change", ({ target }) => {
  enableFieldsets();
  if ("chooses" in target.dataset) showInputsFor(target);
});
editor.addEventListener("submit", (event) => {
  event.preventDefault();
  save(event.target);
});
