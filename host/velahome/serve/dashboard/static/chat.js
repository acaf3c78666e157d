// The chat's box. What is typed and chosen there outlasts a reload and a switch of language.

import { act, view } from "./view.js";

const IME_KEY_CODE = 229; // Safari ends a composition before it reports the key that ended it

function keepDraft(form) {
  sessionStorage.setItem("draft", JSON.stringify(Object.fromEntries(new FormData(form))));
}

function restoreDraft() {
  const { text, mode } = document.getElementById("say").elements;
  const draft = JSON.parse(sessionStorage.getItem("draft"));
  if (!draft) return;
  text.value = draft.text;
  for (const radio of mode) radio.checked ||= radio.value === draft.mode && !radio.disabled;
}

export async function send(form, button) {
  const members = Object.fromEntries(new FormData(form, button));
  const box = form.querySelector("[type=text]");
  const messages = document.getElementById("messages");
  if (box) box.value = "";
  messages.scrollTop = 0; // its end, since the column is reversed
  const taken = await act("say", members);
  messages.scrollTop = 0;
  document.getElementById("chat").scrollIntoView({ block: "nearest" });
  if (!box) return;
  if (!taken) box.value ||= members.text;
  keepDraft(form);
}

view.addEventListener("shown", restoreDraft, { once: true });
view.addEventListener("input", ({ target }) => {
  if (target.form?.id === "say") keepDraft(target.form);
});
// In any form, an Enter that chooses Chinese characters must not send it.
document.addEventListener("keydown", (event) => {
  const isComposing = event.isComposing || event.keyCode === IME_KEY_CODE;
  if (event.key === "Enter" && isComposing) event.preventDefault();
});
