// Shows the server's view of the home, and the answer to an action.

import { countDown } from "./countdown.js";
import { get, post, reconnect } from "./link.js";
import { morph } from "./morph.js";
import { keepPlaces, steadily } from "./steady.js";

const ANSWER_MS = 8000;
const TYPING_MS = 120;

export const view = document.getElementById("view");
const answer = document.getElementById("answer");
const timers = new WeakMap();
let loads = Promise.resolve();
let isQueued = false;
let page = 1;
let latestHtml = "";

export function later(owner, delay, work) {
  clearTimeout(timers.get(owner));
  timers.set(owner, setTimeout(work, delay));
}

function show() {
  const template = document.createElement("template");
  template.innerHTML = latestHtml;
  keepPlaces(template.content);
  steadily(() => {
    morph(view, template.content);
    countDown();
  });
  view.dispatchEvent(new Event("shown"));
}

async function load() {
  isQueued = false;
  const filter = document.getElementById("filter");
  const got = await get("view", [...(filter ? new FormData(filter) : []), ["page", page]]);
  if (got && !got.ok) reconnect();
  if (!got?.ok || got.html === latestHtml) return;
  latestHtml = got.html;
  show();
}

// One request at a time, so that an older view never replaces a newer one.
export function refresh() {
  if (!isQueued) loads = loads.then(load, load);
  isQueued = true;
  return loads;
}

export function showAnswer(html) {
  answer.innerHTML = html;
  later(answer, ANSWER_MS, () => answer.replaceChildren());
}

// Whether the server took the action. `seen` is as for `post`.
export async function act(action, members, seen) {
  const got = await post(action, members, seen);
  showAnswer(got?.html ?? "");
  await refresh();
  return got?.ok;
}

view.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "filter") return;
  if (!["all", "chart", "span"].includes(target.name)) page = 1;
  later(target, TYPING_MS, refresh);
});
view.addEventListener("click", ({ target }) => {
  const pager = target.closest("[data-page]");
  if (!pager) return;
  page = pager.dataset.page;
  refresh();
});
view.addEventListener("pointerout", () => {
  if (view.querySelector("#approvals:not(:hover) li[inert]")) show();
});
