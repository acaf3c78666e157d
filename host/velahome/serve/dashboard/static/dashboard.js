// Polls the server for the view, and sends it the forms. Every word and tag comes from the server.

import { morph } from "./morph.js";

const POLL_MS = 700;
const SETTLE_MS = 300; // so that a run of arrow keys on a slider is one write
const TYPING_MS = 120;
const ANSWER_MS = 8000;

const view = document.getElementById("view");
const answer = document.getElementById("answer");
const timers = new WeakMap();
let polls = Promise.resolve();
let page = 1;
let shownHtml = "";

function later(owner, delay, work) {
  clearTimeout(timers.get(owner));
  timers.set(owner, setTimeout(work, delay));
}

function showLink(state) {
  document.body.dataset.link = state;
  view.inert = state !== "live";
}

// Null when the server is gone or refuses the token, which the page then shows.
async function request(name, query, options) {
  const token = sessionStorage.getItem("token");
  if (!token) {
    showLink("no_token");
    return null;
  }
  query.set("lang", document.documentElement.dataset.language);
  const url = `/api/${name}?${query}`;
  try {
    const response = await fetch(url, { ...options, headers: { authorization: `Bearer ${token}` } });
    if (response.status !== 401) return { ok: response.ok, html: await response.text() };
    showLink("wrong_token");
  } catch {
    showLink("stopped");
  }
  return null;
}

function filterQuery() {
  const form = document.getElementById("filter");
  return new URLSearchParams([...(form ? new FormData(form) : []), ["page", page]]);
}

async function poll() {
  const got = document.hidden ? null : await request("view", filterQuery());
  if (got) showLink(got.ok ? "live" : "stopped");
  if (got?.ok && got.html !== shownHtml) {
    morph(view, got.html);
    shownHtml = got.html;
  }
  if (!document.body.dataset.link.endsWith("_token")) later(view, POLL_MS, refresh);
}

// One poll at a time, so that an older view never replaces a newer one.
function refresh() {
  clearTimeout(timers.get(view));
  polls = polls.then(poll, poll);
  return polls;
}

async function act(form, members) {
  const options = { method: "POST", body: JSON.stringify(members) };
  const got = await request(form.dataset.action, new URLSearchParams(), options);
  answer.innerHTML = got?.html ?? "";
  later(answer, ANSWER_MS, () => answer.replaceChildren());
  await refresh();
  return got?.ok;
}

async function submit(form, button) {
  if (form.ariaBusy) return;
  const members = Object.fromEntries(new FormData(form, button));
  if ("number" in button.dataset) members.value = Number(members.value);
  const box = form.querySelector("[type=text]");
  form.ariaBusy = "true";
  if (box) box.value = "";
  const done = await act(form, members);
  form.ariaBusy = null;
  if (box && !done) box.value ||= members.text;
}

// A slider's default value is the device's. While it shows a draft, polls leave it alone.
function showDraft(slider) {
  const { dataset } = slider.form.querySelector(".draft");
  if (slider.value === slider.defaultValue) delete dataset.value;
  else dataset.value = slider.value;
}

async function slide(slider) {
  const { form, value } = slider;
  await act(form, { ...Object.fromEntries(new FormData(form)), value: Number(value) });
  if (slider.value !== value) return;
  slider.value = slider.defaultValue;
  showDraft(slider);
}

function takeToken() {
  const given = location.hash.match(/^#token=(.+)/);
  if (given) {
    sessionStorage.setItem("token", unescape(given[1]));
    history.replaceState(null, "", location.pathname + location.search);
  }
  refresh();
}

view.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter) submit(event.target, event.submitter); // not Enter on a slider
});
view.addEventListener("input", ({ target }) => {
  if (target.type === "range") showDraft(target);
  if (target.form?.id === "filter") {
    if (target.name !== "all") page = 1;
    later(target, TYPING_MS, refresh);
  }
});
view.addEventListener("click", (event) => {
  const pager = event.target.closest("[data-page]");
  if (pager) {
    page = pager.dataset.page;
    refresh();
  }
  // By the second click of a double click, the next approval may have moved under the pointer.
  if (event.detail > 1 && event.target.closest("[data-action=decide]")) event.preventDefault();
});
view.addEventListener("change", ({ target }) => {
  if (target.type === "range") later(target, SETTLE_MS, () => slide(target));
});
addEventListener("hashchange", takeToken);
document.addEventListener("visibilitychange", refresh);
takeToken();
